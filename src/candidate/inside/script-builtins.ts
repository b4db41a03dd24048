import { createRequire } from 'node:module';

type Members = Record<string, unknown>;
type Method = (...args: unknown[]) => unknown;

const load = createRequire('/');
const OUTPUT_PATH = /^\/(dev\/std(out|err)|(dev|proc\/self)\/fd\/[12])$/;

/** `require` for a script in a worker. `own` holds the modules that belong to the case, such as `process`. */
export function createScriptRequire(own: Members): (request: string) => unknown {
  const loaded = new Map(Object.entries(own));
  const require = (request: string): unknown => {
    const name = request.replace(/^node:/, '');
    if (!loaded.has(name)) loaded.set(name, ownCopy(name));
    return loaded.get(name);
  };
  return require;
}

/** One of Node's modules, behind an object that takes whatever the candidate assigns to it. */
export function ownCopy(name: string): unknown {
  const real = adapted.get(name) ?? load(`node:${name}`);
  return typeof real === 'function' ? real : Object.create(real);
}

// A case's output goes to a file here, and opening that again would cut it short, as a pipe is not.
const fs: Members = load('node:fs');
const promises = appending(load('node:fs/promises'), { open: 'flags', writeFile: 'flag' });
const adapted = new Map<string, Members>([
  ['fs/promises', promises],
  [
    'fs',
    Object.defineProperty(
      appending(fs, {
        open: 'flags',
        openSync: 'flags',
        writeFile: 'flag',
        writeFileSync: 'flag',
        createWriteStream: 'options',
      }),
      'promises',
      { value: promises, enumerable: true },
    ),
  ],
]);

/** `places` says, for each function, where it takes its flags. */
function appending(real: Members, places: Record<string, 'flags' | 'flag' | 'options'>): Members {
  const copy: Members = Object.create(real);
  for (const [name, place] of Object.entries(places)) {
    copy[name] = (...args: unknown[]) => {
      if (typeof args[0] === 'string' && OUTPUT_PATH.test(args[0])) {
        const at = place === 'flag' ? 2 : 1;
        const given = args[at];
        const options = typeof given === 'string' ? { encoding: given } : Object(given);
        const flags = place === 'flags' ? 'a' : { ...options, flag: 'a', flags: 'a' };
        args.splice(at, typeof given === 'function' ? 0 : 1, flags);
      }
      return (real[name] as Method)(...args);
    };
  }
  return copy;
}
