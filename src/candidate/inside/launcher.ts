// Runs a Node script as the main program of a real process. Arguments: the setup file, the clock, the seed, its own.

import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { UNSETTLED_AWAIT } from '../protocol.ts';
import { readSetup } from './channel.ts';
import { makeDeterministic } from './determinism.ts';
import { type BundleFunction, compileBundle, describeThrow } from './load-bundle.ts';

const [setupPath = '', clock = '', seed = ''] = process.argv.slice(2);
const { program } = readSetup(setupPath);
if (program.kind !== 'script') throw new Error('Only a Node script can be launched.');
const { bundle } = program;

process.argv.splice(1, 4, bundle.entry);
makeDeterministic(globalThis, clock, () => seed);
process.on('uncaughtExceptionMonitor', (error) => {
  if (process.listenerCount('uncaughtException') === 0) process.stderr.write(`${describeThrow(bundle, error)}\n`);
});

const main = { exports: {}, id: '.', filename: bundle.entry, parent: null };
const load = Object.assign(createRequire(bundle.entry), { main });
const run: BundleFunction = compileBundle(bundle).runInThisContext();
const loading = run(load, main, main.exports, bundle.entry, dirname(bundle.entry));
if (loading) {
  let [settled, drained] = [false, false];
  process.once('beforeExit', () => {
    drained = true;
  });
  process.once('exit', () => {
    if (drained && !settled) process.exitCode ??= UNSETTLED_AWAIT;
  });
  loading
    .catch((error: unknown) =>
      // A failed ES module is an uncaught exception, not an unhandled rejection.
      process.nextTick(() => {
        throw error;
      }),
    )
    .then(() => {
      settled = true;
    });
}
