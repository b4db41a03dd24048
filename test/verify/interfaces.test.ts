import { expect, test } from 'vitest';
import { cobol, verifySource } from '../support/programs.ts';

/** Each kind of interface: a program, a right module, and a change that makes the module wrong. */
const PROGRAMS = {
  'arguments and environment': {
    data: '01 A PIC X(4). 01 E PIC X(3).',
    code: "ACCEPT A FROM ARGUMENT-VALUE ACCEPT E FROM ENVIRONMENT 'MODE' IF E = 'RAW' DISPLAY A ELSE DISPLAY E.",
    right: "(io) => io.display(io.env.MODE === 'RAW' ? io.args[0].padEnd(4) : (io.env.MODE ?? '').padEnd(3))",
    fault: ["?? ''", "?? 'DEF'"],
  },
  'counted arguments': {
    data: '01 N PIC 9. 01 A PIC XX.',
    code: "ACCEPT N FROM ARGUMENT-NUMBER IF N NOT = 1 DISPLAY 'USAGE' ELSE ACCEPT A FROM ARGUMENT-VALUE DISPLAY A.",
    right: "({ args, display }) => display(args.length !== 1 ? 'USAGE' : args[0].padEnd(2))",
    fault: ['!== 1', '< 1'],
  },
  'standard input as a file': {
    select: "SELECT I ASSIGN TO '/dev/stdin' LINE SEQUENTIAL.",
    files: 'FD I. 01 R PIC XX.',
    code: "OPEN INPUT I PERFORM FOREVER READ I AT END DISPLAY 'END' STOP RUN END-READ DISPLAY R END-PERFORM.",
    right:
      "(io) => { for (let line = io.accept(); line !== undefined; line = io.accept()) io.display(line.padEnd(2)); io.display('END'); }",
    fault: ['line !== undefined', 'line'],
  },
  'records with DEPENDING ON': {
    select: "SELECT I ASSIGN TO 'I'.",
    files: 'FD I. 01 R. 05 N PIC 9. 05 E PIC 99 OCCURS 1 TO 4 DEPENDING N.',
    code: 'OPEN INPUT I PERFORM FOREVER READ I AT END STOP RUN END-READ DISPLAY E (N) END-PERFORM.',
    right: `(io) => { const f = io.file('I'); f.open('input');
      for (let r = f.read(); r.status === '00'; r = f.read()) io.display(r.record.slice(0, r.length).slice(-2)); }`,
    fault: ['slice(-2)', 'slice(1, 3)'],
  },
  PARM: {
    linkage: '01 P1. 05 P-LEN PIC S9(4) COMP. 05 P-TEXT PIC X(5).',
    using: 'P1',
    code: "IF P-LEN = 0 DISPLAY 'NONE' ELSE DISPLAY P-TEXT (1:P-LEN) '.'.",
    right: "({ args: [parm], display }) => display(parm === '' ? 'NONE' : parm + '.')",
    fault: ["'NONE'", "'.'"],
  },
  'successive calls': {
    data: '01 TOTAL PIC 99 VALUE 0.',
    linkage: '01 L PIC 99.',
    using: 'L',
    code: 'COMPUTE TOTAL = TOTAL + L MOVE TOTAL TO L GOBACK.',
    right:
      "(io) => { globalThis.total = ((globalThis.total ?? 0) + Number(io.linkage[0])) % 100; io.linkage[0] = String(total).padStart(2, '0'); }",
    fault: ['(globalThis.total ?? 0)', '0'],
  },
  'variable records': {
    select: "SELECT I ASSIGN TO 'I'. SELECT O ASSIGN TO 'out/O'.",
    files:
      'FD I RECORD VARYING 1 TO 6 DEPENDING N. 01 R PIC X(6). FD O RECORD VARYING 1 TO 6 DEPENDING N. 01 W PIC X(6).',
    data: '01 N PIC 9.',
    code: 'OPEN INPUT I OUTPUT O PERFORM FOREVER READ I AT END STOP RUN END-READ IF N > 2 WRITE W FROM R END-IF END-PERFORM.',
    right: `(io) => { const [i, o] = [io.file('I'), io.file('out/O')]; i.open('input'); o.open('output');
      for (let r = i.read(); r.status === '00'; r = i.read()) if (r.record.length > 2) o.write(r.record); }`,
    fault: ['length > 2', 'length > 3'],
  },
  'a relative file': {
    select: "SELECT F ASSIGN TO 'F' RELATIVE ACCESS RANDOM RELATIVE KEY K.",
    files: 'FD F. 01 R PIC XX.',
    data: '01 K PIC 9.',
    code: "ACCEPT K IF K > 0 OPEN I-O F READ F INVALID DISPLAY 'NONE' NOT INVALID DISPLAY R DELETE F.",
    right: `(io) => { const number = Number(io.accept()); if (number === 0) return; const f = io.file('F'); f.open('i-o');
      const { status, record } = f.read({ number }); if (status !== '00') return io.display('NONE'); io.display(record); f.delete({ number }); }`,
    fault: ['f.delete({ number });', ''],
  },
  SORT: {
    select: "SELECT I ASSIGN TO 'I'. SELECT S ASSIGN TO 'WORK'.",
    files: 'FD I. 01 R PIC X(4). SD S. 01 SR. 05 S-KEY PIC 99. 05 S-TEXT PIC XX.',
    code: 'SORT S DESCENDING S-KEY DUPLICATES USING I OUTPUT PROCEDURE SHOW STOP RUN. SHOW. PERFORM FOREVER RETURN S AT END EXIT PERFORM END-RETURN DISPLAY SR END-PERFORM.',
    right: `(io) => { const f = io.file('I'); f.open('input'); const all = [];
      for (let r = f.read(); r.status === '00'; r = f.read()) all.push(r.record);
      for (const each of all.sort((a, b) => b.slice(0, 2) - a.slice(0, 2))) io.display(each); }`,
    fault: ['all.push', 'all.unshift'],
  },
  'SORT from file to file': {
    select: "SELECT I ASSIGN TO 'I'. SELECT O ASSIGN TO 'O'. SELECT S ASSIGN TO 'WORK'.",
    files: 'FD I. 01 R PIC X(12). FD O. 01 W PIC X(12). SD S. 01 SR. 05 S-NAME PIC X(8). 05 S-DAY PIC 9(4).',
    code: 'SORT S ASCENDING S-NAME DESCENDING S-DAY USING I GIVING O.',
    right: `(io) => { const [i, o, all] = [io.file('I'), io.file('O'), []]; i.open('input'); o.open('output');
      for (let r = i.read(); r.status === '00'; r = i.read()) all.push([r.record.slice(0, 8), r.record.slice(8)]);
      for (const each of all.sort(([a, x], [b, y]) => (a > b) - (a < b) || y - x)) o.write(each.join('')); }`,
    fault: ['y - x', 'x - y'],
  },
  'MERGE, whose inputs are in order': {
    select: "SELECT A ASSIGN TO 'A'. SELECT B ASSIGN TO 'B'. SELECT O ASSIGN TO 'O'. SELECT S ASSIGN TO 'WORK'.",
    files: 'FD A. 01 RA PIC XXX. FD B. 01 RB PIC XXX. FD O. 01 W PIC XXX. SD S. 01 SR. 05 K PIC 99. 05 T PIC X.',
    code: 'MERGE S DESCENDING K USING A B GIVING O.',
    right: `(io) => { const [a, b, o] = ['A', 'B', 'O'].map((name) => io.file(name)); a.open('input'); b.open('input'); o.open('output');
      for (let x = a.read(), y = b.read(); x.status === '00' || y.status === '00'; ) {
        if (y.status !== '00' || (x.status === '00' && x.record.slice(0, 2) >= y.record.slice(0, 2))) { o.write(x.record); x = a.read(); }
        else { o.write(y.record); y = b.read(); } } }`,
    fault: ['>=', '>'],
  },
  'REWRITE along an alternate key with duplicates': {
    select: "SELECT M ASSIGN TO 'M' INDEXED ACCESS DYNAMIC RECORD KEY K ALTERNATE KEY D WITH DUPLICATES.",
    files: 'FD M. 01 R. 05 K PIC 99. 05 D PIC X. 05 T PIC X.',
    code: "OPEN I-O M MOVE SPACE TO D START M KEY >= D INVALID STOP RUN END-START PERFORM FOREVER READ M NEXT AT END STOP RUN END-READ MOVE '*' TO T REWRITE R END-PERFORM.",
    right: `(io) => { const m = io.file('M'); m.open('i-o'); let done = 0;
      for (let r = m.read(); r.status < '10' && ++done; r = m.read()) m.rewrite(r.record.slice(0, 3) + '*'); }`,
    fault: ['++done', '++done < 3'],
  },
  'an output file that an earlier run left': {
    select: "SELECT O ASSIGN TO 'O'.",
    files: 'FD O. 01 W PIC X.',
    code: "OPEN OUTPUT O WRITE W FROM 'A'.",
    right: "(io) => { const o = io.file('O'); if (o.open('output') !== '00') o.open('output'); o.write('A'); }",
    fault: ["o.open('output')", "o.open('extend')"],
  },
  'a count that wraps only on a long file': {
    select: "SELECT I ASSIGN TO 'I'.",
    files: 'FD I. 01 R PIC XX.',
    data: '01 N PIC 999 VALUE 0.',
    code: 'OPEN INPUT I PERFORM FOREVER READ I AT END DISPLAY N STOP RUN END-READ COMPUTE N = N + 1 END-PERFORM.',
    right: `(io) => { const f = io.file('I'); f.open('input'); let n = 0;
      while (f.read().status === '00') n++; io.display(String(n % 1000).padStart(3, '0')); }`,
    fault: [' % 1000', ''],
  },
  "a command line of several words, in an item with the program's name": {
    data: '01 P PIC X(12).',
    code: 'ACCEPT P FROM COMMAND-LINE DISPLAY P.',
    right: "({ args, display }) => display(args.join(' ').padEnd(12))",
    fault: ["args.join(' ')", 'args[0]'],
  },
  'a PARM that is tested for being too long': {
    linkage: '01 P1. 05 PN PIC S9(4) COMP. 05 PT PIC X(5).',
    using: 'P1',
    code: "IF PN > 5 OR PN = 0 DISPLAY 'BAD' ELSE DISPLAY PT (1:PN).",
    right: "({ args: [parm], display }) => display(parm.length > 5 || parm === '' ? 'BAD' : parm)",
    fault: ['> 5', '> 6'],
  },
  'injected statuses': {
    select: "SELECT O ASSIGN TO 'O' FILE STATUS ST.",
    files: 'FD O. 01 W PIC X.',
    data: '01 ST PIC XX.',
    code: "OPEN OUTPUT O IF ST = '00' WRITE W FROM 'A' IF ST NOT = '00' DISPLAY 'FAILED ' ST.",
    right:
      "(io) => { const o = io.file('O'); if (o.open('output') !== '00') return; const status = o.write('A'); if (status !== '00') io.display('FAILED ', status); }",
    fault: ["status !== '00') io", 'false) io'],
  },
  'standard error': {
    data: '01 N PIC 9.',
    code: "ACCEPT N IF N = 3 DISPLAY 'BAD' UPON SYSERR.",
    right: "(io) => { if (io.accept() === '3') io.displayError('BAD'); }",
    fault: ["'BAD'", "'bad'"],
  },
};

test.each(Object.entries(PROGRAMS))('%s', async (_, { right, fault, ...parts }) => {
  const accepted = await verifySource(cobol(parts), `export default ${right};`);
  expect(accepted.verdict, JSON.stringify(accepted.counterexample ?? accepted.summary)).toBe('equivalent');
  expect((await verifySource(cobol(parts), `export default ${right.replace(...fault)};`)).verdict).toBe('different');
});

test('a script is not held to injected statuses, and the verdict says so', async () => {
  const script = "import { writeFileSync } from 'node:fs'; writeFileSync(process.env.DD_O, 'A');";
  const { verdict, summary, coverage } = await verifySource(cobol(PROGRAMS['injected statuses']), script);
  expect([verdict, summary[1]]).toEqual(['equivalent', expect.stringContaining('error handling went untested')]);
  expect(coverage).toMatchObject({ branches: { covered: 2, total: 4 }, percent: 100 });
});

test('the verdict says when the name of a file was not varied', async () => {
  const source = cobol({
    select: 'SELECT O ASSIGN TO FILE-NAME.',
    files: 'FD O. 01 W PIC X.',
    data: '01 FILE-NAME PIC X(20).',
    code: "ACCEPT FILE-NAME OPEN OUTPUT O WRITE W FROM 'A'.",
  });
  const { summary } = await verifySource(source, "import fs from 'node:fs'; fs.writeFileSync('O', 'A');");
  expect(summary.join()).toContain('never anything but O: other names went untested');
});

test('bytes of a record area that were never set are reported, and not compared', async () => {
  const source = cobol({
    select: "SELECT O ASSIGN TO 'O'.",
    files: 'FD O. 01 W. 05 A PIC X. 05 FILLER PIC XX.',
    code: "OPEN OUTPUT O MOVE 'A' TO A WRITE W.",
  });
  const writing = (record) =>
    verifySource(source, `export default (io) => { const o = io.file('O'); o.open('output'); o.write('${record}'); };`);
  expect(await writing('A??')).toMatchObject({ verdict: 'equivalent', findings: [{ kind: 'unset-bytes', line: 5 }] });
  expect((await writing('B  ')).counterexample.difference).toMatchObject({ name: 'O', record: 1, field: 'A' });
});
