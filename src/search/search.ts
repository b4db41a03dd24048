import { Dice } from '../../generators/dice.ts';
import type { Case } from '../key/case.ts';
import { END, EVENT, WANT } from '../original/constants.ts';
import type { Original } from '../original/original.ts';
import type { Draft } from './draft.ts';
import { toJob } from './draft.ts';
import type { Drafter } from './drafter.ts';
import { Killer } from './killer.ts';
import { goalAt, killGoal, type Mutant, mutantsOf } from './mutants.ts';
import { Mutator } from './mutator.ts';
import { type Aim, Solver, solvableEvents } from './solver.ts';
import { Trials } from './trials.ts';

export const EFFORTS = ['quick', 'normal', 'thorough'] as const;
export type Effort = (typeof EFFORTS)[number];

export interface SearchOptions {
  seed: number;
  effort: Effort;
  /** The user's own cases, to start from. */
  seeds: readonly Case[];
  signal?: AbortSignal;
  onRound?(spent: number, budget: number): void;
}

/** Budgets count runs, never seconds, so that a search gives the same cases on any machine. */
const EFFORT: Record<Effort, { budget: number; idleRounds: number }> = {
  quick: { budget: 0.15, idleRounds: 2 },
  normal: { budget: 1, idleRounds: 6 },
  thorough: { budget: 8, idleRounds: 30 },
};
const BUDGET = { perSite: 1200, least: 150_000, most: 2_500_000 };
/** How many runs on the accelerator cost as much as one in a process of its own. */
const FORK_COST = 12;
const ROUNDS = 24;
const STEP_LIMIT = { least: 300_000, most: 200_000_000 };

/** Looks for the cases that reach the most goals and kill the most mutants. */
export async function search(original: Original, drafter: Drafter, options: SearchOptions): Promise<Trials> {
  const { seed, effort, signal, onRound } = options;
  const { sites } = original;
  const trials = new Trials(original, drafter, await stepLimitOf(original, drafter, seed), signal);
  const { corpus } = trials;
  const mutator = new Mutator(drafter);
  const killer = new Killer(trials, mutator);
  const solver = new Solver(sites, trials, drafter, mutator);
  const base = Math.min(BUDGET.most, Math.max(BUDGET.least, sites.length * BUDGET.perSite));
  const budget = (base * EFFORT[effort].budget) / (original.isAccelerated ? 1 : FORK_COST);
  const schedule = new Schedule();

  const first = new Dice(seed, 0);
  const given = await original.searcher.run(
    options.seeds.map((input) => ({ input })),
    WANT.GOALS | WANT.OUTCOME,
    trials.stepLimit,
  );
  for (const [index, reply] of given.entries())
    if (trials.counts(reply)) trials.keep(options.seeds[index] as Case, reply, reply.goals, first);
  await trials.run(20, () => ({ draft: drafter.random(first) }), first);

  for (let round = 1, idle = 0; trials.spent < budget && idle < EFFORT[effort].idleRounds; round++) {
    const dice = new Dice(seed, round);
    const goalsBefore = corpus.goalCount;
    /** How many runs a share of this round can pay for. */
    const afford = (share: number): number => Math.ceil((share * budget) / ROUNDS / (trials.spent / trials.runs));
    const random = (): Draft => drafter.random(dice);
    const changed = (): Draft => mutator.mutate(corpus.pick(dice).draft, corpus.pick(dice).draft, dice);
    await trials.run(
      afford(round === 1 || corpus.entries.length === 0 ? 0.3 : 0.04),
      () => ({ draft: random() }),
      dice,
    );
    if (corpus.entries.length > 0) {
      for (const _ of [1, 2]) await trials.run(afford(0.22), () => ({ draft: changed() }), dice);

      const isReached = (goal: number): boolean => corpus.reaching(goal).length > 0;
      const wanted = (): Mutant[] =>
        mutantsOf(sites, isReached).filter(
          (mutant) => isReached(goalAt(mutant.site, mutant.needs)) && killer.isWanted(mutant),
        );
      const stubborn = wanted().filter((mutant) => round > 2 && !isReached(killGoal(mutant)));
      const aims = schedule.next(openAims(original, trials, stubborn), afford(0.3) / 40, dice);
      const hits = await solver.solve(aims, dice);
      const attempts = aims.flatMap(({ site, event }, index) =>
        stubborn
          .filter((mutant) => mutant.site === site && mutant.needs === event)
          .flatMap((mutant) => (hits[index] ?? []).map((draft) => ({ mutant, draft }))),
      );
      await killer.attempt(attempts, dice);
      const hunted = wanted();
      await killer.hunt(hunted, Math.min(200, Math.ceil(afford(0.1) / Math.max(1, hunted.length))), dice);
    }
    idle = corpus.goalCount > goalsBefore ? 0 : idle + 1;
    onRound?.(Math.min(trials.spent, budget), budget);
  }
  return trials;
}

/** The events that no case has brought about at a site that is reached, and those that a surviving mutant needs. */
function openAims({ sites }: Original, { corpus }: Trials, survivors: readonly Mutant[]): (Aim & { weight: number })[] {
  const needed = new Set(survivors.map(({ site, needs }) => goalAt(site, needs)));
  return sites.flatMap((site, id) => {
    const isSeen = (event: number): boolean => corpus.reaching(goalAt(id, event)).length > 0;
    if (!site || !isSeen(EVENT.REACHED)) return [];
    const isOpen = (event: number): boolean => {
      if (site.kind === 'comparison' && event !== EVENT.EQUAL && !isSeen(EVENT.NUMERIC)) return false;
      if (site.kind === 'store' && event === EVENT.JUST_OVERFLOWS && !isSeen(EVENT.OVERFLOW)) return false;
      return !isSeen(event) || needed.has(goalAt(id, event));
    };
    const isUndecided = site.kind !== 'store' && !(isSeen(EVENT.TRUE) && isSeen(EVENT.FALSE));
    const weight = isUndecided ? 16 : site.kind === 'comparison' ? 6 : 1;
    return solvableEvents(site)
      .filter(isOpen)
      .map((event) => ({ site: id, event, weight }));
  });
}

/** Shares the solver's time among aims by their weights. Many can never be met, so each try makes the next wait longer. */
class Schedule {
  readonly #tries = new Map<number, number>();

  next(aims: readonly (Aim & { weight: number })[], count: number, dice: Dice): Aim[] {
    const turns = dice.sample(aims, aims.length).flatMap((aim) => {
      const tries = this.#tries.get(goalAt(aim.site, aim.event)) ?? 0;
      return [1, 2, 3].map((more) => ({ aim, wait: (tries + more) / aim.weight }));
    });
    const chosen = turns
      .sort((a, b) => a.wait - b.wait)
      .slice(0, Math.ceil(count))
      .map(({ aim }) => aim);
    for (const { site, event } of chosen)
      this.#tries.set(goalAt(site, event), (this.#tries.get(goalAt(site, event)) ?? 0) + 1);
    return chosen;
  }
}

/** How many statements a run may take before it counts as endless: many times what a usual one takes. */
async function stepLimitOf({ searcher }: Original, drafter: Drafter, seed: number): Promise<number> {
  const dice = new Dice(seed, -1);
  const jobs = Array.from({ length: 24 }, () => toJob(drafter.random(dice), drafter.program));
  for (const [limit, count] of [
    [STEP_LIMIT.least, 24],
    [STEP_LIMIT.most / 30, 4],
    [STEP_LIMIT.most, 1],
  ] as const) {
    const replies = await searcher.run(jobs.slice(0, count), WANT.PATIENCE, limit);
    const steps = replies
      .filter(({ ending }) => ending !== END.ENDLESS)
      .map((reply) => reply.steps)
      .sort((a, b) => a - b);
    const usual = steps[steps.length >> 1];
    if (usual !== undefined) return Math.min(STEP_LIMIT.most, Math.max(STEP_LIMIT.least, usual * 30));
  }
  return STEP_LIMIT.least;
}
