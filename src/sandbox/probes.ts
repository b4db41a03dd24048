import { realpathSync, statSync } from 'node:fs';
import { execa } from 'execa';
import { packageFile } from '../package-files.ts';
import { DOCKER_TIMEOUT, ensureImage, imageId, imageTag } from './docker-image.ts';
import { findExecutable } from './find-executable.ts';
import { openSandbox, runConfined } from './open.ts';
import type { Engine, Role } from './sandbox.ts';

export interface Probe {
  works: boolean;
  /** What was found, or why it does not work, as a phrase. */
  detail: string;
}

let bubblewrap: { path: string; probe: Promise<Probe> } | undefined;

/** Starts a real sandbox, since a kernel or AppArmor policy may forbid what an installed bwrap needs. */
export async function probeBubblewrap(): Promise<Probe> {
  if (process.platform !== 'linux') return { works: false, detail: 'bubblewrap runs only on Linux' };
  const path = findExecutable('bwrap');
  if (!path) return { works: false, detail: 'bwrap is not installed' };
  if (bubblewrap?.path !== path) bubblewrap = { path, probe: tryBubblewrap(path) };
  return bubblewrap.probe;
}

export async function probeDocker(): Promise<Probe> {
  if (!findExecutable('docker')) return { works: false, detail: 'docker is not installed' };
  const options = { reject: false, timeout: DOCKER_TIMEOUT, stdin: 'ignore' } as const;
  const { failed, stdout, stderr } = await execa('docker', ['version', '--format', '{{.Server.Version}}'], options);
  if (failed) return { works: false, detail: firstLine(stderr) || 'the Docker engine does not answer' };
  return { works: true, detail: `engine ${stdout}` };
}

export async function probeImage(role: Role): Promise<Probe> {
  const works = findExecutable('docker') !== undefined && (await imageId(role)) !== undefined;
  return { works, detail: works ? imageTag(role) : `${imageTag(role)} is not built yet` };
}

export function probeLocalCompiler(): Probe {
  const missing = COMPILERS.filter((name) => !findExecutable(name));
  if (missing.length > 0) return { works: false, detail: `no ${missing.join(' or ')} is on PATH` };
  return { works: true, detail: findExecutable('cobc') ?? '' };
}

/** A string that changes whenever the COBOL toolchain of this engine does. */
export async function toolchainIdentity(engine: Engine): Promise<string> {
  if (engine === 'docker') return ensureImage('cobol');
  const paths = COMPILERS.flatMap((name) => findExecutable(name) ?? []).map((path) => realpathSync(path));
  return paths.map((path) => `${path} ${statSync(path).size} ${statSync(path).mtimeMs}`).join('; ');
}

const COMPILERS = ['cobc', 'gcc'];

async function tryBubblewrap(path: string): Promise<Probe> {
  const sandbox = await openSandbox({ engine: 'bubblewrap', role: 'cobol', folder: packageFile('docker') });
  const { exitCode, stderr } = await runConfined(sandbox, ['true'], { timeout: 20_000 });
  await sandbox.close();
  if (exitCode === 0) return { works: true, detail: path };
  if (stderr.includes('Unknown option')) return { works: false, detail: 'bwrap is older than 0.7' };
  return { works: false, detail: firstLine(stderr) || `bwrap ended with status ${exitCode}` };
}

function firstLine(text: string): string {
  return (text.trim().split('\n')[0] ?? '').replace(/\.$/, '');
}
