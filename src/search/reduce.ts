import type { Entry } from './corpus.ts';

/** A few entries that together reach every goal that these do, taking those that reach most for their size first. */
export function cover(entries: readonly Entry[]): Entry[] {
  const covered = new Set<number>();
  const worth = (entry: Entry): number =>
    entry.goals.filter((goal) => !covered.has(goal)).length / Math.sqrt(entry.size + 200);
  const chosen: Entry[] = [];
  // Not every kind of candidate can take an injected status, so such cases only add what the others lack.
  for (const injects of [false, true]) {
    const queue = entries
      .filter(({ input }) => input.faults.length > 0 === injects)
      .map((entry) => ({ entry, worth: worth(entry) }));
    queue.sort((a, b) => a.worth - b.worth);
    // An entry's worth only falls, so the best is found by weighing the first again until it stays first.
    for (let next = queue.pop(); next; next = queue.pop()) {
      const now = worth(next.entry);
      if (now === 0) continue;
      if (now < (queue.at(-1)?.worth ?? 0)) {
        queue.splice(queue.findLastIndex((other) => other.worth <= now) + 1, 0, { entry: next.entry, worth: now });
        continue;
      }
      chosen.push(next.entry);
      for (const goal of next.entry.goals) covered.add(goal);
    }
  }
  return chosen;
}
