import type { Dice } from '../../generators/dice.ts';
import { EVENT } from '../original/constants.ts';
import type { Observation } from '../original/messages.ts';
import type { Site } from '../original/sites.ts';
import type { Draft } from './draft.ts';
import type { Drafter } from './drafter.ts';
import { leversOf, pulled } from './levers.ts';
import { goalAt } from './mutants.ts';
import type { Mutator } from './mutator.ts';
import { type Solving, solveNumber } from './solve-number.ts';
import { withKeyAdded, withOperandsSwapped } from './solve-text.ts';
import type { Trials } from './trials.ts';

/** An event to bring about at a site. */
export interface Aim {
  site: number;
  event: number;
}

type Distance = (observation: Observation) => number;

const difference: Distance = ({ left, right }) => left - right;
/** Zero anywhere past the bound. It aims a little beyond, so that a stepped value gets there too. */
const past = (value: number, direction: 1 | -1): number => (value * direction > 0 ? 0 : value * 1.05 - direction);

/** For each kind of site: the events that can be solved for, and how far an observation is from each. */
const DISTANCES: Partial<Record<Site['kind'], Record<number, Distance>>> = {
  comparison: {
    [EVENT.EQUAL]: difference,
    [EVENT.JUST_BELOW]: (seen) => difference(seen) + 1,
    [EVENT.JUST_ABOVE]: (seen) => difference(seen) - 1,
    [EVENT.BELOW]: (seen) => past(difference(seen), -1),
    [EVENT.ABOVE]: (seen) => past(difference(seen), 1),
  },
  store: {
    [EVENT.OVERFLOW]: ({ left, right }) => past(Math.abs(left) - right + 1, 1),
    [EVENT.JUST_OVERFLOWS]: ({ left, right }) => Math.abs(left) - right,
    [EVENT.FULL_WIDTH]: ({ left, right }) => past(Math.abs(left) - right / 10 + 1, 1),
    [EVENT.NEGATIVE]: ({ left }) => past(left, -1),
    [EVENT.ZERO]: ({ left }) => left,
  },
  subscript: { [EVENT.FIRST_ELEMENT]: ({ left }) => left - 1, [EVENT.LAST_ELEMENT]: difference },
  lookup: { [EVENT.TRUE]: () => 1 },
};

export function solvableEvents({ kind }: Site): number[] {
  return Object.keys(DISTANCES[kind] ?? {}).map(Number);
}

/** Steers inputs by what a site's operands were: by their distance if they are numbers, and else by their bytes. */
export class Solver {
  readonly #sites: readonly (Site | undefined)[];
  readonly #trials: Trials;
  readonly #drafter: Drafter;
  readonly #mutator: Mutator;

  constructor(sites: readonly (Site | undefined)[], trials: Trials, drafter: Drafter, mutator: Mutator) {
    this.#sites = sites;
    this.#trials = trials;
    this.#drafter = drafter;
    this.#mutator = mutator;
  }

  /** Works on all the aims in step, so that their runs make large batches. Gives the drafts that met each. */
  async solve(aims: readonly Aim[], dice: Dice): Promise<Draft[][]> {
    const tasks = aims.map((aim) => {
      const solving = this.#solving(aim, dice);
      return { aim, solving, state: solving.next([]) };
    });
    for (let open = tasks; open.length > 0; open = open.filter(({ state }) => !state.done)) {
      const trials = open.flatMap(({ aim, state }) =>
        state.done ? [] : state.value.map((draft) => ({ draft, watch: aim.site })),
      );
      const replies = await this.#trials.run(trials.length, (index) => trials[index] as (typeof trials)[number], dice);
      let taken = 0;
      for (const task of open.filter(({ state }) => !state.done)) {
        const own = replies.slice(taken, taken + task.state.value.length);
        taken += own.length;
        task.state = task.solving.next(own.map((reply) => (this.#trials.counts(reply) ? reply.observations : [])));
      }
    }
    return tasks.map(({ state }) => state.value);
  }

  *#solving({ site, event }: Aim, dice: Dice): Solving {
    const [drafter, mutator] = [this.#drafter, this.#mutator];
    const { kind } = this.#sites[site] as Site;
    const measure = DISTANCES[kind]?.[event];
    const draft = this.#start(site, dice);
    const [seen = []] = yield [draft];
    if (!measure || seen.length === 0) return [];
    const nearest = seen.reduce((a, b) => (Math.abs(measure(b)) <= Math.abs(measure(a)) ? b : a));
    const chosen = nearest.isNumeric && dice.chance(0.7) ? nearest : dice.pick(seen);

    const swapped =
      kind === 'lookup'
        ? withKeyAdded(draft, chosen, drafter, mutator, dice)
        : event === EVENT.EQUAL
          ? withOperandsSwapped(draft, chosen, mutator, dice)
          : [];
    const results = yield swapped;
    const hits = swapped.filter((_, index) =>
      results[index]?.some(({ leftBytes, rightBytes }) => leftBytes === rightBytes),
    );
    if (!chosen.isNumeric || hits.length > 0) return hits;

    const index = chosen === seen.at(-1) ? -1 : seen.indexOf(chosen);
    const distance = (observations: Observation[]): number | undefined => {
      const same = observations.at(index);
      return same?.isNumeric ? measure(same) : undefined;
    };
    const levers = leversOf(draft, drafter, mutator, dice);
    return yield* solveNumber(
      { levers, draftOf: (setting) => pulled(draft, setting, mutator, dice), distance, dice },
      measure(chosen),
    );
  }

  /** Mostly a case that came near already. */
  #start(site: number, dice: Dice): Draft {
    const { corpus } = this.#trials;
    const nearness =
      this.#sites[site]?.kind === 'store'
        ? [EVENT.FULL_WIDTH]
        : [0, 1, 2, 3].map((step) => dice.pick([EVENT.JUST_BELOW, EVENT.JUST_ABOVE]) + step);
    const events = [...(dice.chance(0.5) ? nearness : []), EVENT.REACHED];
    const starts =
      events.map((event) => corpus.reaching(goalAt(site, event))).find(({ length }) => length > 0) ?? corpus.entries;
    const [a, b] = [dice.pick(starts), dice.pick(starts)];
    return (b.cost * 2 < a.cost || a.draft.faults.length > 0 ? b : a).draft;
  }
}
