import { getEncoding, utf8 } from './encoding';
import type { EncodingName } from './table-format';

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
    count: (text) => getEncoding(id).count(utf8(text)),
  };
}

function scaled(id: TokenizerId, label: string, ratio: number): Tokenizer {
  const count = (text: string) => Math.round(getEncoding('o200k').count(utf8(text)) * ratio);
  return { id, exact: false, label, accuracy: 'estimated, error not measured', count };
}

const TOKENIZERS: Record<TokenizerId, Tokenizer> = {
  claude: scaled('claude', 'Claude 4.7+', 1.6),
  'claude-legacy': scaled('claude-legacy', 'Claude 3 to 4.6', 1.15),
  o200k: exact('o200k'),
  cl100k: exact('cl100k'),
  gemini: scaled('gemini', 'Gemini', 1),
};

/** Cheap: a tokenizer loads its table at the first count. */
export function getTokenizer(id: TokenizerId): Tokenizer {
  return TOKENIZERS[id];
}
