import type { FileOperation } from './file-fault.ts';
import type { FileFormat } from './file-format.ts';
import type { Layout } from './layout.ts';

/** What a program reads and writes, as inferred from its source. */
export interface ProgramInterface {
  program: string;
  inputs: Input[];
  files: ProgramFile[];
  /** It reads the date or the time. */
  clock: boolean;
  /** It displays on standard error, which is then compared. */
  stderr: boolean;
}

export interface ProgramFile extends FileFormat {
  /** What its records mean when the program writes them. */
  layout: Layout;
  reads: boolean;
  writes: boolean;
  /** It is written with ADVANCING, so line ends and form feeds lie between its records. */
  advances: boolean;
  /** The statuses that may be injected: none, unless the program looks at this file's errors. */
  faults: { operation: FileOperation; status: string }[];
}

/** A source of records. An ACCEPT's records are its lines, and a LINKAGE parameter has one for each call. */
export type Input = { name: string; layout: Layout } & (
  | {
      kind: 'stdin';
      /** The id of the statement that reads these lines. */
      statement: number;
      /** The statement handles the end of input, so that is well formed here. */
      expectsEnd: boolean;
    }
  | { kind: 'file' | 'argument'; mayBeAbsent: boolean }
  | { kind: 'linkage' }
  | { kind: 'parm' | 'environment' }
);
