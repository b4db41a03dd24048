import type { Readable, Writable } from 'node:stream';

export type Engine = 'bubblewrap' | 'docker' | 'none';

/** Whose sandbox it is. Only `cobol` has cobc, gcc and libcob. */
export type Role = 'cobol' | 'candidate';

/** A place to run untrusted programs: no network, an empty environment, no host files, and capped resources. */
export interface Sandbox {
  readonly engine: Engine;
  /** Where the staged folder appears, read-only. Files that the host adds later appear too. */
  readonly code: string;
  /** A writable folder in memory. Processes of one sandbox may or may not share it. */
  readonly temp: string;
  /** Starts a command with only PATH set. Under Docker, every command runs in the same container. */
  spawn(command: readonly string[]): Confined;
  /** Ends every process, and waits until nothing is left. It may be called twice. */
  close(): Promise<void>;
}

export interface Confined {
  /** Writing after the process has ended is harmless. */
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Never rejects. `stderr` holds the last few kilobytes. */
  readonly ended: Promise<{ exitCode: number | undefined; signal: string | undefined; stderr: string }>;
}
