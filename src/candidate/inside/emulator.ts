// The worker that runs Node candidates, each case in a new realm. Arguments: the setup file, the temp folder, a flag.
import { mkdirSync } from 'node:fs';
import type { Outcome } from '../../key/outcome.ts';
import { COVERAGE_FLAG } from '../protocol.ts';
import { readSetup, requests, send } from './channel.ts';
import { watchCoverage } from './coverage.ts';
import { closeAll, watchDescriptors } from './descriptors.ts';
import { compileBundle } from './load-bundle.ts';
import type { Run } from './realm.ts';
import { runModule } from './run-module.ts';
import { runScript } from './run-script.ts';
import { openWorkspace } from './workspace.ts';

const [setupPath = '', temp = '', flag] = process.argv.slice(2);
const setup = readSetup(setupPath);
const { program, wiring } = setup;
if (program.kind === 'command') throw new Error('A command cannot be emulated.');
const { bundle } = program;

process.env.TZ = 'UTC';
const takeCoverage = flag === COVERAGE_FLAG ? watchCoverage(bundle) : undefined;
const script = compileBundle(bundle);
const workspace = openWorkspace(temp, setup);
const leftOpen = watchDescriptors();
const incoming = requests();
let current: { id: number; run: Run<Outcome> } | undefined;

process.on('uncaughtException', (error) => (current ? current.run.uncaught(error) : die(error)));
process.on('unhandledRejection', (error) => current?.run.uncaught(error, 'unhandledRejection'));
// An empty event loop is how Node itself knows that a program is over.
process.on('beforeExit', () => {
  try {
    if (current) finishCase(current.id, current.run);
    setImmediate(current ? () => {} : startCase);
  } catch (error) {
    die(error);
  }
});
if (program.kind === 'script') cleanUp();
send({ ready: true });

function startCase(): void {
  const { id, input } = incoming.next().value ?? end();
  const isModule = program.kind === 'module';
  current = {
    id,
    run: isModule ? runModule(script, bundle, wiring, input) : runScript(script, bundle, workspace, input),
  };
}

function finishCase(id: number, run: Run<Outcome>): void {
  const outcome = run.finish();
  if (!outcome) return;
  current = undefined;
  const spent = run.usedDisk() && !cleanUp();
  if (!takeCoverage) send(spent ? { id, outcome, spent } : { id, outcome });
  if (spent) process.exit(0);
}

function cleanUp(): boolean {
  const descriptors = leftOpen();
  // A forgotten FileHandle closes its number when it is collected, by which time another case may own that.
  if (descriptors.length > 0 && bundle.usesHandles) return false;
  closeAll(descriptors);
  return pinWorkingFolder() && workspace.sweep();
}

/** Node remembers its working folder, so `path.resolve` is right even for a case that never makes that folder. */
function pinWorkingFolder(): boolean {
  try {
    mkdirSync(workspace.folder, { recursive: true });
    process.chdir(workspace.folder);
    return process.cwd() === workspace.folder;
  } catch {
    return false;
  }
}

function end(): never {
  if (takeCoverage) send(takeCoverage());
  process.exit(0);
}

function die(error: unknown): never {
  console.error(error);
  process.exit(1);
}
