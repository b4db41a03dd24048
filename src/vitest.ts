import { beforeAll, describe, expect, test } from 'vitest';
import { replay, verifyEquivalence } from './index.ts';
import { formatResult } from './report/text.ts';
import type { ReplayOptions, VerifyOptions } from './verify/options.ts';
import type { Result } from './verify/result.ts';

/** Without `original` the key is replayed alone. With it, a stale or missing key is recorded, and fresh cases follow. */
export type ParitySuiteOptions = ReplayOptions | VerifyOptions;

/** A first run may have to build an image. */
const TIME_LIMIT_MS = 3_600_000;

/** Declares a vitest suite that holds a candidate to an answer key. */
export function paritySuite(name: string, options: ParitySuiteOptions): void {
  describe(name, () => {
    let result: Result;
    beforeAll(async () => {
      result = await ('original' in options ? verifyEquivalence(options) : replay(options));
    }, TIME_LIMIT_MS);
    const failure = (): string => `\n${formatResult(result)}\n`;

    test('builds, and passes the gate', () => {
      expect(result.verdict, failure()).not.toBe('rejected');
    });

    // A comparison ends at its first difference, so the other cases then say nothing.
    const groups = {
      visible: 'the visible cases',
      'held-out': 'the held-out cases',
      ...('original' in options && { fresh: 'fresh cases' }),
    };
    for (const [group, title] of Object.entries(groups)) {
      test(`matches the original on ${title}`, ({ skip }) => {
        const { verdict, counterexample } = result;
        expect(counterexample?.foundIn, failure()).not.toBe(group);
        skip(verdict === 'rejected' || counterexample !== undefined);
      });
    }

    test('is equivalent, on enough evidence', () => {
      expect(result.verdict, result.summary.join(' ')).toBe('equivalent');
    });
  });
}
