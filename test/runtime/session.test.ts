import { expect, test } from 'vitest';
import type { FileFormat } from '../../src/data/file-format.ts';
import { openSession, type SessionInput } from '../../src/runtime/session.ts';

const usual = { minSize: 4, maxSize: 4, keys: [], access: 'sequential' as const, optional: false };
const formats: FileFormat[] = [
  { ...usual, name: 'FIXED', organization: 'sequential' },
  { ...usual, name: 'REPORT', organization: 'line' },
  { ...usual, name: 'SLOTS', organization: 'relative', access: 'random' },
];

function start(input: Partial<SessionInput> = {}) {
  const nothing = { stdin: '', args: [], env: {}, images: new Map(), faults: [] };
  return openSession({ ...nothing, now: () => new Date(0), formats, budget: 100, ...input });
}

test('accept gives each line, then undefined', () => {
  const { io } = start({ stdin: 'a\n\nb' });
  expect([io.accept(), io.accept(), io.accept(), io.accept()]).toEqual(['a', '', 'b', undefined]);
});

test('an injected status replaces that one operation', () => {
  const session = start({
    images: new Map([['FIXED', 'AAAABBBB']]),
    faults: [
      { file: 'FIXED', operation: 'read', count: 2, status: '30' },
      { file: 'REPORT', operation: 'open', count: 1, status: '37' },
    ],
  });
  const file = session.io.file('FIXED');
  expect(file.open('input')).toBe('00');
  const reads = [file.read(), file.read(), file.read()];
  expect(reads.map(({ status, record }) => status + record)).toEqual(['00AAAA', '30', '00BBBB']);
  expect(session.io.file('REPORT').open('output')).toBe('37');
  expect(session.closeFiles().has('REPORT')).toBe(false);
});

test('a file that is left open is closed, which ends its last line', () => {
  const session = start();
  session.io.file('REPORT').open('output');
  session.io.file('REPORT').write('A  ', { after: 2 });
  expect(session.closeFiles().get('REPORT')).toBe('\n\nA\n');
});

test('what COBOL cannot write is an error, and is not repaired', () => {
  const { io } = start();
  const [fixed, report] = [io.file('FIXED'), io.file('REPORT')];
  fixed.open('output');
  report.open('output');
  expect(() => fixed.write('ABC')).toThrow('has 4 bytes, not 3');
  expect(() => report.write('ABCDE')).toThrow('at most 4 bytes, not 5');
  expect(() => fixed.write('ABC\u0141')).toThrow('U+0141');
  expect(() => io.display('\u0141')).toThrow('U+0141');
  expect(() => io.stopRun(1.5)).toThrow('whole number');
  expect(() => io.file('OTHER')).toThrow('FIXED, REPORT, SLOTS');
});

test('the first ending stands, and nothing can be written after it', () => {
  const session = start();
  expect(() => session.io.abend(999)).toThrow();
  expect(() => session.io.stopRun(0)).toThrow();
  expect(() => session.io.display('late')).toThrow();
  expect(session.ending).toEqual({ returnCode: 0, abend: 'U0999' });
  expect(session.output.stdout).toBe('');
});

test('the empty slots before a far record count against the budget', () => {
  const session = start();
  session.io.file('SLOTS').open('output');
  expect(() => session.io.file('SLOTS').write('AAAA', { number: 1e12 })).toThrow();
  expect(session.ending).toBe('flood');
});
