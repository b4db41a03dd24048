import { Decimal } from 'decimal.js';

/** A clone, so that other users of decimal.js cannot change the precision. No COBOL field comes near 60 digits. */
export const Money = Decimal.clone({ precision: 60, rounding: Decimal.ROUND_HALF_UP });
export type Money = Decimal;

export const ZERO = new Money(0);

/** COBOL's ROUNDED: a tie goes away from zero. */
export const roundToCents = (amount: Money): Money => amount.toDecimalPlaces(2, Money.ROUND_HALF_UP);

/** What COBOL does without ROUNDED. */
export const truncateToCents = (amount: Money): Money => amount.toDecimalPlaces(2, Money.ROUND_DOWN);

export const sum = (amounts: Money[]): Money => amounts.reduce((total, amount) => total.plus(amount), ZERO);
