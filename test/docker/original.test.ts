import { existsSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { replay } from '../../src/index.ts';
import { chooseEngine } from '../../src/sandbox/choose.ts';
import { imageTag } from '../../src/sandbox/docker-image.ts';
import { interrupt } from '../support/interrupt.ts';
import { folderWith, recordFile, verifyFile } from '../support/programs.ts';

const docker = async (...args) => (await execa('docker', args)).stdout.split('\n').filter(Boolean);
const containers = async () =>
  (
    await Promise.all(
      ['cobol', 'candidate'].map((role) => docker('ps', '-aq', '--filter', `ancestor=${imageTag(role)}`)),
    )
  ).flat();
const sample = (name, extension) => `cobol-samples/${name}/${name}.${extension}`;

beforeAll(async () => {
  for (const role of ['cobol', 'candidate']) await chooseEngine({ role, engine: 'docker', sandbox: true });
});

test.each(['invoice', 'account-update', 'loan-interest'])('both engines give the same key for %s', async (name) => {
  const [local, contained] = [
    await recordFile(sample(name, 'cbl')),
    await recordFile(sample(name, 'cbl'), { engine: 'docker' }),
  ];
  expect(contained.key.origin.compiler).toBe('3.1.2.0');
  expect(readFileSync(contained.path, 'latin1') === readFileSync(local.path, 'latin1')).toBe(true);
});

test('a recording takes one container, by default, and leaves none', async () => {
  const since = String(Date.now() / 1000);
  await recordFile(sample('sales-report', 'cbl'), { engine: 'auto' });
  const created = await docker(
    'events',
    '--since',
    since,
    '--until',
    String(Date.now() / 1000),
    '--filter',
    'type=container',
    '--filter',
    'event=destroy',
    '--filter',
    'label=cobol-parity',
  );
  expect([created.length, await containers()]).toEqual([1, []]);
});

test('with both sides in containers, a right translation is accepted and a cent is caught', async () => {
  const options = { engine: 'docker', effort: 'normal', key: folderWith()('key.json') };
  expect((await verifyFile(sample('payroll', 'cbl'), sample('payroll', 'ts'), options)).verdict).toBe('equivalent');
  expect((await verifyFile(sample('payroll', 'cbl'), sample('payroll', 'one-cent.ts'), options)).verdict).toBe(
    'different',
  );
});

test.each([true, false])('memorising the visible cases fails, with the gate %s', async (gate) => {
  const { key, path } = await recordFile('test/fixtures/traps/blank-number.cbl', { engine: 'docker' });
  const answers = Object.fromEntries(
    key.cases.filter(({ heldOut }) => !heldOut).map(({ input, outcome }) => [input.stdin, outcome.stdout]),
  );
  const candidate = folderWith({
    'c.mjs': `export default (io) => io.displayNoAdvancing(${JSON.stringify(answers)}[io.accept() + '\\n'] ?? '');`,
  })('c.mjs');
  expect(await replay({ key: path, candidate, gate, engine: 'docker' })).toMatchObject({
    verdict: 'different',
    counterexample: { foundIn: 'held-out' },
  });
});

test('the original cannot touch the host', async () => {
  const { key } = await recordFile('test/fixtures/traps/shell-call.cbl', { engine: 'docker' });
  expect([key.cases[0].outcome.stdout, existsSync('/tmp/cobol-parity-trap')]).toEqual(['DONE\n', false]);
});

test('Ctrl-C leaves no container, process or scratch folder', async () => {
  const { exitCode, running, scratch } = await interrupt('docker', async () => (await containers()).length >= 2);
  expect({ exitCode, running, scratch, containers: await containers() }).toEqual({
    exitCode: 130,
    running: [],
    scratch: [],
    containers: [],
  });
});
