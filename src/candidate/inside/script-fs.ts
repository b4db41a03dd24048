import fs from 'node:fs';
import type { Delivery } from './delivery.ts';

type Members = Record<string, unknown>;
type Method = (...args: unknown[]) => unknown;

const OUTPUT_PATH = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/[12])$/;

/** Where each function that opens a file takes its flags: as an argument, or among the options at some argument. */
const OPENERS: Record<string, { at: number; inOptions: boolean }> = {
  open: { at: 1, inOptions: false },
  openSync: { at: 1, inOptions: false },
  createWriteStream: { at: 1, inOptions: true },
  writeFile: { at: 2, inOptions: true },
  writeFileSync: { at: 2, inOptions: true },
};

/** `fs` for one case. Reading all of stdin needs no disk; touching any other member moves the case there. */
export function createScriptFs(delivery: Delivery): Members {
  const readFileSync = (...args: Parameters<typeof fs.readFileSync>): string | Buffer => {
    const [source, options] = args;
    if (delivery.onDisk || (source !== 0 && source !== '/dev/stdin')) {
      delivery.moveToDisk();
      return fs.readFileSync(...args);
    }
    const bytes = source === 0 ? delivery.read() : delivery.readAnew();
    const encoding = typeof options === 'string' ? options : options?.encoding;
    return encoding ? bytes.toString(encoding) : bytes;
  };
  return Object.setPrototypeOf({ readFileSync }, onDisk(fs, delivery));
}

export function createScriptFsPromises(delivery: Delivery): Members {
  return Object.create(onDisk(fs.promises, delivery));
}

function onDisk(real: object, delivery: Delivery): object {
  return new Proxy(real, {
    get(_, name) {
      if (name === 'promises') return createScriptFsPromises(delivery);
      const member = Reflect.get(real, name);
      if (typeof member !== 'function') return member;
      delivery.moveToDisk();
      const opener = typeof name === 'string' && Object.hasOwn(OPENERS, name) ? OPENERS[name] : undefined;
      return opener ? appendingToOutput(member, opener) : member;
    },
  });
}

/** A case's output goes to a file here, and opening that again would cut it short, as it does not a pipe. */
function appendingToOutput(open: Method, { at, inOptions }: { at: number; inOptions: boolean }): Method {
  return (...args) => {
    if (typeof args[0] !== 'string' || !OUTPUT_PATH.test(args[0])) return open(...args);
    const given = args[at];
    const options = typeof given === 'string' ? { encoding: given } : Object(given);
    args.splice(at, typeof given === 'function' ? 0 : 1, inOptions ? { ...options, flag: 'a', flags: 'a' } : 'a');
    return open(...args);
  };
}
