import { IS_BIG_ENDIAN, unusable } from './data-file';
import { featuresOf, KINDS, seamName } from './features';
import type { Table } from './table';

/** Tokens per feature. A feature that is not listed weighs nothing. */
export type Weights = Readonly<Record<string, number>>;

/** Prices are whole numbers, in hundredths of a token. */
export const PRICE_UNIT = 100;

/** A token starts with a kind of character, after a space or not, and follows a kind of character. */
const SEAMS = KINDS.length * 2 * KINDS.length;

/**
 * What each o200k_base token is worth in another tokenizer, worked out from the weights when it is first met.
 * A cold process spends more time on that than on counting, so the build saves a full list for the default estimate.
 */
export class PriceList {
  /** By start * KINDS.length + the kind before it. */
  readonly seams: Int16Array;
  /** By rank: the price of the token itself. */
  readonly own: Int16Array;
  /** By rank: 1 + start * KINDS.length + the kind of its last character; 0 until the price is known for good. */
  readonly edges: Int16Array;
  private readonly all: Int16Array;
  private weights: Weights | undefined;

  constructor(
    private readonly table: Table,
    private readonly loadWeights: () => Weights,
    saved?: Buffer,
  ) {
    const length = SEAMS + table.size * 2;
    if (saved && saved.length !== length * 2) throw unusable('of prices', 'damaged');
    if (IS_BIG_ENDIAN) saved?.swap16();
    this.all = saved ? new Int16Array(saved.buffer, saved.byteOffset, length) : new Int16Array(length);
    this.seams = this.all.subarray(0, SEAMS);
    this.own = this.all.subarray(SEAMS, SEAMS + table.size);
    this.edges = this.all.subarray(SEAMS + table.size);
    if (saved) return;
    const seamNames = KINDS.flatMap((head) =>
      [false, true].flatMap((spaced) => KINDS.map((tail) => seamName(tail, head, spaced))),
    );
    this.seams.set(seamNames.map((name) => this.priceOf([name])));
  }

  /** Sets the token's own price and returns its edges. Part of a character is priced anew at each place. */
  appraise(bytes: Uint8Array, start: number, end: number, rank: number): number {
    const { names, head, spaced, tail, whole } = featuresOf(bytes, start, end, rank, this.table);
    const edges = 1 + (KINDS.indexOf(head) * 2 + Number(spaced)) * KINDS.length + KINDS.indexOf(tail);
    this.own[rank] = this.priceOf(names);
    if (whole) this.edges[rank] = edges;
    return edges;
  }

  toFile(): Buffer {
    const file = Buffer.from(this.all.slice().buffer);
    return IS_BIG_ENDIAN ? file.swap16() : file;
  }

  private priceOf(features: string[]): number {
    this.weights ??= this.loadWeights();
    let sum = 0;
    for (const name of features) sum += this.weights[name] ?? 0;
    return Math.round(sum * PRICE_UNIT);
  }
}
