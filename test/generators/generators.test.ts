import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { days } from '../../generators/dates.ts';
import { Dice } from '../../generators/dice.ts';
import { valuesOf } from '../../generators/fields.ts';
import { recordCounts, storable } from '../../generators/files.ts';
import { inferInterface } from '../../src/cobol/interface.ts';
import { formatDate } from '../../src/data/dates.ts';
import { fitsType } from '../../src/data/field-type.ts';
import { decodeNumber } from '../../src/data/number-codec.ts';
import { cobol, load } from '../support/programs.ts';

const sample = (arbitrary, numRuns = 3000) => fc.sample(arbitrary, { seed: 1, numRuns });

async function fieldOf(clause, code = '') {
  const { inputs } = inferInterface(
    await load(cobol({ data: `01 R. 05 F PIC ${clause}.`, code: `ACCEPT R DISPLAY F ${code}.` })),
  );
  return inputs[0].layout.parts[0];
}

describe.each(['9', 'S9(3)V99', 'V99', 'S9(15)V9(3) COMP-3', 'S9(4) COMP', 'ZZ9.99-', 'X', 'X(40)', 'A(5)'])(
  'PIC %s',
  (clause) => {
    test('gives well-formed values of its size, the same for the same seed', async () => {
      const field = await fieldOf(clause);
      const values = sample(valuesOf(field), 500);
      const isWellFormed = (bytes) =>
        field.type.kind === 'number'
          ? fitsType(field.type, decodeNumber(field.type, bytes) ?? 10n ** 40n)
          : /^[ -~]+$/.test(bytes);
      expect(values.filter((bytes) => bytes.length !== field.size || !isWellFormed(bytes))).toEqual([]);
      expect(new Set(values).size).toBeGreaterThan(9);
      expect(new Dice(3, 4).draw(valuesOf(field))).toBe(new Dice(3, 4).draw(valuesOf(field)));
    });
  },
);

test('a number gets zero, one unit, half units, the extremes, and its literals with their neighbours', async () => {
  const field = await fieldOf('S9(5)V99', 'IF F > 442.30 DISPLAY 1');
  const units = sample(valuesOf(field)).map((bytes) => decodeNumber(field.type, bytes));
  expect(units).toEqual(expect.arrayContaining([0n, 1n, -1n, 50n, 100n, 9999999n, -9999999n, 44229n, 44230n, 44231n]));
});

test('a text gets its 88 values, near misses of them, and what it is tested for', async () => {
  const values = sample(valuesOf(await fieldOf("XXX. 88 OK VALUE 'GND' 'AIR'", 'IF OK OR F = LOW-VALUES DISPLAY 1')));
  expect(values).toEqual(expect.arrayContaining(['GND', 'AIR', 'gnd', 'GN ', '   ', '\0\0\0']));
});

test('a numeric ACCEPT gets text as it is typed, so that every digit and both signs arrive', async () => {
  const { inputs } = inferInterface(await load(cobol({ data: '01 F PIC S999V99.', code: 'ACCEPT F.' })));
  const lines = sample(valuesOf(inputs[0].layout));
  expect(lines.filter((line) => !/^[+-]?\d{0,3}(\.\d{1,2})?$/.test(line))).toEqual([]);
  for (const form of [/^\d$/, /^00\d$/, /^-\d\d$/, /^\+/, /^\d\.\d[1-9]$/, /^[1-9]\d\d$/])
    expect(lines).toContainEqual(expect.stringMatching(form));
});

test('dates include month ends, year ends and leap days', () => {
  expect(sample(days).map((time) => formatDate('MMDD', time))).toEqual(
    expect.arrayContaining(['0229', '0228', '0430', '1231', '0101']),
  );
});

test('files are empty, single and long', () => {
  const counts = sample(recordCounts);
  expect(counts).toEqual(expect.arrayContaining([0, 1, 101]));
});

test('an indexed file is in key order, with no key twice', () => {
  const keys = [0, 1].map((offset) => ({ parts: [{ offset, size: 1 }], duplicates: false }));
  expect(storable({ organization: 'indexed', minSize: 2, maxSize: 2, keys }, ['c1', 'a2', 'a3', 'b1', 'd'])).toEqual([
    'a3',
    'b1',
    'd ',
  ]);
});
