import { splitAll } from './cursor.ts';
import type { Arm, Program, Statement } from './model.ts';
import { type Operand, operandsOf, wholeItem } from './operands.ts';
import { is, type Token } from './tokens.ts';

/** One simple condition. A side has several operands when it is an arithmetic expression. */
export interface Test {
  left: Operand[];
  right: Operand[];
  kind: 'equal' | 'unequal' | 'order' | 'class';
}

const RELATIONS = ['=', '<', '>', '<=', '>=', '<>', 'EQUAL', 'EQUALS', 'GREATER', 'LESS'];
const CLASSES = ['NUMERIC', 'ALPHABETIC', 'ALPHABETIC-UPPER', 'ALPHABETIC-LOWER'];
const ZERO: Operand = { kind: 'literal', literal: { bytes: '0', repeats: true, number: { units: 0n, scale: 0 } } };

/** The simple conditions that decide whether an arm runs. For a PERFORM, pass no arm. */
export function testsOf(statement: Statement, arm?: Arm): Test[] {
  const { verb, head, program } = statement;
  if (verb === 'IF') return arm?.label === 'THEN' ? simpleTests(head, program) : [];
  if (verb === 'SEARCH') return arm?.tests.flatMap((tokens) => simpleTests(tokens, program)) ?? [];
  if (verb === 'PERFORM' && !arm) {
    const conditions = splitAll(head, 'UNTIL').slice(1);
    return conditions.flatMap((tokens) => simpleTests(splitAll(tokens, 'AFTER')[0] ?? [], program));
  }
  if (verb !== 'EVALUATE' || !arm) return [];
  const subjects = splitAll(head, 'ALSO');
  return arm.tests.flatMap((when) =>
    splitAll(when, 'ALSO').flatMap((object, index) => {
      const subject = subjects[index] ?? [];
      if (is(subject[0], 'TRUE', 'FALSE')) return simpleTests(object, program);
      if (is(object[0], 'TRUE', 'FALSE')) return simpleTests(subject, program);
      const left = operandsOf(subject, program);
      return splitAll(object, 'THRU', 'THROUGH').flatMap((end) => simpleTests(end, program, left));
    }),
  );
}

/** `subject` is what an abbreviated condition, such as the `2` of `A = 1 OR 2`, is compared with. */
function simpleTests(tokens: readonly Token[], program: Program, subject: Operand[] = []): Test[] {
  let left = subject;
  let kind: Test['kind'] = 'equal';
  const joined = tokens.filter((token, at) => !(is(token, 'OR') && is(tokens[at + 1], 'EQUAL')));
  return splitAll(joined, 'AND', 'OR').flatMap((piece): Test[] => {
    const negated = piece.some((token) => is(token, 'NOT', '<>'));
    const at = piece.findIndex((token) => is(token, ...RELATIONS, ...CLASSES, 'POSITIVE', 'NEGATIVE'));
    const before = operandsOf(at < 0 ? piece : piece.slice(0, at), program);
    const [first] = before;
    if (first?.kind === 'condition') {
      const { parent, values } = first.condition;
      const right = (literal: (typeof values)[number]): Operand[] => [{ kind: 'literal', literal }];
      return values.map((value) => ({
        left: [wholeItem(parent)],
        right: right(value),
        kind: negated ? 'unequal' : 'equal',
      }));
    }
    if (at < 0) {
      const isSignTest = before.length > 1 && /^ZERO/.test(piece.findLast((token) => !is(token, ')'))?.value ?? '');
      return [isSignTest ? { left: before.slice(0, -1), right: [ZERO], kind: 'order' } : { left, right: before, kind }];
    }
    if (before.length > 0) left = before;
    if (is(piece[at], ...CLASSES)) return [{ left, right: [], kind: 'class' }];
    if (is(piece[at], 'POSITIVE', 'NEGATIVE')) return [{ left, right: [ZERO], kind: 'order' }];
    kind = is(piece[at], '=', '<>', 'EQUAL', 'EQUALS') ? (negated ? 'unequal' : 'equal') : 'order';
    return [{ left, right: operandsOf(piece.slice(at + 1), program), kind }];
  });
}
