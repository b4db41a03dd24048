import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { format } from 'node:util';

type Write = (text: string) => void;

/** A console for one case. Node's own takes long to build, so that waits until a rarer method is asked for. */
export function createConsole(toStdout: Write, toStderr: Write): Console {
  let full: Console | undefined;
  const printer =
    (method: 'log' | 'error', write: Write) =>
    (...values: unknown[]): void => {
      if (full) full[method](...values);
      else write(`${format(...values)}\n`);
    };
  const [log, error] = [printer('log', toStdout), printer('error', toStderr)];
  const rarer = new Proxy(Console.prototype, {
    get(_, name) {
      full ??= new Console({ stdout: streamTo(toStdout), stderr: streamTo(toStderr), ignoreErrors: false });
      return Reflect.get(full, name);
    },
  });
  return Object.setPrototypeOf({ log, info: log, debug: log, error, warn: error, Console }, rarer);
}

function streamTo(write: Write): Writable {
  return new Writable({
    decodeStrings: false,
    write(text, _, done) {
      write(text);
      done();
    },
  });
}
