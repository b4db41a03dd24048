import { type Bytes, fitted, trimBlanks } from '../src/data/bytes.ts';
import { DAY_MS, formatDate, parseDate } from '../src/data/dates.ts';
import { largestUnits, type NumberType, smallestUnits } from '../src/data/field-type.ts';
import type { Layout } from '../src/data/layout.ts';
import { decodeNumber, encodeNumber } from '../src/data/number-codec.ts';
import { digitsType } from './fields.ts';

/** A way to see some bytes as a whole number, so that they can be moved by a step or solved for. */
export interface Scalar {
  value: bigint;
  min: bigint;
  max: bigint;
  encode(value: bigint): Bytes;
}

const FIRST_DAY: bigint = BigInt(Date.UTC(1601, 0) / DAY_MS);
const LAST_DAY: bigint = BigInt(Date.UTC(9999, 11, 31) / DAY_MS);

/** A number's units, or a text's digits. */
export function numberIn(node: Layout, bytes: Bytes): Scalar | undefined {
  if (node.kind !== 'field' || node.type.kind === 'opaque' || node.hints?.only) return undefined;
  const type = node.type.kind === 'number' ? node.type : textAsNumber(node, bytes);
  const value = type && decodeNumber(type, bytes);
  if (!type || value === undefined) return undefined;
  const { min, max } = node.hints?.range ?? { min: smallestUnits(type), max: largestUnits(type) };
  const encode = (units: bigint): Bytes => encodeNumber(type, node.size, units);
  return {
    value,
    min,
    max,
    encode: node.type.kind === 'number' ? encode : (units) => fitted(encode(units), node.size),
  };
}

/** A date's day number. */
export function dateIn(node: Layout, bytes: Bytes): Scalar | undefined {
  const pattern = node.hints?.date;
  if (!pattern || node.hints?.only || node.hints?.range) return undefined;
  const number = node.kind === 'field' && node.type.kind === 'number' ? decodeNumber(node.type, bytes) : undefined;
  const time = parseDate(pattern, number === undefined ? bytes : String(number).padStart(pattern.length, '0'));
  if (time === undefined) return undefined;
  const day = Math.floor(time / DAY_MS);
  const encode = (value: bigint): Bytes => encodeDate(node, pattern, time + (Number(value) - day) * DAY_MS);
  return { value: BigInt(day), min: FIRST_DAY, max: LAST_DAY, encode };
}

/** The length of a text that the program takes apart. */
export function lengthIn(node: Layout, bytes: Bytes): Scalar | undefined {
  if (node.kind !== 'field' || node.type.kind !== 'text' || node.hints?.only) return undefined;
  const text = trimBlanks(bytes);
  const encode = (length: bigint): Bytes =>
    fitted(text.padEnd(Number(length), text || 'A').slice(0, Number(length)), node.size);
  return { value: BigInt(text.length), min: 0n, max: BigInt(node.size), encode };
}

export function encodeDate(node: Layout, pattern: string, time: number): Bytes {
  const text = formatDate(pattern, time);
  const isNumber = node.kind === 'field' && node.type.kind === 'number';
  return isNumber ? encodeNumber(node.type as NumberType, node.size, BigInt(text)) : fitted(text, node.size);
}

export function clamped({ min, max }: Pick<Scalar, 'min' | 'max'>, value: bigint): bigint {
  return value < min ? min : value > max ? max : value;
}

function textAsNumber({ size, hints }: Layout, bytes: Bytes): NumberType | undefined {
  if (/^\d+$/.test(bytes)) return digitsType(size);
  if (hints?.numericText !== 'decimal') return undefined;
  const scale = /\.(\d+)/.exec(bytes)?.[1]?.length ?? 0;
  const digits = Math.max(1, Math.min(15, size - 2));
  return { ...digitsType(digits), scale, signed: size > 2, storage: { usage: 'typed', decimalComma: false } };
}
