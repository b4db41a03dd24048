import { isBuiltin } from 'node:module';
import { MODULE_BUILTINS, REFUSED_BUILTINS, REFUSED_GLOBALS } from '../builtins.ts';
import type { Problem } from '../candidate.ts';
import { constantText, dottedName, importedBy, type Node, type Syntax, walk } from './syntax.ts';
import { shown } from './withheld.ts';

const IO_ONLY = 'a module can touch nothing but its io argument';
const BACK_DOORS = /^process\.(binding|_linkedBinding|dlopen|getBuiltinModule|mainModule)$/;

/** What a file does that a translation must not. This only explains: the sandbox is what stops it. */
export function gateProblems({ file, source, program }: Syntax, kind: 'module' | 'script'): Problem[] {
  const declared = declaredNames(program);
  const problems: Problem[] = [];
  walk(program, (node, parent, member) => {
    const imported = importedBy(node);
    const global = isReference(node, parent, member) ? globalName(node, declared) : undefined;
    const message = imported ? importProblem(node, imported, kind) : global && globalProblem(global, member, kind);
    if (message) problems.push({ file: shown(file), line: source.slice(0, node.start).split('\n').length, message });
    return !message;
  });
  return problems;
}

function importProblem(node: Node, imported: Node, kind: string): string | undefined {
  const request = constantText(imported);
  if (request === undefined) return 'It imports a computed name. Name each import with a plain string.';
  const typesOnly = node.specifiers?.length > 0 && node.specifiers.every((one: Node) => one.importKind === 'type');
  if (typesOnly || !isBuiltin(request)) return undefined;
  const name = request.replace(/^node:/, '');
  const effect = REFUSED_BUILTINS.get(name.split('/')[0] ?? '');
  if (effect) return `It imports ${request}, which ${effect}.`;
  return kind === 'module' && !MODULE_BUILTINS.includes(name) ? `It imports ${request}, but ${IO_ONLY}.` : undefined;
}

function globalProblem(name: string, member: string, kind: string): string | undefined {
  const effect = REFUSED_GLOBALS.get(name === 'Function' && member === 'callee' ? 'eval' : name);
  if (effect) return `It uses ${name}, which ${effect}.`;
  if (BACK_DOORS.test(name)) return `It uses ${name}, which reaches Node's modules without an import.`;
  return kind === 'module' && name === 'process' ? `It uses process, but ${IO_ONLY}.` : undefined;
}

/** A translation may have a `process` or a `fetch` of its own. Scopes are ignored, which errs towards letting it pass. */
function globalName(node: Node, declared: ReadonlySet<string>): string | undefined {
  const name = dottedName(node);
  if (name === undefined || declared.has(name.split('.')[0] ?? '')) return undefined;
  return name.replace(/^(globalThis|global)\./, '');
}

function isReference(node: Node, parent: Node | undefined, member: string): boolean {
  if (node.type !== 'Identifier') return node.type === 'MemberExpression';
  return ['key', 'property'].includes(member) ? parent?.computed : !['label', 'imported', 'exported'].includes(member);
}

function declaredNames(program: Node): Set<string> {
  const names = new Set<string>();
  const declare = (node: Node, _: Node | undefined, member: string): boolean => {
    if (member === 'right' || member === 'key') return false;
    if (node.type === 'Identifier') names.add(node.name);
    return true;
  };
  walk(program, (node, _, member) => {
    if (['id', 'params', 'param', 'local'].includes(member)) walk(node, declare);
    return true;
  });
  return names;
}
