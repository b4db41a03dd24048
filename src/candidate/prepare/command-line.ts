import { ParityError } from '../../errors.ts';

const PIECE = /(\s+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|([|&;<>`$()'"\\])|([^\s|&;<>`$()'"\\]+)/gs;

/** Splits a command as a shell would, with quotes and backslashes. Nothing is expanded, and no shell ever sees it. */
export function splitCommandLine(command: string): string[] {
  const words: string[] = [];
  let inWord = false;
  for (const [, blank, single, double, escaped, special, plain] of command.matchAll(PIECE)) {
    if (special) {
      const problem = `'"\\`.includes(special) ? `an unmatched ${special}` : `${special}, which needs a shell`;
      throw new ParityError('usage', `The command holds ${problem}. Quote it, or run a script: sh run.sh`);
    }
    const text = single ?? double?.replace(/\\(["\\$`])/g, '$1') ?? escaped ?? plain;
    if (text !== undefined) words.push((inWord ? words.pop() : '') + text);
    inWord = !blank;
  }
  if (words.length === 0) throw new ParityError('usage', 'The command is empty.');
  return words;
}
