import { isFunction, type Node, walk } from '../prepare/syntax.ts';

export interface Statement {
  start: number;
  end: number;
  inFunction: boolean;
}

const DOES_WORK = /^(?!Block|Empty)\w+Statement$|^VariableDeclaration$/;

/** The statements that do something. An arrow function's bare expression counts, as the `return` that it stands for. */
export function statementsOf(program: Node): Statement[] {
  const statements: Statement[] = [];
  const enclosed = new Set<Node | undefined>();
  walk(program, (node, parent, member) => {
    const inFunction = parent !== undefined && (isFunction(parent) || enclosed.has(parent));
    if (inFunction) enclosed.add(node);
    const isResult = member === 'body' && parent?.expression === true && !isFunction(node);
    if (isResult || (DOES_WORK.test(node.type) && !node.directive)) {
      statements.push({ start: node.start, end: node.end, inFunction });
    }
    return true;
  });
  return statements;
}
