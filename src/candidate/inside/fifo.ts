import { constants, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import type { Bytes } from '../../data/bytes.ts';

export interface Capture {
  /** The end to give to the process. The caller closes it. */
  readonly writer: number;
  /** All that was written so far. It never waits, since a stray process may hold the FIFO open. */
  finish(): Bytes;
}

/** Collects what is written to a FIFO. Unlike Node's own pipes, which are sockets, it can be opened as /dev/stdout. */
export function capture(path: string, onData: (size: number) => void): Capture {
  const reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  const chunks: Buffer[] = [];
  const stream = new Socket({ fd: reader, readable: true, writable: false });
  stream.on('data', (chunk) => {
    chunks.push(chunk);
    onData(chunk.length);
  });
  return {
    writer,
    finish() {
      if (!stream.destroyed) chunks.push(readWaiting(reader));
      stream.destroy();
      return Buffer.concat(chunks).toString('latin1');
    },
  };
}

/** The most that Linux lets a process enlarge a pipe to. */
const waiting = Buffer.allocUnsafeSlow(2 ** 20);

function readWaiting(fd: number): Buffer {
  try {
    return waiting.subarray(0, readSync(fd, waiting));
  } catch {
    // It is empty, and something still holds it open.
    return Buffer.alloc(0);
  }
}
