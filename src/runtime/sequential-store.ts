import { type Bytes, fitted, overwrite } from '../data/bytes.ts';
import { asStored, type FileFormat, variableHeader } from '../data/file-format.ts';
import { checkedInteger } from './checks.ts';
import type { FileStatus, OpenMode, ReadResult, WriteOptions } from './io.ts';
import { nothingRead, recordRead, type Store } from './store.ts';

/** Sequential and line sequential files, kept as their image because ADVANCING writes between the records. */
export class SequentialStore implements Store {
  readonly #format: FileFormat;
  protected contents: Bytes;
  #offset = 0;
  #lastSize = 0;
  #lineOpen = false;

  constructor(format: FileFormat, image: Bytes) {
    this.#format = format;
    this.contents = image;
  }

  open(mode: OpenMode): void {
    if (mode === 'output') this.contents = '';
    this.#offset = 0;
  }

  close(): void {
    if (this.#lineOpen) this.contents += '\n';
    this.#lineOpen = false;
  }

  next(): ReadResult {
    const { organization, minSize, maxSize } = this.#format;
    if (organization === 'line') return this.#nextLine();
    if (this.#offset >= this.contents.length) return nothingRead('10');
    this.#lastSize = maxSize;
    if (minSize !== maxSize) {
      const header = this.#take(variableHeader(0).length);
      if (header.length < variableHeader(0).length) return nothingRead('30');
      this.#lastSize = (header.charCodeAt(0) << 8) | header.charCodeAt(1);
    }
    const record = this.#take(this.#lastSize);
    if (record.length === this.#lastSize) return recordRead(record);
    return record === '' ? nothingRead('10') : { ...recordRead(record), status: '04' };
  }

  write(record: Bytes, { after, before }: WriteOptions): FileStatus {
    if (after !== undefined && before !== undefined) throw new TypeError('Give either after or before, not both.');
    const { organization, minSize, maxSize } = this.#format;
    const isLine = organization === 'line';
    const header = isLine || minSize === maxSize ? '' : variableHeader(record.length);
    const trailing = before ?? (isLine && after === undefined ? 1 : undefined);
    this.contents += advancing(after) + header + asStored(this.#format, record) + advancing(trailing);
    if (after !== undefined || trailing !== undefined) this.#lineOpen = after !== undefined;
    return '00';
  }

  rewrite(record: Bytes): FileStatus {
    if (record.length !== this.#lastSize) return '44';
    this.contents = overwrite(this.contents, this.#offset - record.length, record);
    return '00';
  }

  image(): Bytes {
    return this.contents;
  }

  #nextLine(): ReadResult {
    const end = this.contents.indexOf('\n', this.#offset);
    const line = this.contents.slice(this.#offset, end < 0 ? undefined : end).replaceAll('\r', '');
    this.#offset = end < 0 ? this.contents.length : end + 1;
    if (end < 0 && line === '') return nothingRead('10');
    const { maxSize } = this.#format;
    return { status: '00', record: fitted(line, maxSize), length: Math.min(line.length, maxSize) };
  }

  #take(size: number): Bytes {
    const bytes = this.contents.slice(this.#offset, this.#offset + size);
    this.#offset += bytes.length;
    return bytes;
  }
}

function advancing(lines: WriteOptions['after']): Bytes {
  if (lines === undefined) return '';
  if (lines === 'page') return '\f';
  return '\n'.repeat(checkedInteger(lines, 'The number of lines to advance')) || '\r';
}
