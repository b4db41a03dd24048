import { symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-files.ts';
import { agreedOutcome, candidateOf, caseWith, fixedFile, folderOf } from './fixtures.ts';

test.for([
  ['main.cjs', "module.exports = function (io) { io.display('ok'); };"],
  ['main.js', "function main(io) { io.display('ok'); }\nexports.default = main;"],
  ['main.mts', "const main = ((io) => io.display('ok')) satisfies Function;\nexport { main as default };"],
  ['main.ts', "const make = (text: string) => (io) => io.display(text);\nexport default make('ok');"],
] as const)('%s is a module', async ([name, source]) => {
  const candidate = await candidateOf({ [name]: source });
  expect(candidate).toMatchObject({ kind: 'module', takesFaults: true });
  expect(await candidate.run([caseWith()])).toMatchObject([{ stdout: 'ok\n' }]);
});

test('state lasts through the calls of a case and no longer, and an abend ends the run', async () => {
  const source = `let count = 0;
    export default (io) => {
      if (io.linkage[0] === '!') try { io.abend(999); } catch {}
      io.linkage[0] = String(++count * 5);
      return count;
    };`;
  const input = caseWith({ calls: [['a'], ['b'], ['!'], ['c']] });
  const calls = [
    { linkage: ['5'], returnCode: 1 },
    { linkage: ['10'], returnCode: 2 },
  ];
  const outcomes = await (await candidateOf({ 'main.js': source })).run([input, input]);
  expect(outcomes).toEqual(Array(2).fill({ stdout: '', stderr: '', returnCode: 0, abend: 'U0999', files: {}, calls }));
});

test('a module gets injected statuses, and nothing of the host', async () => {
  const source = `export default (io) => {
    console.log(io.file('OUT').open('output'), typeof globalThis['pro' + 'cess'], structuredClone(new TextEncoder().encode('a'))[0]);
    io.stopRun(-1);
  };`;
  const candidate = await candidateOf({ 'main.js': source }, { wiring: { files: [fixedFile('OUT')], linkage: [] } });
  const input = caseWith({ faults: [{ file: 'OUT', operation: 'open', count: 1, status: '37' }] });
  const expected = { stdout: '37 undefined 97\n', stderr: '', returnCode: -1, files: {}, calls: [] };
  expect(await agreedOutcome(candidate, input)).toEqual(expected);
});

test.for([
  ["\nio.display('€');", /main.ts:2: RangeError: .*U\+20AC/],
  ['\n\nthrow new Error("no");', /main.ts:3: Error: no/],
  ['return "4";', /return code must be a whole number/],
  ["require('fs');", /cannot use fs/],
] as const)('%j is a crash that says where and why', async ([body, message]) => {
  const candidate = await candidateOf({ 'main.ts': `export default (io: any) => {${body}};` }, { gate: false });
  expect((await agreedOutcome(candidate)).failure).toEqual({ kind: 'crash', message: expect.stringMatching(message) });
});

test("a module may use a package, whose literals are not the module's own", async () => {
  const folder = await folderOf({
    'main.ts': `import Decimal from 'decimal.js'; import { EOL } from 'node:os'; import rates from './rates.json';
      export default (io) => io.displayNoAdvancing(new Decimal('1.005').times(rates.a).toFixed(2), \`!\${EOL}\`, 1_0n);`,
    'rates.json': '{"a": 3}',
  });
  await symlink(packageFile('node_modules'), join(folder, 'node_modules'));
  const candidate = await candidateOf({}, { target: { file: join(folder, 'main.ts') } });
  expect((await agreedOutcome(candidate)).stdout).toBe('3.02!\n10');
  expect(candidate.literals).toEqual(['1.005', '2', '!', '10']);
});
