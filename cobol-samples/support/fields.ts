import { Money } from './money.ts';

/** Cuts a fixed-width record into named fields, in the order given. A short record is padded with blanks. */
export function splitRecord<Name extends string>(record: string, widths: Record<Name, number>): Record<Name, string> {
  let end = 0;
  const fields = Object.entries<number>(widths).map(([name, width]) => {
    end += width;
    return [name, record.slice(end - width, end).padEnd(width)];
  });
  return Object.fromEntries(fields);
}

/** Reads USAGE DISPLAY. GnuCOBOL marks a negative number by writing its last digit as one of `p` to `y`. */
export function decodeZoned(field: string, scale = 0): Money {
  const negativeDigit = 'pqrstuvwxy'.indexOf(field.slice(-1));
  const digits = negativeDigit < 0 ? field : `-${field.slice(0, -1)}${negativeDigit}`;
  return new Money(`${digits}e-${scale}`);
}

/** Reads COMP-3. */
export function decodePacked(field: string, scale = 0): Money {
  const nibbles = [...field].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
  return new Money(`${nibbles.endsWith('d') ? '-' : ''}${nibbles.slice(0, -1)}e-${scale}`);
}

/** Writes signed COMP-3 of an odd number of digits. */
export function encodePacked(value: Money, digits: number, scale = 0): string {
  return fromHex(storedDigits(value, digits, scale) + (value.lessThan(0) ? 'd' : 'c'));
}

/** Reads signed COMP, which is big-endian. */
export function decodeBinary(field: string): number {
  const unsigned = [...field].reduce((value, byte) => value * 256n + BigInt(byte.charCodeAt(0)), 0n);
  return Number(BigInt.asIntN(field.length * 8, unsigned));
}

/** Writes COMP. */
export function encodeBinary(value: number, bytes: number): string {
  const unsigned = BigInt.asUintN(bytes * 8, BigInt(value));
  return fromHex(unsigned.toString(16).padStart(bytes * 2, '0'));
}

/** The digits that a field keeps of a value: those that do not fit are lost, at either end. */
export function storedDigits(value: Money | number, digits: number, scale = 0): string {
  const units = new Money(value).abs().times(`1e${scale}`).truncated();
  return units.toFixed().padStart(digits, '0').slice(-digits);
}

function fromHex(hex: string): string {
  return hex.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16)));
}
