/**
 * The split patterns of o200k_base and cl100k_base, as scanners over UTF-8. A merge never crosses a piece's end.
 * Every byte has the traits of the character that it belongs to, and the one past the end has none, so that every run stops there.
 */
import { byteAt } from './memory';
import { traitsOf } from './table';
import { LETTER, LOWER, NEWLINE, NUMBER, SPACE, SYMBOL, UPPER } from './traits';

const BLANK = 0x20;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const SMALL = 0x20;
const LONG_S = 0x17f;

/** The start of the memory holds the traits of the ASCII characters, by their code. */
export function noteAsciiTraits(): void {
  for (let code = 0; code < 0x80; code++) store<u8>(code, traitsOf(code));
}

/** How far from a byte its traits lie. */
let toTraits = 0;

function traitsAt(at: i32): i32 {
  return byteAt(at + toTraits);
}

function has(at: i32, traits: i32): bool {
  return (traitsAt(at) & traits) !== 0;
}

function characterLength(at: i32): i32 {
  const lead = byteAt(at);
  return lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
}

function codePointAt(at: i32): i32 {
  const length = characterLength(at);
  let codePoint = length === 1 ? byteAt(at) : byteAt(at) & (0x7f >> length);
  for (let next = 1; next < length; next++) codePoint = (codePoint << 6) | (byteAt(at + next) & 0x3f);
  return codePoint;
}

/** Writes the traits of a text straight after it. */
export function noteTraits(start: i32, end: i32): void {
  toTraits = end - start;
  for (let at = start; at < end; ) {
    const lead = byteAt(at);
    const traits = lead < 0x80 ? byteAt(lead) : traitsOf(codePointAt(at));
    for (const next = at + characterLength(at); at < next; at++) store<u8>(at + toTraits, traits);
  }
  store<u8>(end + toTraits, 0);
}

function runEnd(start: i32, traits: i32): i32 {
  let end = start;
  while (has(end, traits)) end++;
  return end;
}

/** Just past the last byte of the range that has the trait, or `start`. */
function afterLast(start: i32, end: i32, traits: i32): i32 {
  let at = end;
  while (at > start && !has(at - 1, traits)) at--;
  return at;
}

/** Past 's, 't, 'm, 'd, 're, 've or 'll in any case, or `start`. Case folding makes the long s an s. */
function afterContraction(start: i32): i32 {
  if (!has(start, SYMBOL) || byteAt(start) !== APOSTROPHE || !has(start + 1, LETTER)) return start;
  if (codePointAt(start + 1) === LONG_S) return start + 3;
  const first = byteAt(start + 1) | SMALL;
  if (first === 0x73 || first === 0x74 || first === 0x6d || first === 0x64) return start + 2;
  if (!has(start + 2, LETTER)) return start;
  const pair = (first << 8) | byteAt(start + 2) | SMALL;
  return pair === 0x7265 || pair === 0x7665 || pair === 0x6c6c ? start + 3 : start;
}

/** A word may begin with one character that is no letter, number or line break. */
function afterWordPrefix(start: i32): i32 {
  return has(start, NEWLINE | LETTER | NUMBER) ? start : start + characterLength(start);
}

function nonWordEnd(start: i32, slashesTrail: bool): i32 {
  let end = start;
  if (has(start, NUMBER)) {
    for (let digits = 0; digits < 3 && has(end, NUMBER); digits++) end += characterLength(end);
    return end;
  }
  const symbols = byteAt(start) === BLANK ? start + 1 : start;
  end = runEnd(symbols, SYMBOL);
  if (end > symbols) {
    while (has(end, NEWLINE) || (slashesTrail && has(end, SYMBOL) && byteAt(end) === SLASH)) end++;
    return end;
  }
  end = runEnd(start, SPACE);
  const lineStart = afterLast(start, end, NEWLINE);
  if (lineStart > start) return lineStart;
  if (traitsAt(end) === 0) return end;
  // The last space goes with what follows it.
  let last = end - 1;
  while ((byteAt(last) & 0xc0) === 0x80) last--;
  return last > start ? last : end;
}

/** The end of any capitals and at least one small letter, or `start`. */
function smallLettersEnd(start: i32): i32 {
  const capitalsEnd = runEnd(start, UPPER);
  const end = runEnd(capitalsEnd, LOWER);
  return end > capitalsEnd ? end : afterLast(start, capitalsEnd, LOWER);
}

/** Where the piece that begins at `start` ends. */
export function splitO200k(start: i32): i32 {
  const word = afterWordPrefix(start);
  let end = smallLettersEnd(word);
  // A combining mark that is no prefix of a word is a word itself.
  const isMark = word > start && has(start, LOWER);
  if (end === word && !isMark) {
    end = runEnd(word, UPPER);
    if (end === word) return nonWordEnd(start, true);
  }
  return afterContraction(end);
}

export function splitCl100k(start: i32): i32 {
  const contractionEnd = afterContraction(start);
  if (contractionEnd > start) return contractionEnd;
  const word = afterWordPrefix(start);
  const end = runEnd(word, LETTER);
  return end > word ? end : nonWordEnd(start, false);
}
