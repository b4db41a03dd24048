import type { Io } from 'cobol-parity';
import { edit } from '../support/edited.ts';
import { decodeZoned, splitRecord } from '../support/fields.ts';
import { FILE_STATUS, type File, readAll } from '../support/files.ts';
import { type Money, sum } from '../support/money.ts';

interface Sale {
  region: string;
  branch: string;
  policy: string;
  premium: Money;
}

interface Row {
  text: string;
  amount: Money;
  /** 2 leaves a blank line above the row. */
  spacing: 1 | 2;
}

const PAGE_DEPTH = 20;
const HEADING_DEPTH = 3;
const FILE_ERROR = 12;

export default function salesReport(io: Io): number {
  const input = io.file('SALES');
  const opened = input.open('input');
  if (opened !== FILE_STATUS.ok) {
    io.display(`CANNOT OPEN SALES, STATUS ${opened}`);
    return FILE_ERROR;
  }

  const { records, status } = readAll(input);
  printPages(io.file('SALESRPT'), reportRows(records.map(parseSale)));
  if (status === FILE_STATUS.end) return 0;
  io.display(`CANNOT READ SALES, STATUS ${status}`);
  return FILE_ERROR;
}

function parseSale(record: string): Sale {
  const fields = splitRecord(record, { region: 2, branch: 3, policy: 10, premium: 7 });
  return { ...fields, premium: decodeZoned(fields.premium, 2) };
}

function* reportRows(sales: Sale[]): Generator<Row> {
  for (const [region, inRegion] of runsOf(sales, 'region')) {
    for (const [branch, inBranch] of runsOf(inRegion, 'branch')) {
      for (const [index, { policy, premium }] of inBranch.entries()) {
        yield { text: `${region} ${branch} ${policy}`, amount: premium, spacing: index === 0 ? 2 : 1 };
      }
      yield { text: `   TOTAL BRANCH ${branch}`, amount: total(inBranch), spacing: 1 };
    }
    yield { text: `TOTAL REGION ${region}`, amount: total(inRegion), spacing: 2 };
  }
  yield { text: 'GRAND TOTAL', amount: total(sales), spacing: 2 };
}

/** Groups neighbours only: in unsorted input, a key that comes back starts a new group. */
function runsOf(sales: Sale[], field: 'region' | 'branch'): [string, Sale[]][] {
  const runs: [string, Sale[]][] = [];
  for (const sale of sales) {
    const last = runs.at(-1);
    if (last?.[0] === sale[field]) last[1].push(sale);
    else runs.push([sale[field], [sale]]);
  }
  return runs;
}

function total(sales: Sale[]): Money {
  return sum(sales.map(({ premium }) => premium));
}

function printPages(report: File, rows: Iterable<Row>): void {
  let page = 0;
  let linesLeft = 0;
  report.open('output');
  for (const { text, amount, spacing } of rows) {
    if (spacing > linesLeft) {
      page += 1;
      report.write(`${'PREMIUMS SOLD'.padEnd(32)}PAGE ${edit(page, 'ZZ9')}`, { after: 'page' });
      report.write(`${'RG BR  POLICY'.padEnd(31)}PREMIUM`, { after: 2 });
      linesLeft = PAGE_DEPTH - HEADING_DEPTH;
    }
    report.write(text.padEnd(24) + edit(amount, 'ZZZ,ZZZ,ZZ9.99CR'), { after: spacing });
    linesLeft -= spacing;
  }
  report.close();
}
