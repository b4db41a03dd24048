import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { Script } from 'node:vm';
import type { Bundle } from '../protocol.ts';

/** What a bundle evaluates to. It returns a promise if its source is an ES module. */
export type BundleFunction = (
  require: (name: string) => unknown,
  module: { exports: unknown },
  exports: unknown,
  filename?: string,
  dirname?: string,
) => Promise<void> | undefined;

export function compileBundle({ path }: Bundle): Script {
  return new Script(readFileSync(path, 'utf8'), { filename: path });
}

let sourceMap: SourceMap | undefined;

/** What was thrown, after the line of the candidate's own source that it came from. */
export function describeThrow({ path }: Bundle, thrown: unknown): string {
  try {
    const text = String(thrown).slice(0, 500);
    const frames = String((thrown as Error | undefined)?.stack).split(`${path}:`);
    sourceMap ??= new SourceMap(JSON.parse(readFileSync(`${path}.map`, 'utf8')));
    const places = frames.slice(1).flatMap((frame) => {
      const [line = 1, column = 1] = frame.split(':', 2).map((part) => Number.parseInt(part, 10));
      const entry = sourceMap?.findEntry(line - 1, column - 1);
      return entry && 'originalSource' in entry ? `${entry.originalSource}:${entry.originalLine + 1}` : [];
    });
    const place = places.find((file) => !file.includes('node_modules/')) ?? places[0];
    return place ? `${place}: ${text}` : text;
  } catch {
    return 'It threw a value that cannot be shown.';
  }
}
