import { storedDigits } from './fields.ts';
import { Money } from './money.ts';

const PICTURE = /^(?<whole>[$Z,]*9+)(?:\.(?<fraction>9+))?(?<sign>-|CR)?$/;

/** Formats a number as a MOVE to an edited picture does, for pictures such as `ZZ9`, `Z,ZZ9.99-` and `$$,$$9.99CR`. */
export function edit(value: Money | number, picture: string): string {
  const { whole, fraction = '', sign = '' } = PICTURE.exec(picture)?.groups ?? {};
  if (whole === undefined) throw new Error(`Expected a picture such as Z,ZZ9.99-, got ${picture}`);

  // The first symbol of a floating dollar sign holds no digit.
  const currency = whole.startsWith('$') ? '$' : '';
  const places = whole.replaceAll(',', '').length - currency.length;
  const digits = storedDigits(value, places + fraction.length, fraction.length);

  const alwaysShown = whole.length - whole.indexOf('9');
  const significant = digits.slice(0, places).replace(/^0+/, '').padStart(alwaysShown, '0');
  const grouped = whole.includes(',') ? significant.replace(/\B(?=(\d{3})+$)/g, ',') : significant;
  const negative = new Money(value).lessThan(0) && /[1-9]/.test(digits);
  return [
    (currency + grouped).padStart(whole.length),
    fraction && `.${digits.slice(places)}`,
    negative ? sign : ' '.repeat(sign.length),
  ].join('');
}
