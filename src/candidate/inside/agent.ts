// The worker that starts a real process for each case. Arguments: the setup file and the temp folder.
import { execFileSync } from 'node:child_process';
import { lstatSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Case } from '../../key/case.ts';
import type { Outcome } from '../../key/outcome.ts';
import { findExecutable, isExecutable } from '../../sandbox/find-executable.ts';
import { NODE_FLAGS } from '../protocol.ts';
import { readSetup, requests, send } from './channel.ts';
import { seedOf } from './determinism.ts';
import { findFaketime, frozenClock } from './faketime.ts';
import { runInNewEmulator } from './run-emulator.ts';
import { runProcess } from './run-process.ts';
import { watchProcesses } from './strays.ts';
import { openWorkspace } from './workspace.ts';

const [setupPath = '', temp = ''] = process.argv.slice(2);
const setup = readSetup(setupPath);
const { program } = setup;
const fifos = [join(temp, 'stdout'), join(temp, 'stderr')];
execFileSync('mkfifo', fifos);
const workspace = openWorkspace(temp, setup);
const endStrays = setup.confined ? watchProcesses() : async () => true;
const faketime = program.kind === 'command' ? findFaketime() : undefined;
void serve();

async function serve(): Promise<void> {
  const problem = missingTool();
  if (problem) return send({ ready: false, problem });
  rehearse();
  send({ ready: true });
  for (const { id, input } of requests()) {
    let alone = true;
    const outcome = await runCase(input, async () => {
      alone = await endStrays();
    });
    const clean =
      alone && workspace.sweep() && fifos.every((path) => lstatSync(path, { throwIfNoEntry: false })?.isFIFO());
    send(clean ? { id, outcome } : { id, outcome, spent: true });
    if (!clean) return;
  }
}

async function runCase(input: Case, afterExit: () => Promise<void>): Promise<Outcome> {
  const sibling = (name: string): string => join(dirname(setupPath), `${name}.cjs`);
  if (program.kind === 'module') {
    const outcome = runInNewEmulator([sibling('emulator'), setupPath, temp], input);
    await afterExit();
    return outcome;
  }
  const { args, env } = workspace.invocation(input);
  const collect = workspace.prepare(input);
  const command =
    program.kind === 'command'
      ? program.argv
      : [process.execPath, ...NODE_FLAGS, sibling('launcher'), setupPath, input.clock, seedOf(input), ...program.args];
  const clock = faketime === undefined ? {} : frozenClock(faketime, input.clock);
  const invocation = { argv: [...command, ...args], env: { ...env, ...program.env, ...clock }, collect };
  return runProcess(invocation, workspace, afterExit);
}

/** A file name that cannot be delivered must stop the start, or it would pass for the candidate's crash. */
function rehearse(): void {
  const files = Object.fromEntries(setup.wiring.files.map(({ name }) => [name, []]));
  workspace.prepare({ stdin: '', args: [], env: {}, clock: '', files, calls: [], faults: [] });
  workspace.sweep();
}

function missingTool(): string | undefined {
  if (program.kind !== 'command') return undefined;
  const [file = ''] = program.argv;
  if (file.includes('/') ? !isExecutable(file) : !findExecutable(file)) return `${file} cannot be run in the sandbox.`;
  if (faketime) return undefined;
  return "libfaketime is needed to set a command's clock. On Debian or Ubuntu: apt-get install libfaketime.";
}
