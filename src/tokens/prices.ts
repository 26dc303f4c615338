import { IS_BIG_ENDIAN, unusable } from './data-file';
import type { TokenEncoding } from './encoding';
import { featuresOf, KINDS, seamName } from './features';
import { EDGES_FILE } from './table-format';

/** Tokens per feature. A feature that is not listed weighs nothing. */
export type Weights = Readonly<Record<string, number>>;

/** Prices are whole numbers, in hundredths of a token. */
export const PRICE_UNIT = 100;

/** A token starts with a kind of character, after a space or not, and follows a kind of character. */
const SEAMS = KINDS.length * 2 * KINDS.length;

/** The edges are the same for every estimate. */
export interface SavedPrices {
  prices: Buffer;
  edges: Buffer;
}

function toNumbers(file: Buffer | undefined, length: number): Int16Array {
  if (!file) return new Int16Array(length);
  if (file.length !== length * 2) throw unusable('of prices', 'damaged');
  const native = IS_BIG_ENDIAN ? Buffer.from(file).swap16() : file;
  return new Int16Array(native.buffer, native.byteOffset, length);
}

function toFile(numbers: Int16Array): Buffer {
  const file = Buffer.from(numbers.slice().buffer);
  return IS_BIG_ENDIAN ? file.swap16() : file;
}

/**
 * What each o200k_base token is worth in another tokenizer, worked out from the weights when it is first met.
 * A cold process spends more time on that than on counting, so the build saves full lists for the usual estimates.
 */
export class PriceList {
  /** By start * KINDS.length + the kind before it. */
  readonly seams: Int16Array;
  /** By rank: the price of the token itself. */
  readonly own: Int16Array;
  /** By rank: 1 + start * KINDS.length + the kind of its last character; 0 until the price is known for good. */
  readonly edges: Uint8Array;
  private readonly prices: Int16Array;

  constructor(
    private readonly encoding: TokenEncoding,
    private readonly weightOf: (feature: string) => number,
    saved?: SavedPrices,
  ) {
    this.prices = toNumbers(saved?.prices, SEAMS + encoding.size);
    this.seams = this.prices.subarray(0, SEAMS);
    this.own = this.prices.subarray(SEAMS);
    this.edges = saved?.edges ?? new Uint8Array(encoding.size);
    if (this.edges.length !== encoding.size) throw unusable(EDGES_FILE, 'damaged');
    if (saved) return;
    const seamNames = KINDS.flatMap((head) =>
      [false, true].flatMap((spaced) => KINDS.map((tail) => seamName(tail, head, spaced))),
    );
    this.seams.set(seamNames.map((name) => this.priceOf([name])));
  }

  /** Sets the token's own price and returns its edges. Part of a character is priced anew at each place. */
  appraise(bytes: Uint8Array, start: number, end: number, rank: number): number {
    const { names, head, spaced, tail, whole } = featuresOf(bytes, start, end, rank, this.encoding);
    const edges = 1 + (KINDS.indexOf(head) * 2 + Number(spaced)) * KINDS.length + KINDS.indexOf(tail);
    this.own[rank] = this.priceOf(names);
    if (whole) this.edges[rank] = edges;
    return edges;
  }

  save(): SavedPrices {
    return { prices: toFile(this.prices), edges: Buffer.from(this.edges) };
  }

  private priceOf(features: string[]): number {
    let sum = 0;
    for (const name of features) sum += this.weightOf(name);
    return Math.round(sum * PRICE_UNIT);
  }
}
