import type { Io } from 'cobol-parity';
import { edit } from '../support/edited.ts';
import { decodeZoned, splitRecord } from '../support/fields.ts';
import { Money, roundToCents, sum, ZERO } from '../support/money.ts';
import { discountOn } from './discount.ts';

interface Order {
  number: string;
  customer: string;
  customerClass: string;
  taxExempt: boolean;
  lineCount: number;
}

interface InvoiceLine {
  item: string;
  quantity: number;
  amount: Money;
  discount: Money;
}

const SALES_TAX_RATE = '0.0825';
const FREIGHT = new Money('14.50');
const FREE_FREIGHT_FROM = 250;
const NOTHING_TO_BILL = 4;

export default function invoice(io: Io): number {
  const order = parseOrder(io.accept() ?? '');
  if (order.lineCount === 0) {
    io.display(`ORDER ${order.number} HAS NO LINES`);
    return NOTHING_TO_BILL;
  }

  const lines = Array.from({ length: order.lineCount }, () => priceLine(io.accept() ?? '', order));
  const goods = sum(lines.map(({ amount, discount }) => amount.minus(discount)));
  const tax = order.taxExempt ? ZERO : roundToCents(goods.times(SALES_TAX_RATE));
  const freight = goods.lessThan(FREE_FREIGHT_FROM) ? FREIGHT : ZERO;

  const printTotal = (label: string, amount: Money) => io.display(label.padEnd(11), edit(amount, '$$$,$$$,$$9.99'));
  io.display(`INVOICE ${order.number} ${order.customer}`);
  for (const line of lines) io.display(formatLine(line));
  printTotal('GOODS', goods);
  printTotal('SALES TAX', tax);
  printTotal('FREIGHT', freight);
  printTotal('AMOUNT DUE', sum([goods, tax, freight]));
  return 0;
}

function parseOrder(header: string): Order {
  const fields = splitRecord(header, { number: 6, customer: 20, customerClass: 1, taxExempt: 1, lineCount: 1 });
  return { ...fields, taxExempt: fields.taxExempt === 'Y', lineCount: Number(fields.lineCount) };
}

function priceLine(line: string, { customerClass }: Order): InvoiceLine {
  const fields = splitRecord(line, { item: 8, quantity: 3, unitPrice: 6 });
  const quantity = Number(fields.quantity);
  const amount = decodeZoned(fields.unitPrice, 2).times(quantity);
  return { item: fields.item, quantity, amount, discount: discountOn({ customerClass, quantity, amount }) };
}

function formatLine({ item, quantity, amount, discount }: InvoiceLine): string {
  return `${item} ${edit(quantity, 'ZZ9')} ${edit(amount, 'Z,ZZZ,ZZ9.99')} LESS ${edit(discount, 'Z,ZZ9.99')}`;
}
