import { closeSync, openSync, readFileSync, readSync, statSync, writeFileSync } from 'node:fs';
import type { Bytes } from '../../data/bytes.ts';
import type { Case } from '../../key/case.ts';
import type { Outcome } from '../../key/outcome.ts';
import { readEnding } from './ending.ts';
import type { Exit, Workspace } from './workspace.ts';

/**
 * One case, as an emulated script gets it. Most scripts only read stdin and write stdout, and setting up and clearing
 * real files would take a third of their time. So the streams stay in memory until the script first asks for more.
 */
export class Delivery {
  readonly #workspace: Workspace;
  readonly #input: Case;
  readonly #output: Record<1 | 2, Bytes> = { 1: '', 2: '' };
  #consumed = 0;
  #collect: ((exit: Exit) => Outcome) | undefined;

  constructor(workspace: Workspace, input: Case) {
    this.#workspace = workspace;
    this.#input = input;
  }

  get onDisk(): boolean {
    return this.#collect !== undefined;
  }

  /** Makes the working folder, and puts real files behind descriptors 0, 1 and 2, as far as the script has got. */
  moveToDisk(): void {
    if (this.#collect) return;
    const { folder, path, prepare } = this.#workspace;
    this.#collect = prepare(this.#input);
    process.chdir(folder);
    reopenStandardStreams(path('stdin'), path('stdout'), path('stderr'));
    if (this.#consumed > 0) readSync(0, Buffer.allocUnsafe(this.#consumed));
    for (const fd of [1, 2] as const) if (this.#output[fd]) writeFileSync(fd, this.#output[fd], 'latin1');
  }

  /** Up to `size` more bytes of stdin. */
  read(size = this.#input.stdin.length): Buffer {
    if (this.onDisk) {
      const buffer = Buffer.allocUnsafe(size);
      return buffer.subarray(0, readSync(0, buffer));
    }
    const bytes = this.#input.stdin.slice(this.#consumed, this.#consumed + size);
    this.#consumed += bytes.length;
    return Buffer.from(bytes, 'latin1');
  }

  /** What /dev/stdin gives: opening it again starts from the beginning. */
  readAnew(): Buffer {
    return Buffer.from(this.#input.stdin, 'latin1');
  }

  write(fd: 1 | 2, bytes: Buffer): void {
    if (this.onDisk) writeFileSync(fd, bytes);
    else this.#output[fd] += bytes.toString('latin1');
  }

  outcome(status: number): Outcome {
    const { path } = this.#workspace;
    if (this.#collect)
      return this.#collect({ status, stdout: readAll(path('stdout')), stderr: readAll(path('stderr')) });
    const { calls } = this.#input;
    const { 1: stdout, 2: stderr } = this.#output;
    return {
      stdout,
      stderr,
      files: {},
      ...readEnding({ status, stderr, result: '', linkage: calls.flat().join('') }, calls),
    };
  }
}

/** A new descriptor takes the lowest free number. */
function reopenStandardStreams(...paths: string[]): void {
  paths.forEach((path, fd) => {
    try {
      closeSync(fd);
    } catch {
      // The last case closed it.
    }
    openSync(path, fd === 0 ? 'r' : 'a');
  });
}

function readAll(path: string): Bytes {
  return statSync(path, { throwIfNoEntry: false })?.size ? readFileSync(path, 'latin1') : '';
}
