import type { Match } from './match';

const LONG_WORD = /(?<!\S)\S{20,}/g;
/** A URL's escape, a Markdown escape, or the underscores of emphasis at the edge of a word. */
const DISGUISE =
  /%(?:25)?([2-7][\da-f])|\\([_*.-])|(?<![A-Za-z\d_])_{1,3}(?=[A-Za-z])|(?<=[A-Za-z\d])_{1,3}(?![\w-])/gi;

/** A word as it is meant, and for each of its offsets the one in the word as it is written. */
function undisguise(word: string): { plain: string; offsets: number[] } {
  const offsets: number[] = [];
  let from = 0;
  const keepUpTo = (end: number) => {
    while (from <= end) offsets.push(from++);
  };
  const plain = word.replace(DISGUISE, (written, code: string | undefined, escaped: string | undefined, at: number) => {
    keepUpTo(at);
    from = at + written.length;
    return code ? String.fromCharCode(Number.parseInt(code, 16)) : (escaped ?? ' ');
  });
  keepUpTo(word.length);
  return { plain, offsets };
}

/** What `find` finds in words whose URL encoding or Markdown hides it. */
export function* disguised(text: string, find: (plain: string) => Match[]): Iterable<Match> {
  for (const { 0: word, index } of text.matchAll(LONG_WORD)) {
    if (word.search(DISGUISE) < 0) continue;
    const { plain, offsets } = undisguise(word);
    const placeOf = (offset: number) => index + (offsets[offset] ?? word.length);
    for (const match of find(plain)) yield { ...match, start: placeOf(match.start), end: placeOf(match.end) };
  }
}
