import { IS_BIG_ENDIAN, unusable } from './data-file';
import { FORMAT_VERSION, HEADER_WORDS, hashBytes } from './table-format';

/** Above every rank, so that a pair which is no token is never the best merge. */
export const NO_RANK = 0x3fffffff;

/** An encoding's tokens, and the Unicode traits that its text is split by. */
export class Table {
  /** The number of tokens. */
  readonly size: number;
  private readonly ranges: Int32Array;
  private readonly slots: Int32Array;
  private readonly highs: Uint16Array;
  private readonly lows: Uint8Array;
  private readonly tokens: Uint8Array;

  constructor(file: Buffer, name: string) {
    const damaged = () => unusable(name, 'damaged');
    if (file.length < HEADER_WORDS * 4 || file.readInt32LE(0) !== FORMAT_VERSION) throw damaged();
    let used = HEADER_WORDS * 4;
    const section = (count: number, width: 1 | 2 | 4) => {
      const bytes = file.subarray(used, used + count * width);
      if (bytes.length !== count * width) throw damaged();
      if (IS_BIG_ENDIAN && width > 1) bytes[width === 2 ? 'swap16' : 'swap32']();
      used += bytes.length;
      return [bytes.buffer, bytes.byteOffset, count] as const;
    };
    this.size = file.readUInt32LE(8);
    this.ranges = new Int32Array(...section(file.readUInt32LE(4), 4));
    this.slots = new Int32Array(...section(file.readUInt32LE(12), 4));
    this.highs = new Uint16Array(...section(this.size + 1, 2));
    this.lows = new Uint8Array(...section(this.size + 1, 1));
    this.tokens = new Uint8Array(...section(((this.highs.at(-1) as number) << 8) | (this.lows.at(-1) as number), 1));
  }

  /** The rank of the token that is exactly these bytes, or NO_RANK. */
  rank(bytes: Uint8Array, start: number, end: number): number {
    const { slots, highs, lows, tokens } = this;
    const mask = slots.length - 1;
    const length = end - start;
    for (let slot = hashBytes(bytes, start, end) & mask; ; slot = (slot + 1) & mask) {
      const entry = slots[slot] as number;
      if (entry === 0) return NO_RANK;
      const low = lows[entry - 1] as number;
      // No token is 256 bytes long, so the low parts of two offsets tell its length.
      if ((((lows[entry] as number) - low) & 0xff) !== length) continue;
      const offset = ((highs[entry - 1] as number) << 8) | low;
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
