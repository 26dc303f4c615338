/**
 * The split patterns of o200k_base and cl100k_base, as scanners over UTF-8. A merge never crosses a piece's end.
 * Each function takes the text's bytes and, for every byte, the traits of the character that it belongs to;
 * `traits` ends with an extra 0, at which every run stops.
 */
import { LETTER, LOWER, NEWLINE, NUMBER, SPACE, SYMBOL, UPPER } from './table-format';

/** Where the piece that begins at `start` ends. */
export type Splitter = (bytes: Uint8Array, traits: Uint8Array, start: number) => number;

const BLANK = 0x20;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
/** Case folding makes the long s an s. */
const CONTRACTION = /^'(?:[stmd\u017f]|re|ve|ll)/i;

export function characterLength(leadByte: number): number {
  return leadByte < 0x80 ? 1 : leadByte < 0xe0 ? 2 : leadByte < 0xf0 ? 3 : 4;
}

export function codePointAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] as number;
  if (lead < 0x80) return lead;
  const length = characterLength(lead);
  let codePoint = lead & (0x7f >> length);
  for (let next = 1; next < length; next++) codePoint = (codePoint << 6) | ((bytes[at + next] as number) & 0x3f);
  return codePoint;
}

function runEnd(traits: Uint8Array, start: number, trait: number): number {
  let end = start;
  while ((traits[end] as number) & trait) end++;
  return end;
}

/** Just past the last byte of the range that has the trait, or `start`. */
function afterLast(traits: Uint8Array, start: number, end: number, trait: number): number {
  let at = end;
  while (at > start && !((traits[at - 1] as number) & trait)) at--;
  return at;
}

function afterContraction(bytes: Uint8Array, traits: Uint8Array, start: number): number {
  if (!traits[start] || bytes[start] !== APOSTROPHE || !traits[start + 1]) return start;
  const ahead = String.fromCodePoint(APOSTROPHE, codePointAt(bytes, start + 1), bytes[start + 2] ?? 0);
  return start + Buffer.byteLength(CONTRACTION.exec(ahead)?.[0] ?? '');
}

/** A word may begin with one character that is no letter, number or line break. */
function afterWordPrefix(bytes: Uint8Array, traits: Uint8Array, start: number): number {
  const isPrefix = !((traits[start] as number) & (NEWLINE | LETTER | NUMBER));
  return isPrefix ? start + characterLength(bytes[start] as number) : start;
}

function nonWordEnd(bytes: Uint8Array, traits: Uint8Array, start: number, slashesTrail: boolean): number {
  let end = start;
  if ((traits[start] as number) & NUMBER) {
    for (let digits = 0; digits < 3 && (traits[end] as number) & NUMBER; digits++) {
      end += characterLength(bytes[end] as number);
    }
    return end;
  }
  const symbols = bytes[start] === BLANK ? start + 1 : start;
  end = runEnd(traits, symbols, SYMBOL);
  if (end > symbols) {
    while ((traits[end] as number) & NEWLINE || (slashesTrail && traits[end] && bytes[end] === SLASH)) end++;
    return end;
  }
  end = runEnd(traits, start, SPACE);
  const lineStart = afterLast(traits, start, end, NEWLINE);
  if (lineStart > start) return lineStart;
  if (!traits[end]) return end;
  // The last space goes with what follows it.
  let last = end - 1;
  while (((bytes[last] as number) & 0xc0) === 0x80) last--;
  return last > start ? last : end;
}

/** The end of any capitals and at least one small letter, or `start`. */
function smallLettersEnd(traits: Uint8Array, start: number): number {
  const capitalsEnd = runEnd(traits, start, UPPER);
  const end = runEnd(traits, capitalsEnd, LOWER);
  return end > capitalsEnd ? end : afterLast(traits, start, capitalsEnd, LOWER);
}

export const splitO200k: Splitter = (bytes, traits, start) => {
  const word = afterWordPrefix(bytes, traits, start);
  let end = smallLettersEnd(traits, word);
  // A combining mark that is no prefix of a word is a word itself.
  const isMark = word > start && (traits[start] as number) & LOWER;
  if (end === word && !isMark) {
    end = runEnd(traits, word, UPPER);
    if (end === word) return nonWordEnd(bytes, traits, start, true);
  }
  return afterContraction(bytes, traits, end);
};

export const splitCl100k: Splitter = (bytes, traits, start) => {
  const contractionEnd = afterContraction(bytes, traits, start);
  if (contractionEnd > start) return contractionEnd;
  const word = afterWordPrefix(bytes, traits, start);
  const end = runEnd(traits, word, LETTER);
  return end > word ? end : nonWordEnd(bytes, traits, start, false);
};
