import type { Dice } from '../../generators/dice.ts';
import { clamped } from '../../generators/scalars.ts';
import type { Observation } from '../original/messages.ts';
import type { Draft } from './draft.ts';
import type { Lever, Setting } from './levers.ts';

/** Asks for drafts to be run, gets what the watched site saw in each, and ends with those that met its aim. */
export type Solving = Generator<Draft[], Draft[], Observation[][]>;

export interface Problem {
  levers: Lever[];
  draftOf(setting: Setting): Draft;
  /** How far a run is from the aim, with a sign. It is `undefined` if the run did not get there. */
  distance(observations: Observation[]): number | undefined;
  dice: Dice;
}

const MAX_PROBED = 40;
const MAX_PULLED = 5;
const STEPS = 7;
const COMBINATIONS = 24;

/**
 * Brings a distance to zero. It moves each lever a little to find those that matter, then follows their slopes. Where
 * no single lever can land on zero, as when an amount grows in steps, it moves one at random and corrects with another.
 */
export function* solveNumber({ levers, draftOf, distance, dice }: Problem, start: number): Solving {
  let best: { setting: Setting; distance: number } = { setting: new Map(), distance: start };
  const hits: Draft[] = [];
  const at = (lever: Lever): bigint => best.setting.get(lever) ?? lever.value;
  const moved = (setting: Setting, lever: Lever, by: number): Setting =>
    new Map(setting).set(lever, clamped(lever, at(lever) + BigInt(Math.round(Number.isFinite(by) ? by : 0))));

  function* measure(settings: Setting[]): Generator<Draft[], (number | undefined)[], Observation[][]> {
    const drafts = settings.map(draftOf);
    const distances = (yield drafts).map(distance);
    hits.push(...drafts.filter((_, index) => distances[index] === 0));
    return distances;
  }
  const keepBest = (settings: Setting[], distances: (number | undefined)[]): boolean => {
    const before = best;
    for (const [index, found] of distances.entries()) {
      if (found !== undefined && Math.abs(found) < Math.abs(best.distance))
        best = { setting: settings[index] as Setting, distance: found };
    }
    return best !== before;
  };

  const slopes = new Map<Lever, number>();
  /** Measures settings that each move one lever, and learns its slope from them. */
  function* explore(moves: [Lever, number][]): Generator<Draft[], boolean, Observation[][]> {
    const real = moves
      .map(([lever, by]) => ({ lever, setting: moved(best.setting, lever, by) }))
      .filter(({ lever, setting }) => setting.get(lever) !== at(lever));
    const settings = real.map(({ setting }) => setting);
    const distances = yield* measure(settings);
    const learnt = new Set<Lever>();
    for (const [index, { lever, setting }] of real.entries()) {
      const slope =
        ((distances[index] ?? best.distance) - best.distance) / Number((setting.get(lever) ?? 0n) - at(lever));
      if (slope !== 0 && !learnt.has(lever)) slopes.set(lever, slope) && learnt.add(lever);
    }
    return keepBest(settings, distances);
  }

  yield* explore(dice.sample(levers, MAX_PROBED).map((lever) => [lever, probeStep(lever, dice)]));
  const pulled = dice.sample([...slopes.keys()], MAX_PULLED);
  const correction = (lever: Lever, off = best.distance): number => -off / (slopes.get(lever) ?? 1);
  for (let step = 0, stalls = 0; step < STEPS && stalls < 2 && best.distance !== 0 && pulled.length > 0; step++) {
    const shares = stalls === 0 ? [1, 0.5] : [1.5, 0.25, 0.1];
    const moves = pulled.flatMap((lever) =>
      shares.map((share): [Lever, number] => [lever, atLeastOne(correction(lever) * share)]),
    );
    stalls = (yield* explore(moves)) ? 0 : stalls + 1;
  }

  const finest = pulled.toSorted((a, b) => Math.abs(slopes.get(a) ?? 0) - Math.abs(slopes.get(b) ?? 0));
  const isNear = (): boolean => finest.some((lever) => Math.abs(correction(lever)) < Number(lever.max - lever.min) / 8);
  for (let round = 0; round < 3 && best.distance !== 0 && pulled.length > 1 && isNear(); round++) {
    const settings = Array.from({ length: COMBINATIONS }, () => {
      const [coarse, fine] = dice.sample(pulled, 2) as [Lever, Lever];
      const shifted = moved(
        best.setting,
        coarse,
        probeStep({ ...coarse, value: at(coarse) }, dice) * dice.fraction() * 2,
      );
      const off = best.distance + Number((shifted.get(coarse) ?? 0n) - at(coarse)) * (slopes.get(coarse) ?? 0);
      return moved(shifted, fine, correction(fine, off));
    });
    keepBest(settings, yield* measure(settings));
  }
  // Beside a hit lie the cases just below and just above it.
  if (best.distance === 0)
    yield* measure(pulled.flatMap((lever) => [-1, 1].map((by) => moved(best.setting, lever, by))));
  return hits;
}

/** Large enough to show through rounding, and mostly small enough to keep the run on its way. */
function probeStep({ value, min, max }: Lever, dice: Dice): number {
  const size = Math.ceil(
    Math.max(Math.abs(Number(value)), Math.sqrt(Number(max - min))) * dice.pick([0.001, 0.02, 0.1, 0.3]),
  );
  return value >= max || (value > min && dice.chance(0.5)) ? -size : size;
}

function atLeastOne(step: number): number {
  return Math.abs(step) < 1 ? Math.sign(step) : step;
}
