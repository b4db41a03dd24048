import type { Bytes } from '../data/bytes.ts';
import type { FileFault } from '../data/file-fault.ts';
import type { FileFormat } from '../data/file-format.ts';
import { checkedBytes, checkedInteger } from './checks.ts';
import { withFaults } from './faulty-file.ts';
import type { CobolFile, Io, Printable } from './io.ts';
import { MemoryFile } from './memory-file.ts';

export interface SessionInput {
  stdin: Bytes;
  args: readonly Bytes[];
  env: Readonly<Record<string, Bytes>>;
  now(): Date;
  formats: readonly FileFormat[];
  images: ReadonlyMap<string, Bytes>;
  faults: readonly FileFault[];
  /** The most bytes that the run may write, to its streams and files together. */
  budget: number;
}

export type Ending = { returnCode: number; abend?: string } | 'flood';

/** One run of a translation, in memory. */
export interface Session {
  readonly io: Io;
  readonly output: { stdout: Bytes; stderr: Bytes };
  /** Set once the run is over. From then on every use of `io` throws, so catching the throw changes nothing. */
  ending: Ending | undefined;
  /** Closes the files, and gives the image of each that exists. */
  closeFiles(): Map<string, Bytes>;
}

export function openSession(input: SessionInput): Session {
  const files = new Map<string, { file: MemoryFile; view: CobolFile }>();
  let [offset, spent] = [0, 0];

  const checkRunning = (): void => {
    if (session.ending) throw new Error('The run has ended, and io can no longer be used.');
  };
  const end = (ending: Ending): never => {
    session.ending ??= ending;
    throw new Error('The run has ended.');
  };
  const spend = (bytes: number): void => {
    spent += bytes;
    if (spent > input.budget) end('flood');
  };
  const print = (stream: 'stdout' | 'stderr', parts: Printable[], lineEnd: string): void => {
    checkRunning();
    const text = checkedBytes(parts.map(String).join(''), 'Displayed text') + lineEnd;
    spend(text.length);
    session.output[stream] += text;
  };
  const openFile = (name: string): CobolFile => {
    const format = input.formats.find((known) => known.name === name);
    const names = input.formats.map((known) => known.name).join(', ') || 'none';
    if (!format) throw new RangeError(`The program has no file ${name}. Its files are: ${names}.`);
    const file = new MemoryFile(format, input.images.get(name), spend);
    const faults = input.faults.filter((fault) => fault.file === name);
    const view = withFaults(file, faults, checkRunning);
    files.set(name, { file, view });
    return view;
  };

  const session: Session = {
    ending: undefined,
    output: { stdout: '', stderr: '' },
    io: {
      accept() {
        checkRunning();
        if (offset >= input.stdin.length) return undefined;
        const lineEnd = input.stdin.indexOf('\n', offset);
        const line = input.stdin.slice(offset, lineEnd < 0 ? undefined : lineEnd);
        offset += line.length + 1;
        return line;
      },
      display: (...parts) => print('stdout', parts, '\n'),
      displayNoAdvancing: (...parts) => print('stdout', parts, ''),
      displayError: (...parts) => print('stderr', parts, '\n'),
      args: [...input.args],
      env: { ...input.env },
      now: input.now,
      linkage: [],
      file: (name) => files.get(name)?.view ?? openFile(name),
      abend: (code) => end({ returnCode: 0, abend: abendCode(code) }),
      stopRun: (code = 0) => end({ returnCode: checkedInteger(code, 'The return code') }),
    },
    closeFiles() {
      const images = new Map(input.images);
      for (const [name, { file }] of files) {
        file.close();
        const image = file.image();
        if (image !== undefined) images.set(name, image);
      }
      return images;
    },
  };
  return session;
}

function abendCode(code: number | string): string {
  return typeof code === 'string' ? code : `U${String(checkedInteger(code, 'The abend code')).padStart(4, '0')}`;
}
