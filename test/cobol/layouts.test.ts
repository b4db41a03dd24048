import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkLayouts } from '../../bench/cobc-layouts.ts';
import { cobol, compiler, load } from '../support/programs.ts';

const ELEMENTARY = [
  'PIC X',
  'PIC X(7)',
  'PIC S9(3)V9',
  'PIC S99 SIGN LEADING SEPARATE',
  'PIC 9(4) COMP-3',
  'PIC S9(5)V99 PACKED-DECIMAL',
  'PIC 99 COMP',
  'PIC S9(4) COMP SYNC',
  'PIC 9(9) BINARY SYNC',
  'PIC S9(12) COMP SYNC',
  'PIC 99 COMP-5',
  'PIC XXX COMP-X',
  'COMP-1',
  'COMP-2 SYNC',
  'POINTER',
  'INDEX SYNC',
  'BINARY-SHORT',
  'PIC $$,$$9.99CR',
  'PIC N(3)',
  'PIC XXBXX',
  'PIC 99PPP',
];

const { item } = fc.letrec((tie) => ({
  item: fc.record({
    occurs: fc.constantFrom('', '', 'OCCURS 3'),
    redefined: fc.boolean(),
    body: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...ELEMENTARY),
      fc.array(tie('item'), { minLength: 1, maxLength: 4 }),
    ),
  }),
}));

test.each(['gnucobol', 'ibm'])('generated records are laid out as cobc lays them out, under %s', async (profile) => {
  let count = 0;
  const entries = ({ occurs, redefined, body }, level) => {
    const name = `F${count++}`;
    const own = Array.isArray(body)
      ? [`${level} ${name} ${occurs}.`, ...body.flatMap((inner) => entries(inner, level + 5))]
      : [`${level} ${name} ${body} ${occurs}.`];
    return redefined && !occurs ? [...own, `${level} R${name} REDEFINES ${name} PIC X.`] : own;
  };
  const records = fc.sample(fc.array(item, { minLength: 1, maxLength: 5 }), { seed: 2, numRuns: 60 });
  const data = records
    .flatMap((items, index) => [`01 T${index}.`, ...items.flatMap((each) => entries(each, 5))])
    .join('\n');
  const check = await checkLayouts(await load(cobol({ data, code: 'STOP RUN.' }), { profile }), compiler);
  expect(check.disagreements).toEqual([]);
  expect(check.offsets).toBeGreaterThan(500);
});

test('constants, inherited clauses, DEPENDING ON and RENAMES', async () => {
  const data = `78 WIDTH VALUE 3 + 2.
    01 A SIGN TRAILING SEPARATE. 05 B PIC S9(WIDTH). 05 C COMP-3. 10 D PIC 9(4). 10 E PIC S9.
       05 N PIC 9. 05 T OCCURS 1 TO WIDTH DEPENDING ON N PIC XX.
    66 R RENAMES D THRU N.`;
  const application = await load(cobol({ data, code: 'STOP RUN.' }));
  const placed = (name) => application.entry.names.get(name).map(({ offset, size }) => [offset, size])[0];
  expect(['A', 'B', 'E', 'T', 'R'].map(placed)).toEqual([
    [0, 21],
    [0, 6],
    [9, 1],
    [11, 2],
    [6, 5],
  ]);
  expect((await checkLayouts(application, compiler)).disagreements).toEqual([]);
});

test('the check itself notices a wrong offset', async () => {
  const application = await load(cobol({ data: '01 A. 05 B PIC X. 05 C PIC X.', code: 'STOP RUN.' }));
  application.entry.names.get('C')[0].offset++;
  expect((await checkLayouts(application, compiler)).disagreements).toEqual([
    expect.stringContaining('C: offset 2, and cobc has 1'),
  ]);
});
