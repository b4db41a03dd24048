import { dirname } from 'node:path';
import type { Script } from 'node:vm';
import type { Case } from '../../key/case.ts';
import type { Outcome } from '../../key/outcome.ts';
import { type Bundle, FLOOD, failedOutcome, OUTPUT_LIMIT, UNSETTLED_AWAIT } from '../protocol.ts';
import { createCaseRequire } from './builtin-copies.ts';
import { createConsole } from './console.ts';
import { Delivery } from './delivery.ts';
import { type BundleFunction, describeThrow } from './load-bundle.ts';
import { createRealm, type Run } from './realm.ts';
import { createScriptFs, createScriptFsPromises } from './script-fs.ts';
import { createScriptProcess } from './script-process.ts';
import type { Workspace } from './workspace.ts';

const SHARED = { AbortController, AbortSignal, Event, EventTarget, Blob, performance };

/** Starts a Node script on one case, with a `process` of its own. */
export function runScript(script: Script, bundle: Bundle, workspace: Workspace, input: Case): Run<Outcome> {
  const { args, env } = workspace.invocation(input);
  const delivery = new Delivery(workspace, input);
  const realm = createRealm(input);
  let outcome: Outcome | undefined;
  let [written, exiting, loaded] = [0, false, false];

  const write = (fd: 1 | 2, data: Buffer): void => {
    if (written > OUTPUT_LIMIT) unwind();
    if (outcome) return;
    delivery.write(fd, data);
    written += data.length;
    if (written > OUTPUT_LIMIT) outcome = failedOutcome(FLOOD);
  };
  // The outcome is taken at once, because the script may catch the throw that stands in for its exit, and go on.
  const exit = (): void => {
    if (!exiting) {
      exiting = true;
      own.emit('exit', Number(own.exitCode ?? 0));
    }
    outcome ??= delivery.outcome(Number(own.exitCode ?? 0) & 255);
    realm.stopTimers();
  };
  const own = createScriptProcess({
    argv: [process.execPath, bundle.entry, ...args],
    env,
    write,
    delivery,
    exit() {
      exit();
      return unwind();
    },
  });
  const uncaught = (error: unknown, event = 'uncaughtException'): void => {
    try {
      if (outcome || (!exiting && (own.emit(event, error) || own.emit('uncaughtException', error)))) return;
    } catch {
      own.exitCode = outcome ? own.exitCode : 7;
    }
    if (outcome) return;
    write(2, Buffer.from(`${describeThrow(bundle, error)}\n`));
    own.exitCode = 1;
    guarded(exit);
  };
  const guarded = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      uncaught(error);
    }
  };

  const console = createConsole(
    (text) => own.stdout.write(text),
    (text) => own.stderr.write(text),
  );
  Object.assign(realm.global, SHARED, { process: own, console });
  const module = { exports: {}, id: '.', filename: bundle.entry, parent: null };
  const modules = {
    process: () => own,
    console: () => console,
    fs: () => createScriptFs(delivery),
    'fs/promises': () => createScriptFsPromises(delivery),
  };
  const require = Object.assign(createCaseRequire(modules), { main: module });
  guarded(() => {
    const main = realm.run<BundleFunction>(script);
    const loading = main(require, module, module.exports, bundle.entry, dirname(bundle.entry));
    loaded = loading === undefined;
    loading?.then(() => true, uncaught).then(() => (loaded = true));
  });

  let warned = false;
  return {
    uncaught,
    usedDisk: () => delivery.onDisk,
    finish() {
      if (!outcome && !warned && own.listenerCount('beforeExit') > 0) {
        warned = true;
        guarded(() => own.emit('beforeExit', Number(own.exitCode ?? 0)));
        return undefined;
      }
      if (!loaded) own.exitCode ??= UNSETTLED_AWAIT;
      if (!outcome) guarded(exit);
      realm.stopTimers();
      return outcome;
    },
  };
}

function unwind(): never {
  throw new Error('The process has exited.');
}
