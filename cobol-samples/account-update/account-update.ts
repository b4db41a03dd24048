import type { Io } from 'cobol-parity';
import { decodePacked, decodeZoned, encodePacked, splitRecord, storedDigits } from '../support/fields.ts';
import { FILE_STATUS, type File } from '../support/files.ts';
import { type Money, ZERO } from '../support/money.ts';

interface Transaction {
  account: string;
  type: string;
  amount: Money;
}

interface Account {
  number: string;
  balance: Money;
  overdraftLimit: Money;
}

/** The master file's answer, or the reason why a change was not attempted. */
type Posting = { status: string } | { refusal: string };

const TYPE = { open: 'O', deposit: 'D', withdrawal: 'W', close: 'C' } as const;
const MAX_BALANCE = '9999999.99';
const SOME_REJECTED = 4;
const FILE_ERROR = 12;

const REFUSAL_BY_STATUS: Record<string, string> = {
  [FILE_STATUS.duplicateKey]: 'ALREADY OPEN',
  [FILE_STATUS.notFound]: 'NO SUCH ACCOUNT',
};

export default function accountUpdate(io: Io): number {
  const check = (action: string, status: string) => {
    if (status === FILE_STATUS.ok) return;
    io.display(`${action.padEnd(16)}FAILED, STATUS ${status}`);
    io.stopRun(FILE_ERROR);
  };

  const transactions = io.file('TRANS');
  const accounts = io.file('ACCOUNTS');
  const rejects = io.file('REJECTS');
  check('OPEN TRANS', transactions.open('input'));
  check('OPEN ACCOUNTS', accounts.open('i-o'));
  check('OPEN REJECTS', rejects.open('output'));

  let posted = 0;
  let rejected = 0;
  for (let next = transactions.read(); next.status !== FILE_STATUS.end; next = transactions.read()) {
    check('READ TRANS', next.status);
    const posting = post(parseTransaction(next.record), accounts);
    const refusal = 'refusal' in posting ? posting.refusal : REFUSAL_BY_STATUS[posting.status];
    if (refusal) {
      check('WRITE REJECTS', rejects.write(next.record + refusal.padEnd(20)));
      rejected += 1;
    } else if ('status' in posting) {
      check('UPDATE ACCOUNTS', posting.status);
      posted += 1;
    }
  }

  for (const file of [transactions, accounts, rejects]) file.close();
  io.display(`POSTED ${storedDigits(posted, 5)} REJECTED ${storedDigits(rejected, 5)}`);
  return rejected > 0 ? SOME_REJECTED : 0;
}

function post({ account: number, type, amount }: Transaction, accounts: File): Posting {
  if (type === TYPE.open) {
    return { status: accounts.write(formatAccount({ number, balance: amount, overdraftLimit: ZERO })) };
  }

  const { status, record } = accounts.read({ key: number });
  if (status !== FILE_STATUS.ok) return { status };
  const account = parseAccount(record);
  const save = (balance: Money) => ({ status: accounts.rewrite(formatAccount({ ...account, balance })) });

  switch (type) {
    case TYPE.deposit: {
      const balance = account.balance.plus(amount);
      return balance.greaterThan(MAX_BALANCE) ? { refusal: 'BALANCE TOO LARGE' } : save(balance);
    }
    case TYPE.withdrawal: {
      const balance = account.balance.minus(amount);
      return balance.lessThan(account.overdraftLimit.negated()) ? { refusal: 'INSUFFICIENT FUNDS' } : save(balance);
    }
    case TYPE.close:
      return account.balance.isZero() ? { status: accounts.delete({ key: number }) } : { refusal: 'BALANCE NOT ZERO' };
    default:
      return { refusal: 'UNKNOWN TYPE' };
  }
}

function parseTransaction(record: string): Transaction {
  const fields = splitRecord(record, { account: 8, type: 1, amount: 9 });
  return { ...fields, amount: decodeZoned(fields.amount, 2) };
}

function parseAccount(record: string): Account {
  const { number, balance, overdraftLimit } = splitRecord(record, { number: 8, balance: 5, overdraftLimit: 5 });
  return { number, balance: decodePacked(balance, 2), overdraftLimit: decodeZoned(overdraftLimit) };
}

function formatAccount({ number, balance, overdraftLimit }: Account): string {
  return number + encodePacked(balance, 9, 2) + storedDigits(overdraftLimit, 5);
}
