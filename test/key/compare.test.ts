import { expect, test } from 'vitest';
import { textField } from '../../src/cobol/record-layout.ts';
import { findMismatch } from '../../src/key/compare.ts';
import { describeMismatch } from '../../src/key/difference.ts';

const amount = {
  kind: 'field',
  name: 'AMT',
  offset: 2,
  size: 2,
  type: {
    kind: 'number',
    picture: '9V99 COMP-3',
    digits: 3,
    scale: 2,
    signed: false,
    storage: { usage: 'packed', signNibble: true },
  },
};
const layout = { kind: 'group', name: 'R', offset: 0, size: 4, parts: [textField('ID', 0, 2), amount] };
const program = {
  inputs: [],
  stderr: false,
  files: [
    { name: 'OUT', organization: 'sequential', minSize: 4, maxSize: 4, layout },
    { name: 'LINES', organization: 'line', minSize: 0, maxSize: 6, layout: textField('LINE', 0, 6) },
  ],
};
const outcome = (more) => ({ stdout: '', stderr: '', returnCode: 0, files: {}, calls: [], ...more });

function difference(expected, actual, ignored = []) {
  const mismatch = findMismatch(
    program,
    { input: { files: {} }, outcome: outcome(expected), ignored },
    outcome(actual),
  );
  return mismatch && describeMismatch(mismatch, outcome(expected), outcome(actual));
}

test('names the file, the record and the field, decoded and in hex', () => {
  expect(
    difference({ files: { OUT: 'AA\x10\x0fBB\x12\x3f' } }, { files: { OUT: 'AA\x10\x0fBB\x12\x4f' } }),
  ).toMatchObject({
    kind: 'file',
    name: 'OUT',
    record: 2,
    field: 'AMT',
    onlySpacing: false,
    expected: { value: '1.23', hex: '123f' },
    actual: { value: '1.24', hex: '124f' },
  });
});

test('a missing last newline is a difference, of spacing only', () => {
  expect(difference({ stdout: 'A\nB\n' }, { stdout: 'A\nB' })).toMatchObject({
    record: 2,
    onlySpacing: true,
    expected: { hex: '420a' },
    actual: { hex: '42' },
  });
});

test.each([
  ['an absent file and an empty one', { files: { OUT: '' } }, {}],
  ['a file that the original does not write', {}, { files: { 'debug.log': '' } }],
  ['an extra record', { files: { OUT: 'AA\x10\x0f' } }, { files: { OUT: 'AA\x10\x0fAA\x10\x0f' } }],
  ['a return code past 255', { returnCode: 256 }, {}],
  ['another abend', { abend: 'U0001' }, { abend: 'U0002' }],
  ['an abend and a clean exit status', { abend: 'U0001' }, { exitStatusOnly: true }],
  ['a crash after the right output', {}, { failure: { kind: 'crash', message: 'boom' } }],
])('%s differ', (_, expected, actual) => {
  expect(difference(expected, actual)).toBeDefined();
});

test('an exit status stands for a return code modulo 256, and standard error counts only if the original uses it', () => {
  expect(difference({ returnCode: 260 }, { returnCode: 4, exitStatusOnly: true, stderr: 'noise' })).toBeUndefined();
});

test.each([
  ['AB\nCD\n', true],
  ['AB..\nCD\n', true],
  ['AB.\nCD\n', true],
  ['A\nCD\n', false],
  ['AB...\nCD\n', false],
  ['AB\nCX\n', false],
  ['AB\n', false],
  ['AB\n\n\nCD\n', false],
])('with two ignored bytes at the end of a line, %j matches: %s', (actual, matches) => {
  const ignored = [{ channel: 'file LINES', spans: [[2, 4]] }];
  expect(difference({ files: { LINES: 'AB\0\0\nCD\n' } }, { files: { LINES: actual } }, ignored) === undefined).toBe(
    matches,
  );
});
