import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { createScratch } from '../../src/sandbox/scratch.ts';

test('a scratch folder is open inside and closed outside, whatever the umask', async () => {
  const umask = process.umask(0o077);
  const scratch = await createScratch();
  const file = await scratch.stage('a/b/run', '', { executable: true }).finally(() => process.umask(umask));
  const modes = [file, dirname(file), scratch.path, dirname(scratch.path)].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o755, 0o755, 0o755, 0o700]);
  await expect(scratch.stage('../beside', '')).rejects.toThrow('outside the scratch folder');
  await scratch.remove();
  expect(existsSync(dirname(scratch.path))).toBe(false);
});
