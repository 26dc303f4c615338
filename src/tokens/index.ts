import { readDataFile } from './data-file';
import { getEncoding } from './encoding';
import { compose, createEstimator } from './estimate';
import medianErrors from './fitted/median-errors.json';
import type { SavedPrices } from './prices';
import { EDGES_FILE, type EncodingName, type EstimateName, PRICED_AHEAD, pricesFileName } from './table-format';
import { weightsOnDisk } from './weights-file';

export const TOKENIZER_IDS = ['claude', 'claude-legacy', 'o200k', 'cl100k', 'gemini'] as const;
export type TokenizerId = (typeof TOKENIZER_IDS)[number];

export interface Tokenizer {
  id: TokenizerId;
  exact: boolean;
  /** Such as "Claude 4.7+". */
  label: string;
  /** Short enough for a report's header: "exact", or "estimated" and by how much it errs. */
  accuracy: string;
  /** A whole number; 0 only for the empty text. */
  count(text: string): number;
}

function exact(id: EncodingName): Tokenizer {
  return {
    id,
    exact: true,
    label: `${id}_base`,
    accuracy: 'exact',
    count: (text) => getEncoding(id).encode(text).tokens.length,
  };
}

let edges: Buffer | undefined;

function savedPrices(id: EstimateName): SavedPrices | undefined {
  if (!PRICED_AHEAD.includes(id)) return undefined;
  edges ??= readDataFile(EDGES_FILE);
  return { prices: readDataFile(pricesFileName(id)), edges };
}

function estimated(id: EstimateName, label: string): Tokenizer {
  let estimate: ((text: string) => number) | undefined;
  const isGemini = id === 'gemini';
  return {
    id,
    exact: false,
    label,
    accuracy: `estimated, median error ${medianErrors[id].toFixed(1)}%${isGemini ? ' against Gemma 3' : ''}`,
    count(text) {
      estimate ??= createEstimator(weightsOnDisk(id), savedPrices(id));
      return estimate(isGemini ? text : compose(text));
    },
  };
}

const TOKENIZERS: Record<TokenizerId, Tokenizer> = {
  claude: estimated('claude', 'Claude 4.7+'),
  'claude-legacy': estimated('claude-legacy', 'Claude 3 to 4.6'),
  o200k: exact('o200k'),
  cl100k: exact('cl100k'),
  gemini: estimated('gemini', 'Gemini'),
};

/** Cheap: a tokenizer loads its table at the first count. */
export function getTokenizer(id: TokenizerId): Tokenizer {
  return TOKENIZERS[id];
}
