import { readFileSync, readSync, writeFileSync } from 'node:fs';
import { type Coverage, type Greeting, REPLIES, REQUESTS, type Reply, type Request, type Setup } from '../protocol.ts';

/** The requests, read synchronously: a pending read would hide the moment when a script has nothing left to do. */
export function* requests(): Generator<Request[number], undefined> {
  const buffer = Buffer.allocUnsafeSlow(2 ** 16);
  let pending: Buffer[] = [];
  for (let size = readSync(REQUESTS, buffer); size > 0; size = readSync(REQUESTS, buffer)) {
    let chunk = buffer.subarray(0, size);
    for (let end = chunk.indexOf('\n'); end >= 0; end = chunk.indexOf('\n')) {
      yield* JSON.parse(Buffer.concat([...pending, chunk.subarray(0, end)]).toString()) as Request;
      pending = [];
      chunk = chunk.subarray(end + 1);
    }
    pending.push(Buffer.from(chunk));
  }
}

export function send(message: Greeting | Reply | Coverage): void {
  writeFileSync(REPLIES, `${JSON.stringify(message)}\n`);
}

export function readSetup(path: string): Setup {
  return JSON.parse(readFileSync(path, 'utf8'));
}
