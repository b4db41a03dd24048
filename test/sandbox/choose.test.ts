import { afterEach, expect, test, vi } from 'vitest';
import { chooseEngine, toolchainIdentity } from '../../src/sandbox/choose.ts';

afterEach(() => vi.unstubAllEnvs());

test('candidates run under bubblewrap, and so does a local compiler', async () => {
  expect(await chooseEngine({ role: 'candidate', engine: 'auto', sandbox: true })).toBe('bubblewrap');
  expect(await chooseEngine({ role: 'cobol', engine: 'local', sandbox: false })).toBe('bubblewrap');
  expect(await toolchainIdentity('bubblewrap')).toMatch(/cobc \d+ .*gcc/);
});

test('with nothing installed it says what to install, and runs unconfined only if told to', async () => {
  vi.stubEnv('PATH', '');
  const message = expect.stringMatching(/bwrap is not installed.*docker is not installed.*--no-sandbox/s);
  const request = { role: 'candidate', engine: 'auto' } as const;
  await expect(chooseEngine({ ...request, sandbox: true })).rejects.toMatchObject({ code: 'setup', message });
  expect(await chooseEngine({ ...request, sandbox: false })).toBe('none');
  await expect(chooseEngine({ ...request, engine: 'docker', sandbox: false })).rejects.toThrow('start Docker');
  await expect(chooseEngine({ ...request, role: 'cobol', sandbox: false })).rejects.toThrow('gnucobol3');
});
