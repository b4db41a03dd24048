import { type Bytes, trimBlanks } from '../data/bytes.ts';
import type { FileFault } from '../data/file-fault.ts';
import { splitLines } from '../data/file-format.ts';
import type { ProgramInterface } from '../data/interface.ts';
import type { Case } from '../key/case.ts';
import type { Job, LineQueue } from '../original/messages.ts';

/** The clock of every case of a program that never reads it. */
export const FIXED_CLOCK = '2024-02-29T12:34:56.780Z';

/** A case in the form that the search changes: the records of each input, by its index in the interface. */
export interface Draft {
  /** An absent file has none. */
  records: readonly (readonly Bytes[] | undefined)[];
  clock: string;
  faults: FileFault[];
  /** Standard input ends after so many lines. */
  linesAllowed?: number;
}

export function withRecords(draft: Draft, input: number, records: readonly Bytes[] | undefined): Draft {
  return { ...draft, records: draft.records.with(input, records) };
}

export function toJob({ records, clock, faults, linesAllowed }: Draft, { inputs }: ProgramInterface): Job {
  const input: Case = { stdin: '', args: [], env: {}, clock, files: {}, calls: [], faults };
  const queues: LineQueue[] = [];
  for (let index = 0; index < inputs.length; index++) {
    const [source, own] = [inputs[index], records[index]];
    if (!source || !own) continue;
    if (source.kind === 'stdin')
      queues.push({ statement: source.statement, expectsEnd: source.expectsEnd, lines: own });
    else if (source.kind === 'file') input.files[source.name] = own as Bytes[];
    else if (source.kind === 'linkage') input.calls = own.map((record, call) => [...(input.calls[call] ?? []), record]);
    else if (source.kind === 'environment') for (const value of own) input.env[source.name] = trimBlanks(value);
    else input.args.push(...own.map(trimBlanks));
  }
  return { input, queues, linesAllowed };
}

/** The case that a draft turned out to be, given the statements that read its lines. */
export function toCase(draft: Draft, readers: readonly number[], program: ProgramInterface): Case {
  const { input, queues = [] } = toJob(draft, program);
  const taken = new Map<number, number>();
  for (const reader of readers) {
    const lines = queues.find(({ statement }) => statement === reader)?.lines ?? [];
    const count = taken.get(reader) ?? 0;
    taken.set(reader, count + 1);
    input.stdin += `${lines[count % lines.length]}\n`;
  }
  return input;
}

/** The draft of a case. An ACCEPT that the case never reaches has no lines. */
export function toDraft(input: Case, readers: readonly number[], { inputs }: ProgramInterface): Draft {
  const lines = splitLines(input.stdin).map(({ bytes }) => bytes);
  const records = inputs.map((source) => {
    const position = inputs.filter(({ kind }) => kind === source.kind).indexOf(source);
    if (source.kind === 'stdin') return lines.filter((_, index) => readers[index] === source.statement);
    if (source.kind === 'file') return Object.hasOwn(input.files, source.name) ? input.files[source.name] : undefined;
    if (source.kind === 'linkage') return input.calls.map((parameters) => parameters[position] ?? '');
    if (source.kind === 'environment')
      return Object.hasOwn(input.env, source.name) ? [input.env[source.name] ?? ''] : [];
    const isLast = inputs.findLast(({ kind }) => kind === source.kind) === source;
    return input.args.slice(position, isLast ? undefined : position + 1);
  });
  return { records, clock: input.clock, faults: input.faults };
}

export function sizeOf({ records, faults }: Draft): number {
  let size = faults.length * 100;
  for (const own of records) for (const record of own ?? []) size += record.length + 8;
  return size;
}
