import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDate, parseDate } from '../../src/data/dates.ts';
import { fromImage, toImage } from '../../src/data/file-format.ts';

test.each([
  ['sequential', 4, 4],
  ['sequential', 1, 300],
  ['line', 0, 20],
  ['relative', 1, 9],
])('a %s file of %i to %i bytes gives back its records', (organization, minSize, maxSize) => {
  const format = { organization, minSize, maxSize };
  const records = fc.array(fc.string({ minLength: minSize, maxLength: maxSize, size: 'max' }));
  fc.assert(
    fc.property(records, (given) => void expect(fromImage(format, toImage(format, given))).toEqual(given)),
    { seed: 1 },
  );
});

test('a date is read only if it is one', () => {
  expect(formatDate('YYYYDDD', parseDate('YYYY-MM-DD', '2024-12-31'))).toBe('2024366');
  expect(['20230229', '20231301', '2023 101'].map((text) => parseDate('YYYYMMDD', text))).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});
