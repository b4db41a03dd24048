import type { Io } from 'cobol-parity';
import { decodeBinary, decodePacked, encodeBinary, encodePacked, splitRecord } from '../support/fields.ts';
import { type Money, roundToCents, ZERO } from '../support/money.ts';

interface Loan {
  principal: Money;
  annualPercent: Money;
  from: Date | undefined;
  to: Date | undefined;
  basis: string;
  daysInArrears: number;
}

interface Accrual {
  status: (typeof STATUS)[keyof typeof STATUS];
  days?: number;
  interest?: Money;
}

interface DayCount {
  daysInYear: number;
  dayNumber(date: Date): number;
}

const STATUS = { ok: '00', badDate: '10', datesReversed: '20', badBasis: '30', tooLarge: '40' } as const;
const MAX_INTEREST = '999999999.99';
const DEFAULT_SURCHARGE = '2.5';
const FIRST_YEAR = 1601;

const DAY_COUNTS: Record<string, DayCount> = {
  A: { daysInYear: 365, dayNumber: actualDay },
  M: { daysInYear: 360, dayNumber: actualDay },
  E: { daysInYear: 360, dayNumber: dayInThirtyDayMonths },
};

export default function loanInterest(io: Io): void {
  const { status, days = 0, interest = ZERO } = accrue(parseLoan(io.linkage[0] ?? ''));
  io.linkage[1] = status + encodeBinary(days, 4) + encodePacked(interest, 11, 2);
}

function accrue({ principal, annualPercent, from, to, basis, daysInArrears }: Loan): Accrual {
  if (!from || !to) return { status: STATUS.badDate };
  if (from > to) return { status: STATUS.datesReversed };
  const dayCount = DAY_COUNTS[basis];
  if (!dayCount) return { status: STATUS.badBasis };

  const days = dayCount.dayNumber(to) - dayCount.dayNumber(from);
  const inDefault = daysInArrears > 90 && principal.greaterThan(0);
  const perYear = principal.times(annualPercent.plus(inDefault ? DEFAULT_SURCHARGE : 0)).dividedBy(100);
  const interest = roundToCents(perYear.times(days).dividedBy(dayCount.daysInYear));
  if (interest.abs().greaterThan(MAX_INTEREST)) return { status: STATUS.tooLarge, days };
  return { status: STATUS.ok, days, interest };
}

function parseLoan(request: string): Loan {
  const fields = splitRecord(request, { principal: 6, annualPercent: 3, from: 8, to: 8, basis: 1, daysInArrears: 2 });
  return {
    principal: decodePacked(fields.principal, 2),
    annualPercent: decodePacked(fields.annualPercent, 3),
    from: parseDate(fields.from),
    to: parseDate(fields.to),
    basis: fields.basis,
    daysInArrears: decodeBinary(fields.daysInArrears),
  };
}

function parseDate(text: string): Date | undefined {
  const { year, month, day } = splitRecord(text, { year: 4, month: 2, day: 2 });
  const date = new Date(Date.UTC(Number(year), Number(month) - 1, Number(day)));
  // Date rolls 30 February over into March instead of refusing it.
  const exists = date.getUTCMonth() + 1 === Number(month) && date.getUTCDate() === Number(day);
  return exists && Number(year) >= FIRST_YEAR ? date : undefined;
}

function actualDay(date: Date): number {
  return date.getTime() / 86_400_000;
}

function dayInThirtyDayMonths(date: Date): number {
  return date.getUTCFullYear() * 360 + date.getUTCMonth() * 30 + Math.min(date.getUTCDate(), 30);
}
