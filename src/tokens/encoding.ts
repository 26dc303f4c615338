import { InputError } from '../errors';
import { formatNumber } from '../text/words';
import { startCounter } from './counter';
import { IS_BIG_ENDIAN, readDataFileInto, unusable } from './data-file';
import { type EncodingName, sectionsOf, tableFileName } from './table-format';

/** Views of the counter's memory, which the next text overwrites. */
export interface Encoded {
  /** In UTF-8. A lone surrogate becomes U+FFFD, as it does on its way to a model. */
  bytes: Uint8Array;
  /** Each is its rank << 8 | its length in bytes. */
  tokens: Int32Array;
}

/** One of OpenAI's byte-pair encodings. It knows no special tokens: `<|endoftext|>` is plain text. */
export class TokenEncoding {
  /** The number of tokens that it has. */
  readonly size: number;
  private readonly counter = startCounter();
  private readonly textAt: number;

  /** `fill` puts the table file in the room that it asks for, which spares a copy of some megabytes. */
  constructor(
    private readonly name: EncodingName,
    fill: (roomFor: (size: number) => Buffer) => Buffer,
  ) {
    const at = this.counter.tableAt();
    const file = fill((size) => this.reserve(at, size));
    const sections = sectionsOf(file);
    if (!sections) throw unusable(tableFileName(name), 'damaged');
    const { size, ranges, slots, highs, lows, bytes } = sections;
    this.counter.openTable(at + ranges, at + slots, at + highs, at + lows, at + bytes);
    this.counter.noteAsciiTraits();
    this.size = size;
    this.textAt = at + file.length;
  }

  traitsOf(codePoint: number): number {
    return this.counter.traitsOf(codePoint);
  }

  encode(text: string): Encoded {
    const { counter, textAt } = this;
    const length = Buffer.byteLength(text);
    this.reserve(textAt, length).write(text);
    const count = counter.encode(textAt, length, this.name === 'o200k');
    if (count < 0) throw tooLong(length);
    const { buffer } = counter.memory;
    const tokensAt = counter.tokensAt(textAt, length);
    if (IS_BIG_ENDIAN) Buffer.from(buffer, tokensAt, count * 4).swap32();
    return { bytes: new Uint8Array(buffer, textAt, length), tokens: new Int32Array(buffer, tokensAt, count) };
  }

  private reserve(start: number, length: number): Buffer {
    if (!this.counter.reserve(start, length, 1)) throw tooLong(length);
    return Buffer.from(this.counter.memory.buffer, start, length);
  }
}

function tooLong(bytes: number): InputError {
  return new InputError(`there is not enough memory to count a text of ${formatNumber(bytes)} bytes`);
}

const loaded: Partial<Record<EncodingName, TokenEncoding>> = {};

export function getEncoding(name: EncodingName): TokenEncoding {
  loaded[name] ??= new TokenEncoding(name, (roomFor) => readDataFileInto(tableFileName(name), roomFor));
  return loaded[name];
}
