import type { Dice } from '../../generators/dice.ts';
import type { Observation, Reply } from '../original/messages.ts';
import type { Draft } from './draft.ts';
import type { Trial, Trials } from './trials.ts';

/** Work that asks for drafts to be run while a site is watched. A run whose behaviour is not defined gets no reply. */
export type Solving<Result> = Generator<
  { watch: number; drafts: Draft[]; mutant?: number },
  Result,
  (Reply | undefined)[]
>;

/** Drives several tasks in step, so that their runs make large batches. One whose runs grow long is given up. */
export async function inStep<Result>(
  all: Solving<Result>[],
  trials: Trials,
  dice: Dice,
): Promise<(Result | undefined)[]> {
  const tasks = all.map((solving) => ({ solving, state: solving.next([]), steps: 0 }));
  for (let open = tasks; open.length > 0; open = open.filter(({ state }) => !state.done)) {
    const asked = open.flatMap(({ state: { done, value } }) =>
      done ? [] : value.drafts.map((draft): Trial => ({ draft, watch: value.watch, mutant: value.mutant })),
    );
    const replies = await trials.run(asked.length, (index) => asked[index] as Trial, dice);
    let taken = 0;
    for (const task of open) {
      if (task.state.done) continue;
      const own = replies.slice(taken, taken + task.state.value.drafts.length);
      taken += own.length;
      for (const { steps } of own) task.steps += steps;
      const isSpent = task.steps > trials.stepLimit;
      task.state = isSpent
        ? task.solving.return(undefined as Result)
        : task.solving.next(own.map((reply) => (trials.counts(reply) ? reply : undefined)));
    }
  }
  return tasks.map(({ state }) => state.value as Result);
}

/** What a site saw in each of some drafts. */
export function* observe(site: number, drafts: Draft[]): Solving<Observation[][]> {
  return drafts.length === 0 ? [] : (yield { watch: site, drafts }).map((reply) => reply?.observations ?? []);
}
