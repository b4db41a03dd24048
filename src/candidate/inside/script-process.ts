import { EventEmitter } from 'node:events';
import { Readable, Writable } from 'node:stream';
import type { Delivery } from './delivery.ts';

export interface ProcessOptions {
  argv: string[];
  env: Record<string, string>;
  write(fd: 1 | 2, data: Buffer): void;
  delivery: Delivery;
  exit(): never;
}

export type ScriptProcess = EventEmitter & {
  exitCode: number | string | undefined;
  stdout: Writable;
  stderr: Writable;
};

const { platform, arch, version, versions, release, pid, execPath } = process;
const { cwd, nextTick, hrtime, uptime, memoryUsage, cpuUsage } = process;
const SHARED = { platform, arch, version, versions, release, pid, execPath };
const METHODS = { cwd, nextTick, hrtime, uptime, memoryUsage, cpuUsage, emitWarning() {} };
const CHUNK = 2 ** 16;

/** The `process` that a script sees during one case. Its streams are made when they are first used. */
export function createScriptProcess({ argv, env, write, delivery, exit }: ProcessOptions): ScriptProcess {
  const streams: { stdin?: Readable; stdout?: Writable; stderr?: Writable } = {};
  let exitCode: ScriptProcess['exitCode'];
  const own = {
    ...SHARED,
    ...METHODS,
    argv,
    execArgv: [],
    env,
    chdir(folder: string): void {
      delivery.moveToDisk();
      process.chdir(folder);
    },
    exit(code?: number | string): never {
      if (code !== undefined) own.exitCode = code;
      return exit();
    },
    get exitCode() {
      return exitCode;
    },
    set exitCode(code) {
      const valid = code == null || (['number', 'string'].includes(typeof code) && Number.isInteger(Number(code)));
      if (!valid) throw new TypeError(`The "code" argument must be a whole number. Received ${String(code)}`);
      exitCode = code;
    },
    get stdin() {
      streams.stdin ??= input(delivery);
      return streams.stdin;
    },
    get stdout() {
      streams.stdout ??= output(1, write);
      return streams.stdout;
    },
    get stderr() {
      streams.stderr ??= output(2, write);
      return streams.stderr;
    },
  };
  Object.setPrototypeOf(own, EventEmitter.prototype);
  Reflect.apply(EventEmitter, own, []);
  return own as unknown as ScriptProcess;
}

/** As with a real file, each chunk arrives in a later turn of the event loop. */
function input(delivery: Delivery): Readable {
  const stream = new Readable({
    highWaterMark: CHUNK,
    read() {
      setImmediate(() => {
        const bytes = delivery.read(CHUNK);
        this.push(bytes.length > 0 ? bytes : null);
      });
    },
  });
  return Object.assign(stream, { fd: 0 });
}

function output(fd: 1 | 2, write: ProcessOptions['write']): Writable {
  const stream = new Writable({
    write(chunk, _, done) {
      write(fd, chunk);
      done();
    },
  });
  // Node's own pipe() knows not to end the real standard streams, but does not know these.
  const end = (...args: unknown[]): Writable => {
    const done = args.find((arg) => typeof arg === 'function') as (() => void) | undefined;
    if (args[0] != null && args[0] !== done) stream.write(args[0], (args[1] === done ? 'utf8' : args[1]) as 'utf8');
    nextTick(() => {
      stream.emit('finish');
      done?.();
    });
    return stream;
  };
  return Object.assign(stream, { fd, end });
}
