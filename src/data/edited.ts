import type { Bytes } from './bytes.ts';
import { digitPositions, type Notation } from './picture.ts';

/** Writes a number through a numeric-edited picture. `units` must fit the picture's digits. */
export function editNumber(symbols: string, notation: Notation, units: bigint): Bytes {
  const negative = units < 0n;
  const positions = digitPositions(symbols);
  const digits = String(negative ? -units : units).padStart(positions.length, '0');
  const digitAt = new Map(positions.map((position, index) => [position, digits[index] ?? '0']));
  const fill = symbols.includes('*') ? '*' : ' ';
  const floating = [...'$+-'].find((symbol) => symbols.indexOf(symbol) !== symbols.lastIndexOf(symbol));
  const shown = (symbol: string): string => showSymbol(symbol, negative, notation);
  if (units === 0n && !symbols.includes('9')) {
    return symbols.replace(/[VP]/g, '').replace(/./g, (symbol) => (symbol === '.' && fill === '*' ? shown('.') : fill));
  }

  const firstKept = [...symbols].findIndex((symbol, at) => '9.V'.includes(symbol) || (digitAt.get(at) ?? '0') !== '0');
  const firstSuppressed = floating ? symbols.indexOf(floating) : symbols.search(/[Z*]/);
  const text = [...symbols].map((symbol, at) => {
    if (floating && at === firstKept - 1 && at >= firstSuppressed) return shown(floating);
    if (firstSuppressed >= 0 && at >= firstSuppressed && at < firstKept) return fill;
    return digitAt.get(at) ?? shown(symbol);
  });
  const credit = /CR|DB/.exec(symbols);
  if (credit) text.splice(credit.index, 2, negative ? credit[0] : '  ');
  return text.join('');
}

/** The units in an edited field, or `undefined` if the picture could not have written these bytes. */
export function readEdited(symbols: string, notation: Notation, bytes: Bytes): bigint | undefined {
  const stored = symbols.replace(/[VP]/g, '');
  const digits = digitPositions(stored).map((at) => (/\d/.test(bytes[at] ?? '') ? bytes[at] : '0'));
  const units = BigInt(digits.join('')) * (/-|CR|DB/.test(bytes) ? -1n : 1n);
  return editNumber(symbols, notation, units) === bytes ? units : undefined;
}

function showSymbol(symbol: string, negative: boolean, { decimalComma, currency }: Notation): string {
  const shown: Record<string, string> = {
    '+': negative ? '-' : '+',
    '-': negative ? '-' : ' ',
    '.': decimalComma ? ',' : '.',
    ',': decimalComma ? '.' : ',',
    $: currency,
    B: ' ',
    V: '',
    P: '',
  };
  return shown[symbol] ?? symbol;
}
