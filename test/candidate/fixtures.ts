import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dir } from 'tmp-promise';
import { expect, onTestFinished } from 'vitest';
import type { Candidate } from '../../src/candidate/candidate.ts';
import { type CandidateOptions, openCandidate } from '../../src/candidate/open.ts';
import type { FileFormat } from '../../src/data/file-format.ts';
import type { Case } from '../../src/key/case.ts';
import type { Outcome } from '../../src/key/outcome.ts';

export type Files = Record<string, string>;
export type Options = Partial<CandidateOptions> & { command?: (folder: string) => string };

export const CLOCK = '2022-07-18T01:02:03.450Z';
export const KEY = '{"cobolParityKey":1,"answer":"SECRET"}';

export function caseWith(parts: Partial<Case> = {}): Case {
  return { stdin: '', args: [], env: {}, clock: CLOCK, files: {}, calls: [], faults: [], ...parts };
}

export function fixedFile(name: string): FileFormat {
  return { name, organization: 'sequential', minSize: 3, maxSize: 3, keys: [], access: 'sequential', optional: false };
}

/** A folder that lasts as long as the test. */
export async function folderOf(files: Files): Promise<string> {
  const { path, cleanup } = await dir({ unsafeCleanup: true });
  onTestFinished(() => cleanup());
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(path, name)), { recursive: true });
    await writeFile(join(path, name), content, { mode: content.startsWith('#!') ? 0o755 : 0o644 });
  }
  return path;
}

/** Opens the first of the files as a candidate, unless the options name a target or a command. */
export async function candidateOf(files: Files, { command, ...options }: Options = {}): Promise<Candidate> {
  const folder = await folderOf(files);
  const target = command ? { command: command(folder) } : { file: join(folder, Object.keys(files)[0] ?? '') };
  const wiring = { files: [], linkage: [] };
  const candidate = await openCandidate({
    target,
    wiring,
    engine: 'bubblewrap',
    gate: true,
    forbidden: [],
    ...options,
  });
  onTestFinished(candidate.close);
  return candidate;
}

/** A case's outcome, which must be the same in the worker and in a process of its own. */
export async function agreedOutcome(candidate: Candidate, input: Case = caseWith()): Promise<Outcome> {
  const [[first], alone] = await Promise.all([candidate.run([input]), candidate.runAlone(input)]);
  // Node words its own report of an uncaught exception.
  const comparable = (outcome?: Outcome) => ({ ...outcome, stderr: outcome?.stderr.split('\n')[0] });
  expect(comparable(first)).toEqual(comparable(alone));
  return alone;
}
