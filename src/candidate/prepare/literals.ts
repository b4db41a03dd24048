import { importedBy, type Node, walk } from './syntax.ts';

export function javaScriptLiterals(program: Node): string[] {
  const literals: string[] = [];
  walk(program, (node) => {
    const value = node.type === 'TemplateElement' ? node.value.cooked : node.type === 'Literal' && node.value;
    if (['string', 'number', 'bigint'].includes(typeof value) && value !== '') literals.push(String(value));
    return !importedBy(node) && !node.directive;
  });
  return literals;
}

const TOKEN = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|(?<![\w.])(\d[\d_]*(?:\.\d+)?)/g;

/** What looks like a literal in any usual language. Comments add a few that are none, which does no harm. */
export function scanLiterals(source: string): string[] {
  const tokens = [...source.matchAll(TOKEN)];
  return tokens
    .map(([, double, single, number]) => double ?? single ?? number?.replaceAll('_', '') ?? '')
    .filter(Boolean);
}
