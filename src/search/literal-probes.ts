import type { Dice } from '../../generators/dice.ts';
import { clamped, numberIn } from '../../generators/scalars.ts';
import { type Bytes, fitted } from '../data/bytes.ts';
import { fitsType, parseDecimal, rescale } from '../data/field-type.ts';
import { type Field, nodesOf } from '../data/layout.ts';
import { encodeNumber } from '../data/number-codec.ts';
import type { Draft } from './draft.ts';
import type { Drafter } from './drafter.ts';
import type { Mutator } from './mutator.ts';
import { bytesOf, type Spot, spotsOf } from './spots.ts';

interface Probe {
  field: Field;
  bytes: Bytes;
  /** The literal's place among the candidate's. */
  index: number;
}

/** Puts a candidate's own literals into the input, to find special cases that the original does not have. */
export class LiteralProbes {
  readonly #probes: Probe[];
  readonly #drafter: Drafter;
  readonly #mutator: Mutator;
  #next = 0;

  constructor(literals: readonly string[], drafter: Drafter, mutator: Mutator, dice: Dice) {
    const fields = drafter.program.inputs
      .flatMap(({ layout }) => nodesOf(layout))
      .flatMap((node) => [node, ...(node.hints?.delimited?.pieces ?? [])])
      .filter((node) => node.kind === 'field');
    const probes = [...new Set(literals)].flatMap((literal, index) =>
      fields.flatMap((field) =>
        formsOf(literal, field).map((bytes) => ({ field, bytes, index, fill: literal.length / field.size })),
      ),
    );
    // A literal that fills a long field is likelier to be meant for it than a short one, which chance finds anyway.
    const promise = ({ field, fill }: (typeof probes)[number]): number => Math.min(1, fill) * Math.min(6, field.size);
    this.#probes = dice.sample(probes, probes.length).sort((a, b) => promise(b) - promise(a));
    this.#drafter = drafter;
    this.#mutator = mutator;
  }

  get count(): number {
    return this.#probes.length;
  }

  /** The draft with the next literal in its field. From the second pass on, also its neighbours and those beside it in the source. */
  apply(draft: Draft, dice: Dice): Draft {
    const isFirstPass = this.#next < this.#probes.length;
    const probe = this.#probes[this.#next++ % this.#probes.length] as Probe;
    const beside = isFirstPass
      ? []
      : this.#probes.filter(({ index, field }) => Math.abs(index - probe.index) <= 2 && field !== probe.field);
    const spots = spotsOf(draft, this.#drafter.program);
    const changes = [...dice.sample(beside, dice.below(3)), probe].flatMap(({ field, bytes }): [Spot, Bytes][] => {
      const own = spots.filter(({ node }) => node === field);
      const spot = own.length > 0 ? dice.pick(own) : undefined;
      if (!spot) return [];
      const scalar = isFirstPass || dice.chance(0.7) ? undefined : numberIn(field, bytes);
      const value = scalar ? scalar.encode(clamped(scalar, scalar.value + dice.pick([1n, -1n]))) : bytes;
      // A key must go on agreeing with its relatives, or the run ends before the special case.
      const { relation } = field.hints ?? {};
      const agrees = (other: Spot): boolean =>
        relation !== undefined &&
        other.node.hints?.relation === relation &&
        bytesOf(draft, other) === bytesOf(draft, spot);
      return [spot, ...spots.filter(agrees)].map((each) => [each, value]);
    });
    return this.#mutator.set(draft, changes, dice);
  }
}

/** A number may be meant as the field's value, or as its units, such as cents. */
function formsOf(literal: string, { type, size, hints }: Field): Bytes[] {
  if (type.kind === 'text') {
    const isWellFormed =
      /^[ -~]+$/.test(literal) && (!hints?.numericText || /^\d+$/.test(literal)) && !hints?.delimited;
    if (!isWellFormed || literal.length > size) return [];
    return [...new Set([fitted(literal, size), ...(/^\d+$/.test(literal) ? [literal.padStart(size, '0')] : [])])];
  }
  const number = type.kind === 'number' ? parseDecimal(literal) : undefined;
  if (!number || type.kind !== 'number') return [];
  const forms = new Set([rescale(number, type.scale), ...(number.scale === 0 ? [number.units] : [])]);
  const signed = [...forms].flatMap((units) => (type.signed && units > 99n ? [units, -units] : [units]));
  return signed.filter((units) => fitsType(type, units)).map((units) => encodeNumber(type, size, units));
}
