import type { Io } from 'cobol-parity';
import { edit } from '../support/edited.ts';
import { decodeZoned, splitRecord } from '../support/fields.ts';
import { Money, roundToCents } from '../support/money.ts';

interface TimeCard {
  employee: string;
  name: string;
  hours: Money;
  rate: Money;
  filingStatus: string;
  allowances: Money;
}

const REGULAR_HOURS = 40;
const MAX_HOURS = 80;
const ALLOWANCE = '82.70';
const SOCIAL_SECURITY_RATE = '0.062';
const REJECTED = 8;

export default function payroll(io: Io, roundSocialSecurity = roundToCents): number {
  const card = parseTimeCard(io.accept() ?? '');
  const problem = problemWith(card);
  if (problem) {
    io.display(`REJECTED ${card.employee}: ${problem}`);
    return REJECTED;
  }

  const { regular, overtime } = earnings(card);
  const gross = regular.plus(overtime);
  const tax = incomeTax(gross, card);
  const socialSecurity = roundSocialSecurity(gross.times(SOCIAL_SECURITY_RATE));

  const print = (label: string, amount: Money) => io.display(label.padEnd(16), edit(amount, '$$$$,$$9.99'));
  io.display(`PAY STUB ${card.employee} ${card.name}`);
  print('REGULAR', regular);
  if (overtime.greaterThan(0)) print('OVERTIME', overtime);
  print('GROSS PAY', gross);
  print('INCOME TAX', tax);
  print('SOCIAL SECURITY', socialSecurity);
  print('NET PAY', gross.minus(tax).minus(socialSecurity));
  return 0;
}

function parseTimeCard(line: string): TimeCard {
  const fields = splitRecord(line, { employee: 6, name: 20, hours: 4, rate: 5, filingStatus: 1, allowances: 1 });
  return {
    ...fields,
    hours: decodeZoned(fields.hours, 2),
    rate: decodeZoned(fields.rate, 2),
    allowances: decodeZoned(fields.allowances),
  };
}

function problemWith({ hours, filingStatus }: TimeCard): string | undefined {
  if (hours.greaterThan(MAX_HOURS)) return `OVER ${MAX_HOURS} HOURS`;
  if (filingStatus !== 'S' && filingStatus !== 'M') return 'FILING STATUS';
  return undefined;
}

function earnings({ hours, rate }: TimeCard): { regular: Money; overtime: Money } {
  const regularHours = Money.min(hours, REGULAR_HOURS);
  return {
    regular: roundToCents(regularHours.times(rate)),
    overtime: roundToCents(hours.minus(regularHours).times(rate).times('1.5')),
  };
}

function incomeTax(gross: Money, { allowances, filingStatus }: TimeCard): Money {
  const taxable = Money.max(gross.minus(allowances.times(ALLOWANCE)), 0);
  const inLowerBracket = Money.min(taxable, filingStatus === 'M' ? 1800 : 900);
  return roundToCents(inLowerBracket.times('0.12').plus(taxable.minus(inLowerBracket).times('0.22')));
}
