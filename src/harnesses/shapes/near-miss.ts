import { editDistance } from '../../text/suggest';

const LONGEST_WORD = 64;
/** Shorter words differ by a letter without being misspelt. */
const SHORTEST_MISSPELT = 4;
const SHORTEST_MISSPELT_TWICE = 12;

function lettersOf(word: string): string {
  return word.toLowerCase().replace(/[\s_-]/g, '');
}

/** The one known word that this is in another case, with other separators, or with a typing error. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  if (word.length > LONGEST_WORD) return undefined;
  const letters = lettersOf(word);
  const respelt = known.find((other) => lettersOf(other) === letters);
  if (respelt) return respelt;
  const near = known.filter((candidate) => {
    const other = lettersOf(candidate);
    const most = other.length >= SHORTEST_MISSPELT_TWICE ? 2 : Number(other.length >= SHORTEST_MISSPELT);
    // A new first letter or digit makes a new word, as `xhigh` beside `high` and `v2` beside `v1`.
    const isVariant = other[0] !== letters[0] || other.replace(/\d/g, '') === letters.replace(/\d/g, '');
    return !isVariant && Math.abs(other.length - letters.length) <= most && editDistance(letters, other) <= most;
  });
  return near.length === 1 ? near[0] : undefined;
}
