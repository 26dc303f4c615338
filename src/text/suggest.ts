const LONGEST_COMPARED = 64;

/** Insertions, deletions, replacements and swaps of neighbours. */
export function editDistance(a: string, b: string): number {
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = (previous[column - 1] as number) + (a[row - 1] === b[column - 1] ? 0 : 1);
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swapped = isSwap ? (twoBack[column - 2] as number) + 1 : replaced;
      current.push(Math.min(replaced, swapped, (previous[column] as number) + 1, (current[column - 1] as number) + 1));
    }
    [twoBack, previous] = [previous, current];
  }
  return previous[b.length] as number;
}

/** The choice that `word` most likely misspells, if any is within `most` edits. Case is ignored. */
export function closest(
  word: string,
  choices: Iterable<string>,
  most = Math.max(2, Math.floor(word.length / 3)),
): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  let best: { choice: string; distance: number } | undefined;
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) > most) continue;
    const distance = editDistance(word.toLowerCase(), choice.toLowerCase());
    if (distance <= most && distance < (best?.distance ?? Number.POSITIVE_INFINITY)) best = { choice, distance };
  }
  return best?.choice;
}

/** `; did you mean "x"?`, or nothing. */
export function didYouMean(word: string, choices: Iterable<string>): string {
  const choice = closest(word, choices);
  return choice === undefined ? '' : `; did you mean "${choice}"?`;
}
