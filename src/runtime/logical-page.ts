import { checkedInteger } from './checks.ts';
import type { Linage } from './io.ts';

/** The page of a file with a LINAGE clause: where the next line falls, and how many blank lines lead there. */
export class LogicalPage {
  /** LINAGE-COUNTER. It is 0 once the page's sizes have been found impossible. */
  counter = 0;
  /** Whether the last advance reached the footing or ran over the page. */
  ended = false;
  readonly #clause: Linage;
  readonly #feed: (lines: number) => void;
  #sizes = { lines: 0, footing: Number.POSITIVE_INFINITY, top: 0, bottom: 0 };
  #begun = false;

  /** `feed` writes that many blank lines. */
  constructor(clause: Linage, feed: (lines: number) => void) {
    this.#clause = clause;
    this.#feed = feed;
    this.#measure();
  }

  /** The first top margin waits for a record, so a report with none is an empty file. */
  begin(): void {
    if (!this.#begun && this.counter > 0) this.#feed(this.#sizes.top);
    this.#begun = true;
  }

  /** False if the page's sizes are impossible. */
  advance(distance: number | 'page'): boolean {
    if (this.counter === 0) return false;
    if (distance === 'page') return this.#turn();
    const { lines, footing } = this.#sizes;
    const target = this.counter + distance;
    this.ended = target >= footing || target > lines;
    if (target > lines) return this.#turn();
    this.counter = target;
    // Every record ends its own line, which counts as one of those advanced.
    this.#feed(Math.max(0, distance - 1));
    return true;
  }

  #turn(): boolean {
    this.#feed(this.#sizes.lines - this.counter + this.#sizes.bottom);
    this.#measure();
    if (this.counter > 0) this.#feed(this.#sizes.top);
    return this.counter > 0;
  }

  /** The clause may name data items, so each page can have other sizes. */
  #measure(): void {
    const { lines, footing, top = 0, bottom = 0 } = this.#clause;
    const sizes = { lines, footing: footing ?? lines, top, bottom };
    for (const [name, size] of Object.entries(sizes)) checkedInteger(size, `linage.${name}`);
    this.counter = sizes.footing >= 1 && sizes.footing <= lines && top >= 0 && bottom >= 0 ? 1 : 0;
    this.#sizes = { ...sizes, footing: footing ?? Number.POSITIVE_INFINITY };
  }
}
