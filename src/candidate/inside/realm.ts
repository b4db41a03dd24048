import vm from 'node:vm';
import type { Case } from '../../key/case.ts';
import { makeDeterministic, seedOf } from './determinism.ts';

export interface Realm {
  readonly global: typeof globalThis;
  run<T>(script: vm.Script): T;
  /** Cancels every timer, and ignores those that are set later. */
  stopTimers(): void;
}

/** A case under way. The worker calls `finish` when the event loop has nothing left to do. */
export interface Run<Result> {
  uncaught(error: unknown, event?: 'unhandledRejection'): void;
  usedDisk(): boolean;
  /** Undefined if the candidate was given more to do. */
  finish(): Result | undefined;
}

const SHARED = { Buffer, TextEncoder, TextDecoder, URL, URLSearchParams, structuredClone, queueMicrotask, atob, btoa };

/** Errors and bytes that Node makes belong to the worker's realm, and must still pass the candidate's `instanceof`. */
const ACROSS_REALMS = ['Error', 'TypeError', 'RangeError', 'Array', 'Uint8Array', 'Promise'] as const;
const ordinaryInstance = Function.prototype[Symbol.hasInstance];

/** New globals for one case. */
export function createRealm(input: Case): Realm {
  // Where Node offers it, a context without interceptors is quicker to make and to read globals from.
  const plain = vm.constants?.DONT_CONTEXTIFY;
  const context = vm.createContext(plain ?? {});
  const global = (plain ? context : vm.runInContext('globalThis', context)) as typeof globalThis;
  const { stopTimers, ...timers } = createTimers();
  Object.assign(global, SHARED, timers, { global });
  for (const name of ACROSS_REALMS) {
    const own = global[name];
    Object.defineProperty(own, Symbol.hasInstance, {
      value(this: unknown, value: unknown): boolean {
        return ordinaryInstance.call(this, value) || (this === own && value instanceof globalThis[name]);
      },
    });
  }
  makeDeterministic(global, input.clock, () => seedOf(input));
  return { global, run: (script) => script.runInContext(context), stopTimers };
}

function createTimers() {
  const cancels: (() => void)[] = [];
  let stopped = false;
  const tracked =
    <Args extends unknown[], Timer>(set: (...args: Args) => Timer, clear: (timer: Timer) => void) =>
    (...args: Args): Timer => {
      const timer = set(...args);
      if (stopped) clear(timer);
      else cancels.push(() => clear(timer));
      return timer;
    };
  return {
    setTimeout: tracked(setTimeout, clearTimeout),
    setInterval: tracked(setInterval, clearInterval),
    setImmediate: tracked(setImmediate, clearImmediate),
    clearTimeout,
    clearInterval,
    clearImmediate,
    stopTimers(): void {
      stopped = true;
      for (const cancel of cancels.splice(0)) cancel();
    },
  };
}
