import { cached } from '../text/collections';
import { getEncoding } from './encoding';
import { KINDS, type Kind } from './features';
import { PRICE_UNIT, PriceList, type SavedPrices, type Weights } from './prices';

/** A text is priced as if it began a line, with no constant added, so that the parts of a file add up to the file. */
export const START: Kind = 'newline';

/** However the weights of an unusual token add up, it is not free. */
const LEAST_COST = 0.25 * PRICE_UNIT;

/** In characters. A remembered part keeps its whole text alive, and in an editor each keystroke makes a new text. */
const MOST_REMEMBERED = 2_000_000;

/** Accents, kana voicing marks and Hangul jamo, a few at a time: normalising a long run of marks is quadratic. */
const MARK = /[\u0300-\u036f\u1160-\u11ff\u3099\u309a]/;
const DECOMPOSED = new RegExp(`.${MARK.source}{1,3}`, 'g');

/** Claude's tokenizers compose a letter and its accents before they count. */
export function compose(text: string): string {
  return MARK.test(text) ? text.replace(DECOMPOSED, (cluster) => cluster.normalize('NFC')) : text;
}

/** Estimates another tokenizer's count as a weighted sum over the features of the text's o200k_base tokens. */
export function createEstimator(
  weights: Weights | ((feature: string) => number),
  saved?: SavedPrices,
): (text: string) => number {
  const encoding = getEncoding('o200k');
  const prices = new PriceList(
    encoding,
    typeof weights === 'function' ? weights : (feature) => weights[feature] ?? 0,
    saved,
  );
  const { seams, own, edges } = prices;
  const kinds = KINDS.length;

  const priceOf = (text: string) => {
    const { bytes, tokens } = encoding.encode(text);
    let total = 0;
    let before = KINDS.indexOf(START);
    for (let index = 0, end = 0; index < tokens.length; index++) {
      const token = tokens[index] as number;
      const rank = token >> 8;
      const start = end;
      end += token & 0xff;
      const edge = (edges[rank] || prices.appraise(bytes, start, end, rank)) - 1;
      const tail = edge % kinds;
      total += Math.max((own[rank] as number) + (seams[edge - tail + before] as number), LEAST_COST);
      before = tail;
    }
    return total;
  };

  // An audit counts a section in its file, in a skill's body and by itself. No token runs on into a heading.
  const known = new Map<string, number>();
  let remembered = 0;
  return (text) => {
    if (remembered > MOST_REMEMBERED) {
      known.clear();
      remembered = 0;
    }
    remembered += text.length;
    let total = 0;
    for (let start = 0, end = 0; start < text.length; start = end) {
      end = text.indexOf('\n#', start) + 1 || text.length;
      const part = text.slice(start, end);
      total += cached(known, part, () => priceOf(part));
    }
    return text === '' ? 0 : Math.max(1, Math.round(total / PRICE_UNIT));
  };
}
