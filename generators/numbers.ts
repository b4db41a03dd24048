import { type Arbitrary, bigInt, integer, oneof, tuple } from 'fast-check';
import { largestUnits, type NumberType, rescale, type Scaled, smallestUnits } from '../src/data/field-type.ts';
import type { Hints } from '../src/data/hints.ts';
import { anyOf, weighted } from './weighted.ts';

/** The values of a numeric PICTURE, in units of its last digit. */
export function unitsOf(type: NumberType, hints?: Pick<Hints, 'numbers' | 'bounds' | 'range'>): Arbitrary<bigint> {
  const { min, max } = hints?.range ?? { min: smallestUnits(type), max: largestUnits(type) };
  const inRange = (values: bigint[]): bigint[] => [...new Set(values)].filter((units) => units >= min && units <= max);
  const whole = 10n ** BigInt(Math.max(0, type.scale));
  const edges = [0n, 1n, whole, whole / 2n, 5n, whole - 1n, whole + whole / 2n, max, max - 1n, max / 2n + 1n, min];
  const literals = (hints?.numbers ?? []).map((number: Scaled) => rescale(number, type.scale));
  const neighbours = literals.flatMap((units) => [units - 1n, units + 1n, units - whole, units + whole]);

  const widths = Array.from({ length: Math.max(1, type.digits) }, (_, index) => index + 1);
  const ofAnyWidth = oneof(...widths.map(withDigits));
  const round = tuple(integer({ min: 1, max: 200 }), integer({ min: 0, max: Math.max(0, type.digits - 1) })).map(
    ([leading, zeros]) => BigInt(leading > 100 ? (leading % 20) * 5 : leading) * 10n ** BigInt(zeros),
  );
  const small = integer({ min: 0, max: 12 }).map((count) => BigInt(count) * whole);
  const magnitudes = weighted([10, ofAnyWidth], [4, round], [2, small]);
  const signed = min < 0n ? weighted([3, magnitudes], [1, magnitudes.map((units) => -units)]) : magnitudes;
  const wrapped = (units: bigint): bigint => {
    const span = max - min + 1n;
    if (units >= min && units <= max) return units;
    return min + (((units % span) + span) % span);
  };
  const between = (low: bigint, high: bigint): Arbitrary<bigint> => bigInt({ min: low, max: high }).map(wrapped);
  const ordered = [0n, ...literals].sort((a, b) => Number(a - b));
  const [lowest = 0n, highest = 0n] = [ordered[0], ordered.at(-1)];
  const bounds = hints?.bounds;

  return weighted(
    [12, signed.map(wrapped)],
    [3, anyOf(inRange(edges.flatMap((units) => [units, -units])))],
    [8, anyOf(inRange(literals))],
    [3, anyOf(inRange(neighbours))],
    [8, highest > lowest ? between(lowest, highest) : undefined],
    [60, bounds && bounds.min <= bounds.max ? between(BigInt(bounds.min), BigInt(bounds.max)) : undefined],
    [12, bounds && anyOf(inRange([BigInt(bounds.min), BigInt(bounds.max)]))],
  );
}

function withDigits(count: number): Arbitrary<bigint> {
  if (count > 15) return bigInt({ min: 10n ** BigInt(count - 1), max: 10n ** BigInt(count) - 1n });
  return integer({ min: 10 ** (count - 1), max: 10 ** count - 1 }).map(BigInt);
}
