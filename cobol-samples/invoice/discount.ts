import { Money, truncateToCents } from '../support/money.ts';

export interface Purchase {
  customerClass: string;
  quantity: number;
  amount: Money;
}

const PERCENT_BY_CLASS: Record<string, string> = { W: '12.5', T: '5' };
const MAX_DISCOUNT = 5000;

/** The discount on one order line. Fractions of a cent are not given away. */
export function discountOn({ customerClass, quantity, amount }: Purchase): Money {
  const percent = Money.sum(PERCENT_BY_CLASS[customerClass] ?? 0, volumePercent(quantity));
  return Money.min(truncateToCents(amount.times(percent).dividedBy(100)), MAX_DISCOUNT);
}

function volumePercent(quantity: number): string {
  if (quantity >= 100) return '4';
  return quantity >= 25 ? '1.5' : '0';
}
