import type { FileFault, FileOperation } from '../data/file-fault.ts';
import type { CobolFile, FileStatus } from './io.ts';
import { nothingRead } from './store.ts';

/** The file as a translation sees it: with its injected statuses, and with `check` called before each operation. */
export function withFaults(file: CobolFile, faults: readonly FileFault[], check: () => void): CobolFile {
  const counts: Partial<Record<FileOperation, number>> = {};
  const injected = (operation: FileOperation): FileStatus | undefined => {
    check();
    const count = (counts[operation] ?? 0) + 1;
    counts[operation] = count;
    return faults.find((fault) => fault.operation === operation && fault.count === count)?.status;
  };
  const failedRead = () => {
    const status = injected('read');
    return status === undefined ? undefined : nothingRead(status);
  };
  let writeFault: FileStatus | undefined;
  return {
    open: (mode, options) => injected('open') ?? file.open(mode, options),
    close: (options) => injected('close') ?? file.close(options),
    get linageCounter() {
      return file.linageCounter;
    },
    get endOfPage() {
      return writeFault === undefined && file.endOfPage;
    },
    read: (at) => failedRead() ?? file.read(at),
    readPrevious: () => failedRead() ?? file.readPrevious(),
    start: (relation, at) => injected('start') ?? file.start(relation, at),
    write(record, options) {
      writeFault = injected('write');
      return writeFault ?? file.write(record, options);
    },
    rewrite: (record, at) => injected('rewrite') ?? file.rewrite(record, at),
    delete: (at) => injected('delete') ?? file.delete(at),
  };
}
