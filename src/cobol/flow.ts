import type { Fact, Facts } from './facts.ts';
import { contains, type ItemOperand, type Place, samePlace } from './operands.ts';

/** Work fields that everything passes through would otherwise join every field to every other. */
const MAX_PLACES = 60;

/** A place, and every place that MOVEs and CALLs carry its bytes or its value to. */
export function flowFrom(facts: Facts, start: readonly Place[]): Place[] {
  const places = [...start];
  for (const place of places) {
    for (const fact of facts.around(place)) {
      const next = fact.kind === 'moved' ? carried(place, fact) : undefined;
      if (next && places.length < MAX_PLACES && !places.some((known) => samePlace(known, next))) places.push(next);
    }
  }
  return places;
}

/** Whether a MOVE copies bytes as they are, rather than converting a number. */
export function copiesBytes(from: ItemOperand, to: ItemOperand): boolean {
  const [a, b] = [from, to].map(({ item, part }) => (part ? undefined : item.type));
  if ((!from.item.type && !from.part) || (!to.item.type && !to.part)) return true;
  const isDigits = (type: typeof a): boolean =>
    type?.kind !== 'number' || (type.storage.usage === 'zoned' && !type.signed);
  if (a?.kind !== 'number' && b?.kind !== 'number') return true;
  return isDigits(a) && isDigits(b) && from.place.size === to.place.size;
}

function carried(place: Place, { from, to }: Extract<Fact, { kind: 'moved' | 'filled' }>): Place | undefined {
  if (!contains(from.place, place)) return undefined;
  if (samePlace(from.place, place) && to.item.type) return to.place;
  const offset = place.offset - from.place.offset;
  if (!copiesBytes(from, to) || offset >= to.place.size) return undefined;
  return { root: to.place.root, offset: to.place.offset + offset, size: Math.min(place.size, to.place.size - offset) };
}
