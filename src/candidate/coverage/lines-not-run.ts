import type { Case } from '../../key/case.ts';
import type { SourceLine } from '../candidate.ts';
import type { PoolOptions } from '../pool.ts';
import type { Traced } from '../prepare/plan.ts';
import { measureCoverage } from './measure.ts';

export interface CoverageOptions extends PoolOptions {
  traced: Traced;
  /** The milliseconds that all the cases together may take. */
  timeout: number;
  signal: AbortSignal;
}

/** The lines that none of the cases ran. This is only advice, so whatever goes wrong gives none. */
export async function linesNotRun(cases: readonly Case[], options: CoverageOptions): Promise<SourceLine[]> {
  const { traced, timeout } = options;
  try {
    options.signal.throwIfAborted();
    const sandbox = await options.open(options.signal);
    const timer = setTimeout(() => sandbox.close().catch(() => {}), timeout);
    try {
      const [ran, { uncoveredLines }] = await Promise.all([
        measureCoverage(sandbox, options.command(sandbox), cases, traced.code.length),
        import('./source-lines.ts'),
      ]);
      return await uncoveredLines(traced, ran);
    } finally {
      clearTimeout(timer);
      await sandbox.close();
    }
  } catch {
    return [];
  }
}
