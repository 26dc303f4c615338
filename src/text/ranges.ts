/** Offsets into a string: `start` is included, `end` is not. */
export interface Range {
  start: number;
  end: number;
}

export function textOf(text: string, ranges: readonly Range[]): string {
  return ranges.map(({ start, end }) => text.slice(start, end)).join('');
}

export function overlaps(a: Range, b: Range): boolean {
  return a.start < b.end && b.start < a.end;
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Sorted, with ranges that overlap or touch joined. */
export function mergeRanges(ranges: readonly Range[]): Range[] {
  const merged: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

/** The index of the first of some sorted, disjoint ranges that ends after `offset`. */
export function firstEndingAfter(ranges: readonly Range[], offset: number): number {
  let low = 0;
  let high = ranges.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((ranges[middle] as Range).end > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Whether an offset lies in one of some sorted, disjoint ranges. */
export function isWithin(ranges: readonly Range[], offset: number): boolean {
  return (ranges[firstEndingAfter(ranges, offset)]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}

/** The parts of some sorted, disjoint ranges that lie within `window`. */
export function clipRanges(ranges: readonly Range[], window: Range): Range[] {
  const clipped: Range[] = [];
  for (let index = firstEndingAfter(ranges, window.start); index < ranges.length; index++) {
    const { start, end } = ranges[index] as Range;
    if (start >= window.end) break;
    clipped.push({ start: Math.max(start, window.start), end: Math.min(end, window.end) });
  }
  return clipped;
}

/** What remains of `whole` when `holes` are taken out. */
export function subtractRanges(whole: Range, holes: readonly Range[]): Range[] {
  const remaining: Range[] = [];
  let start = whole.start;
  for (const hole of clipRanges(mergeRanges(holes), whole)) {
    if (hole.start > start) remaining.push({ start, end: hole.start });
    start = hole.end;
  }
  if (start < whole.end) remaining.push({ start, end: whole.end });
  return remaining;
}

/** The ranges without the white space that `String.trim` would take from their joined text. */
export function trimRanges(text: string, ranges: readonly Range[]): Range[] {
  const isBlank = ({ start, end }: Range) => text.slice(start, end).trim() === '';
  const kept = ranges
    .slice(
      Math.max(
        0,
        ranges.findIndex((range) => !isBlank(range)),
      ),
      ranges.findLastIndex((range) => !isBlank(range)) + 1,
    )
    .map((range) => ({ ...range }));
  const first = kept[0];
  const last = kept.at(-1);
  if (first) first.start = first.end - text.slice(first.start, first.end).trimStart().length;
  if (last) last.end = last.start + text.slice(last.start, last.end).trimEnd().length;
  return kept;
}
