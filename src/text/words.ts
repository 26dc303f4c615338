/** 12345 as "12,345", in every locale. */
export function formatNumber(value: number): string {
  return String(value).replace(/(?<!\.\d*)\B(?=(\d{3})+(?!\d))/g, ',');
}

/** "1 file", "2 files". */
export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatNumber(count)} ${count === 1 ? noun : nouns}`;
}

/** "a, b and c", or "a, b and 5 more" past `most`. */
export function listOf(items: readonly string[], most = items.length): string {
  const shown = items.length > most ? [...items.slice(0, most), `${formatNumber(items.length - most)} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Text on one line of at most `most` characters. */
export function shorten(text: string, most: number): string {
  const head = text.trimStart().slice(0, most * 8);
  const line = head.replace(/\s+/g, ' ').trimEnd();
  if (line.length <= most) return line;
  const characters = [...line];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** Orders by code unit, so that no locale changes the result. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** A heading as part of a sentence. Acronyms and names such as "GitHub" keep their capitals. */
export function inSentence(title: string): string {
  return title.replace(/[^\s/-]+/g, (word) =>
    word.slice(1) === word.slice(1).toLowerCase() ? word.toLowerCase() : word,
  );
}

/** Whether a text has no letter of another script than the Latin one. */
export function isLatin(text: string): boolean {
  return !/[^\P{L}\p{Script=Latin}]/u.test(text);
}
