import type { Bytes } from '../data/bytes.ts';
import type { ProgramInterface } from '../data/interface.ts';
import { bytesAt, isTyped, type Layout, type Placed, partsOf } from '../data/layout.ts';
import type { Draft } from './draft.ts';

/** A field or group of one record of a draft. */
export interface Spot extends Placed<Layout> {
  input: number;
  record: number;
}

/** In a long file, only so many records at each end are changed field by field. */
const RECORDS_AT_EACH_END = 12;

export function spotsOf({ records }: Draft, { inputs }: ProgramInterface): Spot[] {
  return inputs.flatMap(({ layout, kind }, input) =>
    (records[input] ?? []).flatMap((bytes, record, all) => {
      if (record >= RECORDS_AT_EACH_END && record < all.length - RECORDS_AT_EACH_END) return [];
      const isShortText = kind !== 'linkage' && layout.kind === 'field' && !isTyped(layout);
      return partsOf(layout, isShortText ? bytes.padEnd(layout.size) : bytes)
        .filter(({ node }) => node.kind === 'field' || isSteered(node))
        .map((part) => ({ ...part, input, record }));
    }),
  );
}

export function bytesOf({ records }: Draft, spot: Spot): Bytes {
  const record = records[spot.input]?.[spot.record] ?? '';
  return isTyped(spot.node) ? record : bytesAt(record, spot).padEnd(spot.size);
}

function isSteered({ hints }: Layout): boolean {
  return hints !== undefined && (hints.date !== undefined || hints.texts.length + hints.numbers.length > 0);
}
