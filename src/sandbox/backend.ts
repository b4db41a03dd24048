import type { Confined, Role } from './sandbox.ts';

/** What an engine provides; `openSandbox` adds the bookkeeping that they share. */
export interface Backend {
  code: string;
  temp: string;
  start(command: readonly string[]): Started;
  /** Called once, after every process was told to stop. */
  release(): Promise<void>;
}

export interface Started extends Confined {
  stop(): void;
}

export interface BackendOptions {
  role: Role;
  /** A host folder, shown read-only at `code`. */
  folder: string;
  /**
   * Host executables whose installations must be visible, at their own paths and on PATH. cobc and gcc (for `cobol`)
   * and Node (for `candidate`) always are. Docker ignores this: its images bring their own.
   */
  toolchains?: string[];
  signal?: AbortSignal;
}

export const CODE = '/code';
export const TEMP = '/tmp';
export const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];
