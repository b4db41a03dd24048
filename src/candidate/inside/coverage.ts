import type { Profiler } from 'node:inspector';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Bundle, Coverage } from '../protocol.ts';

/**
 * Starts V8's block counters, which only code compiled afterwards gets, and returns the function that reads them. They
 * add up over all realms, but cost time and hold memory for each, so an ordinary worker goes without.
 */
export function watchCoverage({ path }: Bundle): () => Coverage {
  // Loading this fails on a Node built without an inspector, which must not stop an ordinary worker.
  const { Session }: typeof import('node:inspector') = createRequire('/')('node:inspector');
  const session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
  return () => {
    let scripts: Profiler.ScriptCoverage[] = [];
    // A session with its own thread answers at once.
    session.post('Profiler.takePreciseCoverage', (_, { result }) => {
      scripts = result;
    });
    const functions = scripts.find(({ url }) => url.endsWith(basename(path)))?.functions ?? [];
    return { ran: flatten(functions.flatMap(({ ranges }) => ranges)) };
  };
}

/** Ranges nest, and the innermost decides. */
function flatten(ranges: Profiler.CoverageRange[]): string {
  ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const marks = Buffer.alloc(ranges[0]?.endOffset ?? 0);
  for (const { startOffset, endOffset, count } of ranges) marks.fill(count > 0 ? '1' : '0', startOffset, endOffset);
  return marks.toString('latin1');
}
