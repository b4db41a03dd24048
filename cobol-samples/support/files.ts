import type { Io } from 'cobol-parity';

export type File = ReturnType<Io['file']>;

export const FILE_STATUS = { ok: '00', end: '10', duplicateKey: '22', notFound: '23' } as const;

/** Reads an open file to its end or its first error. `status` tells which it was. */
export function readAll(file: File): { records: string[]; status: string } {
  const records: string[] = [];
  for (;;) {
    const { status, record } = file.read();
    if (status !== FILE_STATUS.ok) return { records, status };
    records.push(record);
  }
}
