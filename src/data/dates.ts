import type { Bytes } from './bytes.ts';

export const DAY_MS = 86_400_000;

const PARTS = /YYYY|YY|MM|DDD|DD|hh|mm|ss/g;

/** Writes an instant through a pattern such as `YYYYMMDD`, `YYYYDDD` or `YYYY-MM-DD hh:mm:ss`. */
export function formatDate(pattern: string, time: number): Bytes {
  const date = new Date(time);
  const year = date.getUTCFullYear();
  const values: Record<string, number> = {
    YYYY: year,
    YY: year % 100,
    MM: date.getUTCMonth() + 1,
    DD: date.getUTCDate(),
    DDD: Math.floor((time - Date.UTC(year, 0)) / DAY_MS) + 1,
    hh: date.getUTCHours(),
    mm: date.getUTCMinutes(),
    ss: date.getUTCSeconds(),
  };
  return pattern.replace(PARTS, (part) => String(values[part]).padStart(part.length, '0'));
}

/** The instant that a text gives, or `undefined` if it is no date of this pattern. A short year lies in 1950 to 2049. */
export function parseDate(pattern: string, text: Bytes): number | undefined {
  const found = [...pattern.matchAll(PARTS)].map(({ 0: part, index }) => [
    part,
    Number(text.slice(index, index + part.length)),
  ]);
  const {
    YYYY,
    YY = 0,
    MM = 1,
    DD = 1,
    DDD,
    hh = 0,
    mm = 0,
    ss = 0,
  }: Record<string, number> = Object.fromEntries(found);
  const time = Date.UTC(YYYY ?? YY + (YY < 50 ? 2000 : 1900), MM - 1, DDD ?? DD, hh, mm, ss);
  return !Number.isNaN(time) && formatDate(pattern, time) === text ? time : undefined;
}
