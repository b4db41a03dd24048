import { basename, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { candidateOf, caseWith, type Files, folderOf } from './fixtures.ts';

const casesOf = (...lines: string[]) => lines.map((stdin) => caseWith({ stdin }));

/** The lines that end in `// not run`. */
function marked(files: Files): string[] {
  return Object.keys(files)
    .sort()
    .flatMap((name) =>
      (files[name] ?? '')
        .split('\n')
        .flatMap((text, index) => (/not run\r?$/.test(text) ? `${name}:${index + 1}` : [])),
    );
}

const MODULE = {
  'main.ts': `import { fee } from './fees.ts';
    import './unused.js';
    import { pad } from 'pad';
    interface Row { code: string }
    enum Sign { Plus }
    export default function main(io: any): number {
      const row: Row = { code: io.accept() };
      if (row.code === 'é😀') io.display('😀'); // not run
      switch (row.code) {
        case 'a':
          return fee(1) + Sign.Plus;
        case 'z':
          break; // not run
        case 'b':
          io.display(pad('b'));
          break;
        default:
          return 8; // not run
      }
      try {
        return fee(2);
      } catch {
        return 9; // not run
      }
    }`,
  'fees.ts': `export const SPARE = 5;
    const double = (n: number) => n * 2;
    const triple = (n: number) =>
      n * 3; // not run
    export function fee(n: number): number {
      if (import.meta.url && import.meta.url) n += 0;
      if (n > 5) {
        return triple(n); // not run
      } else {
        return double(n);
      }
    }
    export function dropped(): number {
      return 1; // not run
    }`.replaceAll('\n', '\r\n'),
  'unused.js': 'export function unused() {\n  return 1; // not run\n}',
  'node_modules/pad/index.js': "exports.pad = (text) => {\n  if (!text) return '';\n  return text;\n};",
};

const SCRIPT = {
  'main.cjs': `#!/usr/bin/env node
    'use strict';
    const fs = require('fs');
    require('readline').createInterface({ input: process.stdin }).on('line', async (line) => {
      await null;
      if (line === 'a') fs.writeFileSync('OUT', line);
      else if (line === 'b') process.exitCode = 4;
      else console.log('other'); // not run
    });`,
};

test.for([
  ['module', MODULE],
  ['script', SCRIPT],
] as const)("a %s's lines add up over the cases of one call", async ([, files]) => {
  const candidate = await candidateOf(files);
  await candidate.linesNotRun?.(casesOf('c'));
  const lines = await candidate.linesNotRun?.(casesOf('a', 'b'));
  expect(lines?.map(({ file, line }) => `${basename(file)}:${line}`)).toEqual(marked(files));
});

test('a path is relative if the candidate was given so', async () => {
  const absolute = join(await folderOf(SCRIPT), 'main.cjs');
  for (const file of [absolute, relative('.', absolute)]) {
    const candidate = await candidateOf({}, { target: { file } });
    expect(await candidate.linesNotRun?.(casesOf('a', 'b'))).toEqual([{ file, line: 8 }]);
  }
});

test.for([
  ['never ends', 'for (;;);'],
  ["writes to the worker's channel", 'require(\'fs\').writeSync(4, \'{"ran":"0"}\\n\');'],
  ['needs real processes', "require('crypto');"],
] as const)('a candidate that %s gives no lines', async ([, body]) => {
  const source = `if (process.argv[5]) console.log(1);\n${body}`;
  const candidate = await candidateOf({ 'main.js': source }, { timeout: 400 });
  expect(await candidate.linesNotRun?.(casesOf('a'))).toEqual([]);
});

test('there are no lines after useProcesses(), or when close() interrupts', async () => {
  const script = await candidateOf(SCRIPT);
  script.useProcesses();
  expect(await script.linesNotRun?.(casesOf('a'))).toEqual([]);

  const endless = await candidateOf({ 'main.js': 'for (;;);' }, { timeout: 600_000 });
  const lines = endless.linesNotRun?.(casesOf('a'));
  setTimeout(endless.close, 200);
  expect(await lines).toEqual([]);
  expect(await endless.linesNotRun?.(casesOf('a'))).toEqual([]);
});
