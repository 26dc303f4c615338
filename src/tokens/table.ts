import { existsSync, readFileSync } from 'node:fs';
import { endianness } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../errors';
import { type EncodingName, FORMAT_VERSION, HEADER_WORDS, hashBytes, tableFileName } from './table-format';

/** Above every rank, so that a pair which is no token is never the best merge. */
export const NO_RANK = 0x3fffffff;

/** An encoding's tokens, and the Unicode traits that its text is split by. */
export class Table {
  private readonly ranges: Int32Array;
  private readonly offsets: Int32Array;
  private readonly slots: Int32Array;
  private readonly tokens: Uint8Array;

  constructor(file: Buffer, path: string) {
    const damaged = () => new InputError(`the token table ${path} is damaged: build or install ctxtare again`);
    if (file.length < HEADER_WORDS * 4 || file.readInt32LE(0) !== FORMAT_VERSION) throw damaged();
    let used = HEADER_WORDS * 4;
    const words = (count: number) => {
      const section = file.subarray(used, used + count * 4);
      if (section.length !== count * 4) throw damaged();
      if (endianness() === 'BE') section.swap32();
      used += section.length;
      return new Int32Array(section.buffer, section.byteOffset, count);
    };
    this.ranges = words(file.readUInt32LE(4));
    this.offsets = words(file.readUInt32LE(8) + 1);
    this.slots = words(file.readUInt32LE(12));
    this.tokens = new Uint8Array(file.buffer, file.byteOffset + used, file.length - used);
    if (this.tokens.length !== this.offsets.at(-1)) throw damaged();
  }

  /** The rank of the token that is exactly these bytes, or NO_RANK. */
  rank(bytes: Uint8Array, start: number, end: number): number {
    const { offsets, slots, tokens } = this;
    const mask = slots.length - 1;
    const length = end - start;
    for (let slot = hashBytes(bytes, start, end) & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot] as number;
      if (entry === 0) return NO_RANK;
      const offset = offsets[entry - 1] as number;
      if ((offsets[entry] as number) - offset !== length) continue;
      let same = 0;
      while (same < length && tokens[offset + same] === bytes[start + same]) same++;
      if (same === length) return entry - 1;
    }
  }

  traitsOf(codePoint: number): number {
    const { ranges } = this;
    let low = 0;
    let high = ranges.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((ranges[middle] as number) >> 8 <= codePoint) low = middle;
      else high = middle - 1;
    }
    return (ranges[low] as number) & 0xff;
  }
}

export function loadTable(name: EncodingName): Table {
  // The package's root is one folder above the bundle and two above this source file.
  const places = ['..', '../..'].map((root) => join(__dirname, root, 'data', tableFileName(name)));
  const path = places.find((place) => existsSync(place));
  if (!path) throw new InputError(`the token table ${tableFileName(name)} is missing: build or install ctxtare again`);
  return new Table(readFileSync(path), path);
}
