import { Cursor } from './cursor.ts';
import type { FileDescription, Program } from './model.ts';
import { is, type Token } from './tokens.ts';

const DEVICE = /^(SYS(IN|IPT|OUT|LIST|LST|ERR)|STD(IN|OUT|ERR)|CONSOLE|PRINTER|C\d\d|CSP|TOP|FORMFEED)$/;
const CLAUSE_WORDS: string[] = (
  'ACCESS ALTERNATE ASSIGN BINARY COLLATING DUPLICATES FILE INDEXED LINE LOCK NOMINAL ORGANISATION ORGANIZATION ' +
  'PADDING PASSWORD RECORD RELATIVE RESERVE SEQUENTIAL SHARING SORT STATUS SUPPRESS WITH'
).split(' ');

/** Reads SPECIAL-NAMES and the SELECT entries. */
export function parseEnvironment(cursor: Cursor, program: Program): void {
  while (!cursor.done) {
    const token = cursor.next();
    if (token?.kind !== 'word') continue;
    const switchNumber = /^(?:UPSI|SWITCH|SW)-(\d+)$/.exec(token.value)?.[1];
    if (is(token, 'SELECT')) program.files.push(parseSelect(new Cursor(cursor.takeSentence()), token));
    else if (is(token, 'SEQUENCE')) program.collates = true;
    else if (is(token, 'DECIMAL-POINT')) program.notation.decimalComma = true;
    else if (is(token, 'CURRENCY')) {
      program.notation.currency = cursor.skip('SIGN', 'IS').next()?.value ?? '$';
      if (cursor.skip('WITH').take('PICTURE')) {
        program.notation.currency = cursor.skip('SYMBOL').peek()?.value ?? '$';
      }
    } else if (switchNumber) program.switches.push(Number(switchNumber));
    else if (DEVICE.test(token.value)) program.devices.set(cursor.skip('IS').peek()?.value ?? '', token.value);
  }
}

function parseSelect(cursor: Cursor, { at }: Token): FileDescription {
  const optional = cursor.take('OPTIONAL');
  const file: FileDescription = {
    name: cursor.skip('NOT', 'OPTIONAL').next()?.value ?? '',
    at,
    isSortFile: false,
    organization: 'sequential',
    access: 'sequential',
    optional,
    keys: [],
    size: { varying: false },
    records: [],
  };
  while (!cursor.done) parseClause(cursor, file);
  const stream = /^\/dev\/(stdin|stdout)$/.exec(file.assign?.value ?? '')?.[1];
  if (stream && file.organization === 'line') file.device = stream === 'stdin' ? 'stdin' : 'stdout';
  return file;
}

function parseClause(cursor: Cursor, file: FileDescription): void {
  const startsName = (): boolean => cursor.peek()?.kind === 'word' && !is(cursor.peek(), ...CLAUSE_WORDS);
  if (cursor.take('ASSIGN')) parseAssign(cursor, file);
  else if (cursor.take('ACCESS')) {
    const mode = cursor.skip('MODE', 'IS').next();
    file.access = is(mode, 'RANDOM') ? 'random' : is(mode, 'DYNAMIC') ? 'dynamic' : 'sequential';
  } else if (cursor.take('INDEXED')) file.organization = 'indexed';
  else if (cursor.take('LINE', 'LINE-SEQUENTIAL')) file.organization = 'line';
  else if (cursor.take('RELATIVE', 'ACTUAL')) {
    file.organization = 'relative';
    cursor.skip('KEY', 'IS');
    if (startsName()) file.relativeKey = cursor.takeName();
  } else if (cursor.take('STATUS')) file.status = cursor.skip('IS').takeName();
  else if (is(cursor.peek(), 'RECORD', 'ALTERNATE') && !is(cursor.peek(1), 'DELIMITER')) {
    const alternate = cursor.take('ALTERNATE');
    cursor.skip('RECORD', 'KEY', 'IS');
    if (!startsName()) return;
    let parts = [cursor.takeName()];
    if (cursor.take('=', 'SOURCE')) for (parts = [], cursor.skip('IS'); startsName(); ) parts.push(cursor.takeName());
    const key = { parts, duplicates: cursor.skip('WITH').take('DUPLICATES') };
    if (alternate) file.keys.push(key);
    else file.keys.unshift(key);
  } else cursor.next();
}

function parseAssign(cursor: Cursor, file: FileDescription): void {
  cursor.skip('TO', 'USING', 'VARYING', 'EXTERNAL', 'DYNAMIC');
  if (cursor.sees('LINE', 'ADVANCING')) cursor.skip('LINE', 'ADVANCING', 'FILE');
  const device = cursor.peek();
  const isDevice = cursor.take(
    'DISK',
    'DISC',
    'TAPE',
    'RANDOM',
    'PRINTER',
    'PRINT',
    'PRINTER-1',
    'KEYBOARD',
    'DISPLAY',
  );
  const name = cursor.skip('FROM').peek();
  if (name && !(isDevice && is(name, ...CLAUSE_WORDS))) file.assign = cursor.next();
  else if (is(device, 'KEYBOARD', 'DISPLAY')) file.device = is(device, 'KEYBOARD') ? 'stdin' : 'stdout';
  else if (is(device, 'PRINTER', 'PRINT', 'PRINTER-1')) file.assign = device;
  if (is(device, 'KEYBOARD', 'DISPLAY', 'PRINTER', 'PRINT', 'PRINTER-1')) file.organization = 'line';
}
