import { groupBy } from '../text/collections';
import { firstEndingAfter, type Range } from '../text/ranges';

/** The range covers the whole construct; `inner` is the code, or a link's destination. */
export interface Inline extends Range {
  inner: Range;
}

/** The code spans within a range of one block. */
export function codeSpans(text: string, within: Range): Inline[] {
  const runs = [...text.slice(within.start, within.end).matchAll(/`+/g)].map((match) => ({
    start: within.start + match.index,
    end: within.start + match.index + match[0].length,
  }));
  const byLength = groupBy(runs, ({ start, end }) => end - start);
  const spans: Inline[] = [];
  for (const opener of runs) {
    if (opener.start < (spans.at(-1)?.end ?? 0) || text[opener.start - 1] === '\\') continue;
    const sameLength = byLength.get(opener.end - opener.start) ?? [];
    const closer = sameLength[firstEndingAfter(sameLength, opener.end)];
    if (closer) spans.push({ start: opener.start, end: closer.end, inner: { start: opener.end, end: closer.start } });
  }
  return spans;
}

// Bounded repeats keep a run of unclosed brackets linear.
const INLINE_LINK =
  /!?\[(?:[^[\]]|\[[^[\]]{0,200}\]){0,500}\]\([ \t]{0,9}(?:<([^<>\n]{0,2000})>|((?:[^\s()]|\([^\s()]{0,200}\)){0,2000}))(?:\s{1,9}(?:"[^"\n]{0,500}"|'[^'\n]{0,500}'))?[ \t]{0,9}\)/dg;
const DEFINITION =
  /^ {0,3}\[(?!\^)[^[\]\n]{1,500}\]:[ \t]{0,9}(?:<([^<>\n]{0,2000})>|(\S{1,2000}))(?:[ \t]{1,9}["'(].*)?[ \t]{0,9}\r?$/dgm;

/** The links, images and link definitions within a range of one block, outside its code spans. */
export function links(text: string, within: Range): Inline[] {
  const source = text.slice(within.start, within.end);
  if (!source.includes('](') && !source.includes(']:')) return [];
  const code = codeSpans(text, within);
  const found: Inline[] = [];
  for (const match of [...source.matchAll(INLINE_LINK), ...source.matchAll(DEFINITION)]) {
    const [from, to] = match.indices?.[1] ?? match.indices?.[2] ?? [0, 0];
    const inner = { start: within.start + from, end: within.start + to };
    const span = code[firstEndingAfter(code, inner.start)];
    if (span && span.start <= inner.start) continue;
    const start = within.start + match.index;
    found.push({ start, end: start + match[0].length, inner });
  }
  return found.sort((a, b) => a.start - b.start);
}
