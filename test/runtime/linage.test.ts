import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { dir } from 'tmp-promise';
import { expect, onTestFinished, test } from 'vitest';
import type { FileFault } from '../../src/data/file-fault.ts';
import type { FileFormat } from '../../src/data/file-format.ts';
import type { CobolFile, Linage } from '../../src/runtime/io.ts';
import { openSession } from '../../src/runtime/session.ts';

type Operation = [cobol: string, run: (file: CobolFile, n: number, linage: Linage) => string | undefined];

const RECORD = 'ab  ';
const PHRASE = 'AT END-OF-PAGE MOVE "E" TO E END-WRITE';
const resize = (item: string, size: keyof Linage, least: number): Operation => [
  `COMPUTE ${item} = N + ${least}`,
  (_, n, linage) => {
    if (size in linage) linage[size] = n + least;
    return undefined;
  },
];
const OPENS: Operation[] = [
  ['OPEN OUTPUT F', (file, _, linage) => file.open('output', { linage })],
  ['OPEN EXTEND F', (file, _, linage) => file.open('extend', { linage })],
  ['OPEN INPUT F', (file, _, linage) => file.open('input', { linage })],
];
const WRITES: Operation[] = [
  [`WRITE R ${PHRASE}`, (file) => file.write(RECORD)],
  [`WRITE R AFTER N ${PHRASE}`, (file, after) => file.write(RECORD, { after })],
  [`WRITE R BEFORE N ${PHRASE}`, (file, before) => file.write(RECORD, { before })],
  [`WRITE R AFTER PAGE ${PHRASE}`, (file) => file.write(RECORD, { after: 'page' })],
  [`WRITE R BEFORE PAGE ${PHRASE}`, (file) => file.write(RECORD, { before: 'page' })],
];
const CLOSE: Operation = ['CLOSE F', (file) => file.close()];
const LOCK: Operation = ['CLOSE F WITH LOCK', (file) => file.close({ lock: true })];
const OTHERS: Operation[] = [
  ['READ F', (file) => file.read().status],
  resize('P-LINES', 'lines', 6),
  resize('P-FOOT', 'footing', 1),
  resize('P-TOP', 'top', 0),
  resize('P-BOTTOM', 'bottom', 0),
];
const OPERATIONS = [...OPENS, ...WRITES, ...OTHERS, CLOSE, LOCK];

const WHOLE = 'WITH FOOTING AT P-FOOT LINES AT TOP P-TOP LINES AT BOTTOM P-BOTTOM';

test.for([
  ['sequential', WHOLE, { lines: 8, footing: 6, top: 2, bottom: 1 }],
  ['line', WHOLE, { lines: 8, footing: 6, top: 2, bottom: 1 }],
  ['sequential', '', { lines: 8 }],
] as const)('a %s file is paged as under GnuCOBOL: LINAGE P-LINES %s', async ([organization, phrases, sizes]) => {
  const { path, cleanup } = await dir({ unsafeCleanup: true });
  onTestFinished(() => cleanup());
  await writeFile(join(path, 'pages.cbl'), source(organization, phrases));
  await execa('cobc', ['-x', '-free', 'pages.cbl'], { cwd: path });
  const step = (...from: Operation[]) => fc.tuple(fc.constantFrom(...from), fc.integer({ min: 0, max: 6 }));
  const body = fc.array(fc.oneof(step(...WRITES), step(...WRITES, ...OTHERS)), { maxLength: 25, size: 'max' });
  const use = fc.tuple(step(...OPENS), body, step(CLOSE, CLOSE, CLOSE, LOCK)).map(([a, b, c]) => [a, ...b, c]);

  const property = fc.asyncProperty(fc.array(use, { maxLength: 4 }), async (uses) => {
    const session = start({ organization });
    const [file, linage] = [session.io.file('REPORT'), { ...sizes } as Linage];
    const [input, lines] = [[] as string[], [] as string[]];
    for (const [operation, n] of uses.flat()) {
      // libcob frees a locked file twice if it is closed again.
      if (operation[0].startsWith('CLOSE') && lines.some((line) => line.startsWith('38'))) continue;
      const status = operation[1](file, n, linage) ?? '--';
      const ended = WRITES.includes(operation) && file.endOfPage;
      input.push(`${String(OPERATIONS.indexOf(operation) + 1).padStart(2, '0')}${n}\n`);
      lines.push(`${status}${ended ? 'E' : '-'}${String(file.linageCounter).padStart(2, '0')}`);
      // It goes astray after an impossible page, as docs/candidates.md says.
      if (status === '57') break;
    }
    await rm(join(path, 'REPORT'), { force: true });
    const { stdout } = await execa('./pages', { cwd: path, input: `${input.join('')}000\n`, reject: false });
    expect(lines.join('\n')).toBe(stdout);
    const image = await readFile(join(path, 'REPORT'), 'latin1').catch(() => undefined);
    expect(session.closeFiles().get('REPORT')).toBe(image);
  });
  await fc.assert(property, { numRuns: Number(process.env.FILE_RUNS ?? 100), seed: 1 });
});

test('a write that is given a status raises no END-OF-PAGE', () => {
  const file = start({}, [{ file: 'REPORT', operation: 'write', count: 2, status: '34' }]).io.file('REPORT');
  file.open('output', { linage: { lines: 1 } });
  expect([file.write('a'), file.endOfPage, file.write('b'), file.endOfPage]).toEqual(['00', true, '34', false]);
});

test('margins count as output, and what COBOL cannot express throws', () => {
  const open = (linage: Linage, format = {}) => start(format).io.file('REPORT').open('output', { linage });
  expect(() => open({ lines: 1.5 })).toThrow('linage.lines must be a whole number');
  expect(() => open({ lines: 5 }, { organization: 'relative' })).toThrow('cannot have linage');
  const session = start({});
  session.io.file('REPORT').open('output', { linage: { lines: 5, top: 2 ** 40 } });
  expect(() => session.io.file('REPORT').write('a')).toThrow();
  expect(session.ending).toBe('flood');
});

function start(format: Partial<FileFormat>, faults: FileFault[] = []) {
  const usual = { name: 'REPORT', minSize: 4, maxSize: 4, keys: [], optional: false };
  const formats: FileFormat[] = [{ ...usual, organization: 'sequential', access: 'sequential', ...format }];
  const nothing = { stdin: '', args: [], env: {}, images: new Map(), now: () => new Date(0) };
  return openSession({ ...nothing, formats, faults, budget: 10_000 });
}

function source(organization: string, phrases: string): string {
  return `
IDENTIFICATION DIVISION. PROGRAM-ID. PAGES.
ENVIRONMENT DIVISION. INPUT-OUTPUT SECTION. FILE-CONTROL.
SELECT F ASSIGN TO "REPORT" ORGANIZATION ${organization === 'line' ? 'LINE' : ''} SEQUENTIAL FILE STATUS S.
DATA DIVISION. FILE SECTION.
FD F LINAGE IS P-LINES LINES ${phrases}.
01 R PIC X(4).
WORKING-STORAGE SECTION.
01 S PIC XX. 01 E PIC X. 01 C PIC 99.
01 P-LINES PIC 99 VALUE 8. 01 P-FOOT PIC 99 VALUE 6. 01 P-TOP PIC 99 VALUE 2. 01 P-BOTTOM PIC 99 VALUE 1.
01 STEP-IN. 05 OP PIC 99. 05 N PIC 9.
PROCEDURE DIVISION.
PERFORM FOREVER
  ACCEPT STEP-IN
  MOVE "${RECORD}" TO R MOVE "--" TO S MOVE "-" TO E
  EVALUATE OP
  WHEN 0 STOP RUN
${OPERATIONS.map(([cobol], index) => `  WHEN ${index + 1} ${cobol}`).join('\n')}
  END-EVALUATE
  MOVE LINAGE-COUNTER TO C
  DISPLAY S E C
END-PERFORM.
`;
}
