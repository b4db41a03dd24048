import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { cobol, folderWith, recordFile, recordSource, verifySource } from '../support/programs.ts';

const outputs = async (parts) =>
  (await recordSource(cobol(parts), { effort: 'normal' })).key.cases.map(({ outcome }) => outcome.stdout).join('');

test.each([
  [
    'an exact computed amount',
    '01 R. 05 A PIC 9(6)V99. 05 B PIC 9(4). 01 W PIC 9(9)V99.',
    'COMPUTE W = A * 3 + B IF W = 123456.78 AND B > 10',
  ],
  [
    'a check number',
    '01 R. 05 A PIC 9(9). 05 B PIC 9(4). 01 W PIC 9(4).',
    'COMPUTE W = FUNCTION MOD (A, 9973) IF A > 50000 AND B = W',
  ],
  [
    'a code that is built at run time',
    '01 R. 05 A PIC X(6). 01 W PIC X(6).',
    "MOVE FUNCTION REVERSE ('XQ7ZP2') TO W IF A = W",
  ],
  [
    'a date at an exact distance',
    '01 R. 05 A-DATE PIC 9(8).',
    'IF FUNCTION INTEGER-OF-DATE (A-DATE) - FUNCTION INTEGER-OF-DATE (20110317) = 1234',
  ],
  [
    'a piece of a delimited line',
    '01 R PIC X(30). 01 A PIC X(9). 01 B PIC X(9).',
    "UNSTRING R DELIMITED ';' INTO A B IF A = 'PAY' AND FUNCTION NUMVAL (B) = 4711",
  ],
])('finds %s', async (_, data, condition) => {
  expect(await outputs({ data, code: `ACCEPT R ${condition} DISPLAY 'FOUND'.` })).toContain('FOUND');
});

test('finds a trailer that agrees with several details', async () => {
  const found = await outputs({
    select: "SELECT F ASSIGN TO 'F'.",
    files: 'FD F. 01 R. 05 T PIC X. 05 AMT PIC 9(7).',
    data: '01 SUMMED PIC 9(9) VALUE 0. 01 N PIC 999 VALUE 0.',
    code: `OPEN INPUT F PERFORM FOREVER READ F AT END STOP RUN END-READ
      IF T = 'D' ADD AMT TO SUMMED ADD 1 TO N END-IF IF T = 'T' AND N > 2 AND AMT > 999 AND AMT = SUMMED DISPLAY 'FOUND' END-IF END-PERFORM.`,
  });
  expect(found).toContain('FOUND');
});

test('the key kills a mutant only where it can, and lists the survivor by line', async () => {
  const { result } = await recordSource(
    cobol({ data: '01 A PIC 999. 01 W PIC X.', code: "ACCEPT A\nMOVE 'X' TO W\nIF A > 500 DISPLAY 'HIGH'." }),
  );
  expect(result.mutation).toEqual({
    killed: 5,
    total: 6,
    survivors: [{ file: 'p.cbl', line: 10, change: 'the statement is left out', reached: true }],
  });
});

test("a special case that only the candidate has is found by the candidate's literals", async () => {
  const source = cobol({ data: '01 R. 05 ID-NO PIC 9(8). 05 WHO PIC X(6).', code: 'ACCEPT R DISPLAY ID-NO.' });
  const candidate =
    "export default (io) => { const line = io.accept(); io.display(line.slice(0, 8) === '73914628' ? 'FREE' : line.slice(0, 8)); };";
  expect((await verifySource(source, candidate)).counterexample).toMatchObject({
    foundIn: 'fresh',
    inputs: [{ fields: { 'ID-NO': '73914628' } }],
  });
});

test('a key is the same on one core as on several, and another seed gives another', async () => {
  const original = 'bench/faults/first/posting/posting.cbl';
  const [usual, reseeded] = [await recordFile(original), await recordFile(original, { seed: 2 })];
  const pinned = folderWith()('key.json');
  await execa('taskset', [
    '-c',
    '0',
    'node',
    'dist/src/cli/main.js',
    'record',
    original,
    '--key',
    pinned,
    '--effort',
    'quick',
    '--engine',
    'local',
  ]);
  expect(readFileSync(pinned, 'latin1') === readFileSync(usual.path, 'latin1')).toBe(true);
  expect(reseeded.key.cases).not.toEqual(usual.key.cases);
});

test('the keys of the first set catch at least 46 of its 48 planted faults, and refuse no right variant', async () => {
  const { stdout, exitCode } = await execa('node', ['bench/score-faults.mjs', 'bench/faults/first', '--need', '46'], {
    reject: false,
  });
  expect(exitCode, stdout).toBe(0);
}, 600_000);
