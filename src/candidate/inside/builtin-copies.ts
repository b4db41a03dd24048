import { createRequire } from 'node:module';

const load = createRequire('/');

/** `require` for one case. `own` makes the modules that belong to the case, such as its `process`. */
export function createCaseRequire(own: Record<string, () => unknown>): (request: string) => unknown {
  const loaded = new Map<string, unknown>();
  return (request) => {
    const name = request.replace(/^node:/, '');
    if (!loaded.has(name)) loaded.set(name, Object.hasOwn(own, name) ? own[name]?.() : ownCopy(name));
    return loaded.get(name);
  };
}

/** One of Node's modules, behind an object that takes whatever the candidate assigns to it. */
export function ownCopy(name: string): unknown {
  const real = load(`node:${name}`);
  return typeof real === 'function' ? real : Object.create(real);
}
