import { EventEmitter } from 'node:events';
import { readSync } from 'node:fs';
import { Readable, Writable } from 'node:stream';

export interface ProcessOptions {
  argv: string[];
  env: Record<string, string>;
  write(fd: 1 | 2, data: string | Buffer): void;
  exit(): never;
}

export type ScriptProcess = EventEmitter & {
  exitCode: number | string | undefined;
  stdout: Writable;
  stderr: Writable;
};

const { platform, arch, version, versions, release, pid, execPath } = process;
const { cwd, chdir, nextTick, hrtime, uptime, memoryUsage, cpuUsage } = process;
const SHARED = { platform, arch, version, versions, release, pid, execPath };
const METHODS = { cwd, chdir, nextTick, hrtime, uptime, memoryUsage, cpuUsage, emitWarning() {} };
const CHUNK = 2 ** 16;

/** The `process` that a script sees during one case. Its streams are made when they are first used. */
export function createScriptProcess({ argv, env, write, exit }: ProcessOptions): ScriptProcess {
  const streams: { stdin?: Readable; stdout?: Writable; stderr?: Writable } = {};
  let exitCode: ScriptProcess['exitCode'];
  const own = {
    ...SHARED,
    ...METHODS,
    argv,
    execArgv: [],
    env,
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
      streams.stdin ??= input();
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
function input(): Readable {
  const buffer = Buffer.allocUnsafe(CHUNK);
  const stream = new Readable({
    highWaterMark: CHUNK,
    read() {
      setImmediate(() => {
        const size = readSync(0, buffer);
        this.push(size > 0 ? Buffer.from(buffer.subarray(0, size)) : null);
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
