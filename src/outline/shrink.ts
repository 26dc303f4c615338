import { groupBy } from '../text/collections';
import { RANK } from './declaration';
import type { Outline } from './outline';

export interface ShrunkOutline extends Outline {
  /** What the budget took. */
  omitted: { lines: number; imports: number };
}

/** A line or an import of one outline. */
interface Part {
  outline: number;
  isImport: boolean;
  index: number;
  rank: number;
}

/** Best first: by rank, and within a rank from each outline in turn, so that a large file does not crowd out the rest. */
function partsOf(outlines: readonly Outline[]): Part[] {
  const turns = outlines.flatMap(({ lines, imports }, outline) => {
    const parts: Part[] = [
      ...lines.map(({ rank }, index) => ({ outline, isImport: false, index, rank })),
      ...imports.map((_, index) => ({ outline, isImport: true, index, rank: RANK.imports })),
    ];
    return [...groupBy(parts, ({ rank }) => rank).values()].flatMap((equals) =>
      equals.map((part, turn) => ({ part, turn })),
    );
  });
  return turns.sort((a, b) => a.part.rank - b.part.rank || a.turn - b.turn).map(({ part }) => part);
}

function withParts(outlines: readonly Outline[], parts: readonly Part[]): ShrunkOutline[] {
  const byOutline = groupBy(parts, ({ outline }) => outline);
  return outlines.map((whole, outline) => {
    const chosen = (byOutline.get(outline) ?? []).sort((a, b) => a.index - b.index);
    const lines = chosen.flatMap(({ isImport, index }) => (isImport ? [] : (whole.lines[index] ?? [])));
    const imports = chosen.flatMap(({ isImport, index }) => (isImport ? (whole.imports[index] ?? []) : []));
    const omitted = { lines: whole.lines.length - lines.length, imports: whole.imports.length - imports.length };
    return { ...whole, lines, imports, omitted };
  });
}

/** The fullest outlines that `fits` accepts; when it accepts none, the barest. */
export function shrinkOutlines(
  outlines: readonly Outline[],
  fits: (tried: ShrunkOutline[]) => boolean,
): ShrunkOutline[] {
  const parts = partsOf(outlines);
  const whole = withParts(outlines, parts);
  if (fits(whole)) return whole;
  let best = withParts(outlines, []);
  for (let low = 1, high = parts.length - 1; low <= high; ) {
    const middle = (low + high) >> 1;
    const tried = withParts(outlines, parts.slice(0, middle));
    if (fits(tried)) [best, low] = [tried, middle + 1];
    else high = middle - 1;
  }
  return best;
}
