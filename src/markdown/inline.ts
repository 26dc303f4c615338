import { firstEndingAfter, type Range } from '../text/ranges';

/** The range covers the whole construct; `inner` is the code, or a link's destination. */
export interface Inline extends Range {
  inner: Range;
}

/** The code spans within a range of one block. */
export function codeSpans(text: string, within: Range): Inline[] {
  const source = text.slice(within.start, within.end);
  const starts: number[] = [];
  const ends: number[] = [];
  // By run of backticks, the next run of the same length.
  const closers: number[] = [];
  const lastOfLength = new Map<number, number>();
  for (let at = source.indexOf('`'); at !== -1; at = source.indexOf('`', at)) {
    const start = at;
    while (source[at] === '`') at++;
    const last = lastOfLength.get(at - start);
    if (last !== undefined) closers[last] = starts.length;
    lastOfLength.set(at - start, starts.length);
    starts.push(within.start + start);
    ends.push(within.start + at);
    closers.push(-1);
  }
  const spans: Inline[] = [];
  for (let run = 0; run < starts.length; run++) {
    const start = starts[run] as number;
    const closer = closers[run] as number;
    if (closer === -1 || text[start - 1] === '\\') continue;
    const inner = { start: ends[run] as number, end: starts[closer] as number };
    spans.push({ start, end: ends[closer] as number, inner });
    run = closer;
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
