import { atTopLevel, dottedName, isFunction, type Node, type Syntax, walk } from './syntax.ts';

const DATA = /^(Object|Array|Class|New)Expression$|^ClassDeclaration$|Literal$/;
const WRAPPER = /^(ParenthesizedExpression|TS(As|Satisfies|NonNull)Expression)$/;
const EXPORTS = /^(module\.exports(\.default)?|exports\.default)$/;

/**
 * Whether a file is a module: it exports a function by default, and does not run itself. A script often exports its
 * main function for its own tests.
 */
export function isModule({ program }: Syntax): boolean {
  const exported = unwrap(defaultExport(program));
  if (!exported) return false;
  const name = exported.type === 'Identifier' ? exported.name : exported.id?.name;
  const runsItself = (node: Node): boolean =>
    (node.type === 'CallExpression' && name !== undefined && dottedName(node.callee) === name) ||
    /^(require\.main|import\.meta\.main|module\.parent|process\.argv)$/.test(dottedName(node) ?? '');
  if (atTopLevel(program, runsItself)) return false;

  const value = exported.type === 'Identifier' ? unwrap(definitionOf(program, name)) : exported;
  if (value && isFunction(value)) return true;
  if (value && DATA.test(value.type)) return false;
  // What a call or an import gives cannot be read off this file, but a script has to reach for its streams.
  let usesProcess = false;
  walk(program, (node) => {
    usesProcess ||= /^(process\.(std|exit)|console\.)/.test(dottedName(node) ?? '');
    return !usesProcess;
  });
  return !usesProcess;
}

function defaultExport(program: Node): Node | undefined {
  let found: Node | undefined;
  walk(program, (node) => {
    if (node.type === 'ExportDefaultDeclaration') found = node.declaration;
    else if (node.type === 'TSExportAssignment') found = node.expression;
    else if (node.type === 'ExportSpecifier' && node.exported.name === 'default') found = node.local;
    else if (node.type === 'AssignmentExpression' && EXPORTS.test(dottedName(node.left) ?? '')) found = node.right;
    return !isFunction(node);
  });
  return found;
}

function definitionOf(program: Node, name: string): Node | undefined {
  let found: Node | undefined;
  walk(program, (node) => {
    if (node.id?.name === name) found ??= node.type === 'VariableDeclarator' ? node.init : node;
    return !isFunction(node);
  });
  return found;
}

function unwrap(node: Node | undefined): Node | undefined {
  return node && WRAPPER.test(node.type) ? unwrap(node.expression) : (node ?? undefined);
}
