import type { Result } from '../verify/result.ts';
import { formatResult } from './text.ts';

/** A verdict as a JUnit XML report with one test, which fails unless the verdict is `equivalent`. */
export function toJUnit(result: Result): string {
  const { program, verdict, summary } = result;
  const failed = verdict !== 'equivalent';
  const report = escaped(formatResult(result));
  const body = failed
    ? `<failure type="${verdict}" message="${escaped(summary.join(' '))}">${report}</failure>`
    : `<system-out>${report}</system-out>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite name="cobol-parity" tests="1" failures="${Number(failed)}" errors="0" skipped="0">`,
    `    <testcase classname="${escaped(program)}" name="behaves as the original does">${body}</testcase>`,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

function escaped(text: string): string {
  return text.replace(/[^\n -\ud7ff]/g, '?').replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
