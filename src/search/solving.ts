import type { Observation, Reply } from '../original/messages.ts';
import type { Draft } from './draft.ts';

/** Work that asks for drafts to be run while a site is watched. A run whose behaviour is not defined gets no reply. */
export type Solving<Result> = Generator<
  { watch: number; drafts: Draft[]; mutant?: number },
  Result,
  (Reply | undefined)[]
>;

/** What a site saw in each of some drafts. */
export function* observe(site: number, drafts: Draft[]): Solving<Observation[][]> {
  return drafts.length === 0 ? [] : (yield { watch: site, drafts }).map((reply) => reply?.observations ?? []);
}
