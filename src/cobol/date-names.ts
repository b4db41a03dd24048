import type { Layout } from '../data/layout.ts';

const DATE_NAME = /DATE|(^|-)(DT|DOB|DOS\d*|YMD|BIRTH|EXPIRY|TS|TIMESTAMP|PERIOD)(-|$)|YYMMDD/;
const BY_SIZE: Record<number, string> = {
  6: 'YYMMDD',
  7: 'YYYYDDD',
  8: 'YYYYMMDD',
  10: 'YYYY-MM-DD',
  14: 'YYYYMMDDhhmmss',
  19: 'YYYY-MM-DD hh:mm:ss',
  26: 'YYYY-MM-DD-hh.mm.ss.000000',
};
const PART_NAMES: [RegExp, string][] = [
  [/(^|-)CC(-|$)|CENTURY/, 'C'],
  [/YEAR|(^|-)(YYYY|CCYY|YY|YR)(-|$)/, 'Y'],
  [/MONTH|(^|-)(MM|MO|MON|MTH)(-|$)/, 'M'],
  [/DAY|(^|-)(DDD?|DA|DY)(-|$)/, 'D'],
];

/** The pattern of a field or group whose name, or whose parts' names, say that it holds a date. */
export function datePattern(node: Layout): string | undefined {
  if (node.kind === 'group') {
    const pattern = node.parts.map(partPattern).join('').replace('CCYY', 'YYYY');
    if (/^(?=.*Y)(?=.*[MD])(YYYY|YY|MM|DDD?|-)+$/.test(pattern)) return pattern;
  }
  if (!DATE_NAME.test(node.name.replace(/UPDATE|VALIDATE|MANDATE|CANDIDATE/g, '')) || node.kind !== 'field')
    return undefined;
  if (node.type.kind !== 'number') return BY_SIZE[node.size];
  const pattern = node.type.scale === 0 ? BY_SIZE[node.type.digits === 9 ? 8 : node.type.digits] : undefined;
  return pattern?.includes('-') ? undefined : pattern;
}

function partPattern(part: Layout): string {
  const letter = PART_NAMES.find(([name]) => name.test(part.name))?.[1];
  const isPlain = part.kind === 'field' && (part.type.kind === 'text' || /^9+(\(\d+\))?$/.test(part.type.picture));
  if (!isPlain || part.size > 4) return '?';
  return letter?.repeat(part.size) ?? (part.size === 1 && part.type.kind === 'text' ? '-' : '?');
}
