import { after, has, splitAt } from './cursor.ts';
import { writtenBy } from './effects.ts';
import type { Literal } from './literal.ts';
import type { DataItem, Program, Statement } from './model.ts';
import { type ItemOperand, operandsOf, overlaps, type Place, placeOf, wholeItem, withInner } from './operands.ts';
import { is } from './tokens.ts';

interface Write {
  target: ItemOperand;
  statement: Statement;
}

const BLANK: Literal = { bytes: ' ', repeats: true };
const ZERO: Literal = { bytes: '0', repeats: true, number: { units: 0n, scale: 0 } };

/** Finds the working-storage items that only ever hold a few literals, such as flags and status words. */
export class KnownValues {
  readonly #writes = new Map<DataItem, Write[]>();
  readonly #known = new Map<DataItem, Literal[] | undefined>();
  /** Storage that can change with no statement naming it. */
  readonly #exposed = new Set<DataItem>();

  constructor(statements: readonly Statement[], programs: readonly Program[]) {
    for (const statement of statements) {
      const { head, program } = statement;
      for (const target of writtenBy(statement)) {
        const writes = this.#writes.get(target.place.root) ?? [];
        this.#writes.set(target.place.root, writes);
        writes.push({ target, statement });
      }
      const addressed = has(head, 'ADDRESS') ? withInner(operandsOf(head, program)) : [];
      for (const operand of addressed) if (operand.kind === 'item') this.#exposed.add(operand.place.root);
    }
    for (const record of programs.flatMap(({ records }) => records)) {
      if (record.clauses.shared || record.section === 'FILE' || record.section === 'LINKAGE')
        this.#exposed.add(placeOf(record).root);
    }
  }

  /** Whether a place may share its bytes with storage of another name. */
  isExposed({ root }: Place): boolean {
    return this.#exposed.has(root);
  }

  /** Every literal that is ever stored in an item, if nothing else is. */
  valuesOf(item: DataItem): Literal[] | undefined {
    if (!this.#known.has(item)) {
      // A cycle of MOVEs finds this, and gives up.
      this.#known.set(item, undefined);
      this.#known.set(item, this.#find(item));
    }
    return this.#known.get(item);
  }

  /** The values that one statement stores in an item, if it stores only literals. */
  storedBy({ verb, head, program }: Statement, target: ItemOperand): Literal[] | undefined {
    if (target.part || !target.item.type) return undefined;
    if (verb === 'SET' && is(after(head, 'TO')?.peek(), 'TRUE')) {
      const named = operandsOf(splitAt(head, 'TO')[0], program);
      const own = named.flatMap((operand) =>
        operand.kind === 'condition' && operand.condition.parent === target.item
          ? [operand.condition.values[0]?.[0]]
          : [],
      );
      return own.length > 0 &&
        own.every((literal) => literal !== undefined) &&
        head.filter((token) => is(token, 'TO')).length === 1
        ? own
        : undefined;
    }
    const source = splitAt(head, 'TO')[0];
    const [from] = verb === 'MOVE' && !has(source, 'CORR', 'CORRESPONDING') ? operandsOf(source, program) : [];
    if (from?.kind === 'literal') return [from.literal];
    const isSameType = from?.kind === 'item' && !from.part && from.item.type?.picture === target.item.type.picture;
    return isSameType ? this.valuesOf(from.item) : undefined;
  }

  #find(item: DataItem): Literal[] | undefined {
    const { place } = wholeItem(item);
    for (let owner: DataItem | undefined = item; owner; owner = owner.parent) {
      if (owner.redefines || owner.occurs || owner.level === 66 || (owner !== item && owner.value)) return undefined;
    }
    if (!item.type || this.isExposed(place)) return undefined;
    const values = [item.value ?? (item.type.kind === 'number' ? ZERO : BLANK)];
    for (const { target, statement } of this.#writes.get(place.root) ?? []) {
      if (!overlaps(reachOf(target), place)) continue;
      const stored = target.item === item ? this.storedBy(statement, target) : undefined;
      if (!stored) return undefined;
      values.push(...stored);
    }
    return values;
  }
}

/** All the bytes that an operand may stand for: for an element, its whole table. */
export function reachOf({ item, place }: ItemOperand): Place {
  let table: DataItem | undefined;
  for (let owner: DataItem | undefined = item; owner; owner = owner.parent) if (owner.occurs) table = owner;
  return table ? { ...placeOf(table), size: table.size * (table.occurs?.max ?? 1) } : place;
}
