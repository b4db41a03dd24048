import { extent } from '../src/cobol/item-layout.ts';
import type { Application, Unit } from '../src/cobol/load.ts';
import { type DataItem, withDescendants } from '../src/cobol/model.ts';
import type { Compiler } from '../src/toolchain/compiler.ts';

export interface LayoutCheck {
  sizes: number;
  offsets: number;
  disagreements: string[];
}

/** The DEBUG-ITEM that cobc declares by itself. */
const REGISTERS = /^.* 01 +DEBUG-ITEM\b.*\n(?:.+\n)*/gm;
const OTHER_SECTIONS =
  /^ +(SCREEN|REPORT|COMMUNICATION) SECTION[\s\S]*?(?=^ +(?:PROGRAM|FUNCTION|\S+ SECTION)\b|$(?![\s\S]))/gm;

/**
 * Holds our layouts to cobc's own: the size of every item, from its symbol listing, and the offset of every item that
 * its dump code shows, which leaves out REDEFINES.
 */
export async function checkLayouts({ units, profile }: Application, compiler: Compiler): Promise<LayoutCheck> {
  const { text, programs } = units[0] as Unit;
  const items = programs.flatMap(({ records }) => records.flatMap(withDescendants));
  const cobc = ['cobc', '-w', ...profile.flags(await compiler.version())].join(' ');
  const run = (script: string): Promise<string> => compiler.step(['sh', '-c', script], { 'p.i': text });
  const listing = await run(`${cobc} -fsyntax-only -t - -ftsymbols -fno-tsource --tlines=0 p.i`);
  const c = await run(`${cobc} -C -fdump=FD,WS,LS,LO p.i && cat p.c*`);
  const result: LayoutCheck = { sizes: 0, offsets: 0, disagreements: [] };
  const disagree = (item: DataItem, what: string): void =>
    void result.disagreements.push(`${item.at.file}:${item.at.line} ${item.name}: ${what}`);

  const listed = [
    ...listing
      .replace(OTHER_SECTIONS, '')
      .replace(REGISTERS, '')
      .matchAll(/^(\d{5,}|\?{5}) .{14} (\d\d) +([^\s,]+)/gm),
  ];
  const unlisted = new Set(items);
  for (const [, size, level, name = ''] of listed) {
    const item = [...unlisted].find((each) => each.level === Number(level) && asListed(each.name) === asListed(name));
    // Files that share a record area are listed with each other's records too.
    if (!item && !items.some((each) => asListed(each.name) === asListed(name)))
      result.disagreements.push(`we lack ${name}`);
    if (!item) continue;
    unlisted.delete(item);
    result.sizes++;
    if (![item.size, extent(item), Number.NaN, ...(item.level === 66 ? [0] : [])].includes(Number(size)))
      disagree(item, `size ${item.size}, and cobc has ${size}`);
  }
  for (const item of unlisted) disagree(item, 'cobc lists no such item');

  const addresses = new Map(
    [...c.matchAll(/cob_field (f_\d+)\s*= \{\d+, (.*), &a_\d+\}/g)].map(([, field, at]) => [field, at]),
  );
  const undumped = new Set(items.filter((item) => !isRedefinition(item)));
  let base = 0;
  for (const [, level, name, field = ''] of c.matchAll(
    /cob_dump_field\w* \( ?(\d+), "(.*?)", (&f_\d+|COB_SET_.*?\))(?=, \d+, \d+[,)])/g,
  )) {
    const address =
      addresses.get(field.slice(1)) ?? /(?:b_\d+|cob_local_ptr)(?: \+ \d+)*(?=(?:, &a_\d+)?\)$)/.exec(field)?.[0];
    const item = [...undumped].find((each) => each.level === Number(level) && each.name === name?.toUpperCase());
    if (!item || !address || address === 'NULL') continue;
    undumped.delete(item);
    const offset = [...address.matchAll(/\+ (\d+)/g)].reduce((sum, [, term]) => sum + Number(term), 0);
    if (!item.parent) base = offset;
    // Unnamed items cannot be told apart, and cobc leaves some of them out.
    if (item.name === 'FILLER') continue;
    result.offsets++;
    if (offset - base !== item.offset) disagree(item, `offset ${item.offset}, and cobc has ${offset - base}`);
  }
  return result;
}

function asListed(name: string): string {
  return name
    .toUpperCase()
    .replace(/^FILLER.*/, 'FILLER')
    .slice(0, 30);
}

function isRedefinition(item: DataItem): boolean {
  return (
    item.level === 66 || item.redefines !== undefined || (item.parent !== undefined && isRedefinition(item.parent))
  );
}
