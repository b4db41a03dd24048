import { createInterface } from 'node:readline';
import { edit } from '../support/edited.ts';
import { Money, roundToCents, sum } from '../support/money.ts';

const PRICE_PER_KILO: Record<string, string> = { L: '0.85', N: '1.45', I: '4.15' };
const BASE_PRICE = '4.95';
const HEAVY_ABOVE_KILOS = 30;
const HEAVY_FACTOR = '1.175';
const MAX_KILOS = 150;
const INSURANCE_RATE = '0.0085';
const MIN_PREMIUM = '2.50';

const terminal = createInterface({ input: process.stdin });
const answers = terminal[Symbol.asyncIterator]();
const charges: Money[] = [];

console.log('SHIPPING QUOTES');
for (let choice = await menu(); choice !== 'Q' && choice !== ' '; choice = await menu()) {
  if (choice === '1') await quoteParcel();
  else if (choice === '2') await quoteInsurance();
  else if (choice === '3') printAmount('TOTAL', sum(charges));
  else console.log('NO SUCH CHOICE');
}
console.log('GOODBYE');
terminal.close();

function menu(): Promise<string> {
  console.log('1 PARCEL  2 INSURANCE  3 TOTAL  Q QUIT');
  return askLetter('CHOICE');
}

async function quoteParcel(): Promise<void> {
  const perKilo = PRICE_PER_KILO[await askLetter('ZONE (L, N, I)')];
  const kilos = Number(await ask('WEIGHT IN KG'));
  if (perKilo === undefined) console.log('NO SUCH ZONE');
  else if (kilos === 0 || kilos > MAX_KILOS) console.log(`WE CARRY 1 TO ${MAX_KILOS} KG`);
  else addCharge(carriage(kilos, perKilo));
}

function carriage(kilos: number, perKilo: string): Money {
  const price = new Money(perKilo).times(kilos).plus(BASE_PRICE);
  return kilos > HEAVY_ABOVE_KILOS ? roundToCents(price.times(HEAVY_FACTOR)) : price;
}

async function quoteInsurance(): Promise<void> {
  const declared = new Money(Number(await ask('DECLARED VALUE')));
  addCharge(Money.max(roundToCents(declared.times(INSURANCE_RATE)), MIN_PREMIUM));
}

function addCharge(charge: Money): void {
  charges.push(charge);
  printAmount('CHARGE', charge);
}

function printAmount(label: string, amount: Money): void {
  console.log(label.padEnd(7) + edit(amount, '$$,$$$,$$9.99'));
}

/** An empty answer counts as a blank. */
async function askLetter(question: string): Promise<string> {
  return (await ask(question)).padEnd(1).charAt(0).toUpperCase();
}

async function ask(question: string): Promise<string> {
  process.stdout.write(`${question}? `);
  const { done, value } = await answers.next();
  return done ? '' : value;
}
