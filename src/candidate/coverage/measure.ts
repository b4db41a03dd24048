import type { Case } from '../../key/case.ts';
import type { Sandbox } from '../../sandbox/sandbox.ts';
import type { Coverage, Request } from '../protocol.ts';

/** Room for the greeting, and the JSON around the marks. */
const SLACK = 1000;

/**
 * Runs cases in a worker of their own, and gives its marks for a bundle of `size` characters. Throws if the worker
 * dies or says anything else, since the candidate can write to its descriptors. Closing the sandbox ends the wait.
 */
export async function measureCoverage(
  sandbox: Sandbox,
  command: readonly string[],
  cases: readonly Case[],
  size: number,
): Promise<string> {
  const { stdin, stdout } = sandbox.spawn(command);
  const request: Request = cases.map((input, id) => ({ id, input }));
  stdin.end(`${JSON.stringify(request)}\n`);
  let text = '';
  for await (const chunk of stdout.setEncoding('utf8')) {
    text += chunk;
    if (text.length > size + SLACK || text.split('\n').length > 2) break;
  }
  const { ran }: Coverage = JSON.parse(text.split('\n')[1] ?? '');
  if (typeof ran !== 'string' || ran.length !== size) throw new Error('The coverage does not fit the bundle.');
  return ran;
}
