import { expect, test } from 'vitest';
import { reachedPoints } from '../../src/key/key.ts';
import { cobol, recordSource } from '../support/programs.ts';

const data = '01 N PIC 9. 01 I PIC 99. 01 S PIC XX. 01 T VALUE "AB". 05 E PIC X OCCURS 2 INDEXED BY X.';

/** The branches that each typed digit takes. */
async function branchesBy(code, digits) {
  const { key } = await recordSource(cobol({ data, code: `ACCEPT N\n${code}.` }));
  return digits.map((digit) => {
    const reached = reachedPoints(
      key.cases.filter(({ input }) => input.stdin === `${digit}\n`),
      key.points.length,
    );
    return key.points
      .filter(({ kind }, index) => kind === 'branch' && reached[index])
      .map(({ label }) => label)
      .join(', ');
  });
}

test.each([
  ['IF N = 0 DISPLAY 1', ['IF true', 'IF false']],
  ['IF N = 0 NEXT SENTENCE ELSE IF N = 1 DISPLAY 1', ['IF true', 'IF false, IF true', 'IF false, IF false']],
  ['EVALUATE N WHEN 0 WHEN 1 DISPLAY 1 END-EVALUATE', ['EVALUATE WHEN', 'EVALUATE WHEN', 'EVALUATE no WHEN']],
  [
    'PERFORM W VARYING I FROM 1 BY 1 UNTIL I > N STOP RUN. W. DISPLAY I',
    ['PERFORM UNTIL true', 'PERFORM UNTIL false, PERFORM UNTIL true'],
  ],
  [
    'PERFORM TEST AFTER UNTIL I > N ADD 1 TO I END-PERFORM',
    ['PERFORM UNTIL true', 'PERFORM UNTIL false, PERFORM UNTIL true'],
  ],
  ['PERFORM UNTIL N = 0 EXIT PERFORM END-PERFORM', ['PERFORM UNTIL true', 'PERFORM UNTIL false']],
  ['SET X TO 1 SEARCH E WHEN X = N DISPLAY E (X)', ['SEARCH AT END', 'SEARCH WHEN']],
  ['GO TO A B DEPENDING ON N. A. DISPLAY 1. B. DISPLAY 2', ['GO TO none', 'GO TO A', 'GO TO B']],
  ['DIVIDE 4 BY N GIVING I ON SIZE ERROR DISPLAY 1', ['DIVIDE ON SIZE ERROR', 'DIVIDE NOT ON SIZE ERROR']],
  [
    'MOVE N TO I STRING "A" DELIMITED SIZE INTO S POINTER I NOT ON OVERFLOW DISPLAY S',
    ['STRING ON OVERFLOW', 'STRING NOT ON OVERFLOW'],
  ],
])('%s', async (code, expected) => {
  expect(await branchesBy(code, [...expected.keys()])).toEqual(expected);
});
