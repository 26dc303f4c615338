const FEWEST_WORDS = 15;

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/\p{L}[\p{L}\p{N}_-]{4,}/gu));
}

/** The share of a text's longer words that another text has too, from 0 to 1. A text too short to tell shares none. */
export function sharedVocabulary(text: string, other: string): number {
  const [own, known] = [wordsOf(text), wordsOf(other)];
  return own.size < FEWEST_WORDS ? 0 : [...own].filter((word) => known.has(word)).length / own.size;
}
