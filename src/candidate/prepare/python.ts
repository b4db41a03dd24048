import { buildConfined } from './build-confined.ts';
import { prepareCommand } from './command.ts';
import type { Context, Plan } from './plan.ts';

const CHECK_SYNTAX = `
import sys
try:
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
except (SyntaxError, ValueError) as error:
    sys.exit(f"{sys.argv[1]}:{getattr(error, 'lineno', 1) or 1}: error: {getattr(error, 'msg', error)}")
`;

/** Stages a Python script. One that does not parse is rejected, where it would otherwise differ on every case. */
export async function preparePython(file: string, context: Context): Promise<Plan> {
  const plan = await prepareCommand(['python3', file], context);
  const [python = '', staged = ''] = plan.program.kind === 'command' ? plan.program.argv : [];
  await buildConfined([python, '-I', '-S', '-c', CHECK_SYNTAX, staged], plan.toolchains, context);
  return { ...plan, kind: 'script' };
}
