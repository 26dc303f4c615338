import { getEncoding, utf8 } from './encoding';
import { featuresOf, KINDS, type Kind, seamName } from './features';

/** Tokens per feature. A feature that is not listed weighs nothing. */
export type Weights = Readonly<Record<string, number>>;

/** A text is priced as if it began a line, with no constant added, so that the parts of a file add up to the file. */
export const START: Kind = 'newline';

/** However the weights of an unusual token add up, it is not free. */
const LEAST_COST = 0.25;

/** Accents, kana voicing marks and Hangul jamo, a few at a time: normalising a long run of marks is quadratic. */
const DECOMPOSED = /.[\u0300-\u036f\u1160-\u11ff\u3099\u309a]{1,3}/g;

/** Claude's tokenizers compose a letter and its accents before they count. */
export function compose(text: string): string {
  return text.replace(DECOMPOSED, (cluster) => cluster.normalize('NFC'));
}

interface Price {
  /** By the kind of character before the token. */
  seams: number[];
  own: number;
  tail: number;
}

/** Estimates another tokenizer's count as a weighted sum over the features of the text's o200k_base tokens. */
export function createEstimator(weights: Weights): (text: string) => number {
  const encoding = getEncoding('o200k');
  const seamsBefore = (spaced: boolean) =>
    KINDS.map((head) => KINDS.map((tail) => weights[seamName(tail, head, spaced)] ?? 0));
  const spacedSeams = seamsBefore(true);
  const bareSeams = seamsBefore(false);
  const prices = new Map<number, Price>();

  function priceOf(bytes: Uint8Array, start: number, end: number, rank: number): Price {
    const { names, head, spaced, tail, whole } = featuresOf(bytes, start, end, rank, encoding.table);
    let own = 0;
    for (const name of names) own += weights[name] ?? 0;
    const seams = (spaced ? spacedSeams : bareSeams)[KINDS.indexOf(head)] as number[];
    const price = { seams, own, tail: KINDS.indexOf(tail) };
    if (whole) prices.set(rank, price);
    return price;
  }

  return (text) => {
    if (text === '') return 0;
    const bytes = utf8(text);
    let total = 0;
    let tail = KINDS.indexOf(START);
    encoding.count(bytes, (rank, start, end) => {
      const price = prices.get(rank) ?? priceOf(bytes, start, end, rank);
      total += Math.max(LEAST_COST, price.own + (price.seams[tail] as number));
      tail = price.tail;
    });
    return Math.max(1, Math.round(total));
  };
}
