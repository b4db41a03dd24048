import { type Bytes, fitted } from '../data/bytes.ts';
import { type FileFormat, fromImage, toImage } from '../data/file-format.ts';
import { checkedInteger } from './checks.ts';
import type { ByNumber, FileStatus, OpenMode, Position, ReadResult, Relation, WriteOptions } from './io.ts';
import { type KeyedStore, type Marks, nothingRead, recordRead } from './store.ts';

export class RelativeStore implements KeyedStore {
  readonly #format: FileFormat;
  readonly #spend: (bytes: number) => void;
  /** A deleted record leaves `''`, and the file stays as long as it was. */
  #slots: Bytes[];
  /** The slot that the next sequential operation starts from. Every operation moves it, as it would a disk's head. */
  #head = 0;
  #lastRead = -1;

  constructor(format: FileFormat, image: Bytes, spend: (bytes: number) => void) {
    this.#format = format;
    this.#spend = spend;
    this.#slots = fromImage(format, image);
  }

  open(mode: OpenMode): void {
    if (mode === 'output') this.#slots = [];
    this.#head = mode === 'extend' ? this.#slots.length : 0;
  }

  next(): ReadResult {
    while (this.#slots[this.#head] === '') this.#head++;
    return this.#head < this.#slots.length ? this.#take(this.#head) : nothingRead('10');
  }

  /** GnuCOBOL 3.1.2 steps back further than it should, and so passes over records; the original does the same. */
  previous({ placedBy }: Marks): ReadResult {
    if (placedBy) return this.next();
    while (this.#head > 1 && this.#head - 2 < this.#slots.length) {
      this.#head -= 2;
      if (this.#slots[this.#head] === '') continue;
      const result = this.#take(this.#head);
      if (this.#head > 1) this.#head -= 2;
      return result;
    }
    return nothingRead('10');
  }

  read(at: Position): ReadResult {
    const slot = this.#slotOf(at);
    if (slot >= 0) this.#head = slot;
    return this.#slots[slot] ? this.#take(slot) : nothingRead('23');
  }

  start(relation: Relation, at: Position): FileStatus {
    const wanted = this.#slotOf(at);
    const fits = (record: Bytes, slot: number): boolean =>
      record !== '' && relation.includes(slot < wanted ? '<' : slot > wanted ? '>' : '=');
    const slot = relation.startsWith('<') ? this.#slots.findLastIndex(fits) : this.#slots.findIndex(fits);
    if (slot < 0) return '23';
    this.#head = slot;
    return '00';
  }

  write(record: Bytes, options: WriteOptions): FileStatus {
    const slot = this.#format.access === 'sequential' ? this.#head : this.#slotOf(options);
    if (slot < 0) return '24';
    this.#head = slot + 1;
    if (this.#slots[slot]) return '22';
    this.#spend(Math.max(0, slot - this.#slots.length) * this.#format.maxSize);
    while (this.#slots.length < slot) this.#slots.push('');
    this.#slots[slot] = record;
    return '00';
  }

  /** A slot keeps its length, so rewriting an empty one succeeds and changes nothing. */
  rewrite(record: Bytes, at: ByNumber | undefined): FileStatus {
    return this.#change(at, (old) => fitted(record, old.length));
  }

  delete(at: Position | undefined): FileStatus {
    return this.#change(at, () => '');
  }

  image(): Bytes {
    return toImage(this.#format, this.#slots);
  }

  #change(at: Position | undefined, change: (old: Bytes) => Bytes): FileStatus {
    const slot = at ? this.#slotOf(at) : this.#lastRead;
    if (slot < 0) return '24';
    const old = this.#slots[slot];
    this.#head = old === undefined ? slot : slot + 1;
    if (old === undefined) return '23';
    this.#slots[slot] = change(old);
    return '00';
  }

  #take(slot: number): ReadResult {
    this.#lastRead = slot;
    this.#head = slot + 1;
    return { ...recordRead(this.#slots[slot] ?? ''), number: slot + 1 };
  }

  #slotOf(at: Position | WriteOptions): number {
    return checkedInteger('number' in at ? at.number : undefined, `The record number of ${this.#format.name}`) - 1;
  }
}
