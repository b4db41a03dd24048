import { type Arbitrary, constantFrom, oneof } from 'fast-check';

/** A choice among arbitraries by weight. One that is missing, or weighs nothing, is left out. */
export function weighted<Value>(...options: [number, Arbitrary<Value> | undefined][]): Arbitrary<Value> {
  return oneof(...options.flatMap(([weight, arbitrary]) => (arbitrary && weight > 0 ? [{ weight, arbitrary }] : [])));
}

export function anyOf<Value>(values: readonly Value[]): Arbitrary<Value> | undefined {
  return values.length > 0 ? constantFrom(...values) : undefined;
}
