/**
 * What an estimate knows of one o200k_base token. General features (kinds of character, length, rarity) describe any
 * token; particular ones (this pair, this character, this token) correct them where the fit saw enough examples.
 * After a change here, fit the weights again: see calibration/tokens/fit.ts.
 */
import type { TokenEncoding } from './encoding';
import { LOWER, SPACE, UPPER } from './wasm/traits';

export const KINDS = [
  'newline',
  'space',
  'small',
  'capital',
  'digit',
  'punctuation',
  'letter',
  'ideograph',
  'symbol',
] as const;
export type Kind = (typeof KINDS)[number];

export interface TokenFeatures {
  /** A name occurs once for each time that the token has the feature. */
  names: string[];
  /** The kind of the first character, not counting a single space before it. */
  head: Kind;
  spaced: boolean;
  tail: Kind;
  /** False for a token that begins or ends inside a character, whose features depend on its neighbours. */
  whole: boolean;
}

/** Ranks follow frequency, and a smaller vocabulary keeps only the frequent words whole. */
const RANK_BANDS = [1000, 2000, 4000, 8000, 16_000, 32_000, 64_000, 128_000, Number.POSITIVE_INFINITY];
const LONGEST_WORD = 14;
/** Up to three of a sign are an operator or markup; more are a rule or an indent, and priced apart. */
const LONGEST_OPERATOR = 3;

const isHangul = (code: number) => code >= 0xac00 && code <= 0xd7a3;
const isHan = (code: number) => code >= 0x3400 && code <= 0x9fff;
const isLatin = (code: number) => code < 0x250 || (code >= 0x1e00 && code < 0x1f00);
const isContinuation = (byte = 0) => (byte & 0xc0) === 0x80;

function characterLength(leadByte: number): number {
  return leadByte < 0x80 ? 1 : leadByte < 0xe0 ? 2 : leadByte < 0xf0 ? 3 : 4;
}

function codePointAt(bytes: Uint8Array, at: number): number {
  const lead = bytes[at] as number;
  if (lead < 0x80) return lead;
  const length = characterLength(lead);
  let codePoint = lead & (0x7f >> length);
  for (let next = 1; next < length; next++) codePoint = (codePoint << 6) | ((bytes[at + next] as number) & 0x3f);
  return codePoint;
}

function kindOf(code: number, encoding: TokenEncoding): Kind {
  if (code >= 0x61 && code <= 0x7a) return 'small';
  if (code >= 0x41 && code <= 0x5a) return 'capital';
  if (code >= 0x30 && code <= 0x39) return 'digit';
  if (code === 0x0a || code === 0x0d) return 'newline';
  if (code < 0x80) return code === 0x20 || code === 0x09 ? 'space' : 'punctuation';
  if (isHan(code) || isHangul(code)) return 'ideograph';
  const traits = encoding.traitsOf(code);
  if (traits & SPACE) return 'space';
  const isVariationSelector = code >= 0xfe00 && code <= 0xfe0f;
  if (!(traits & (UPPER | LOWER)) || isVariationSelector || code > 0xffff) return 'symbol';
  if (!isLatin(code)) return 'letter';
  return traits & LOWER ? 'small' : 'capital';
}

/** Most alphabets fill a block of 128 code points. */
function scriptOf(code: number): string {
  if (isLatin(code)) return 'latin';
  if (code > 0xffff && code >> 12 !== 0x1f) return 'astral';
  if (code >= 0x3040 && code < 0x3100) return code < 0x30a0 ? 'hiragana' : 'katakana';
  return isHan(code) ? 'han' : isHangul(code) ? 'hangul' : (code & ~0x7f).toString(16);
}

/** What stands between two tokens, such as a change of case or a space before a digit. */
export function seamName(tail: Kind, head: Kind, spaced: boolean): string {
  return `seam ${tail} ${spaced ? 'space ' : ''}${head}`;
}

function addCharacter(names: string[], code: number, kind: Kind, width: number, encoding: TokenEncoding): void {
  names.push(`wide ${kind} ${width}`, `script ${scriptOf(code)}`, `character ${code.toString(16)}`);
  if (kind === 'letter' && !(encoding.traitsOf(code) & LOWER)) names.push('wide capital');
}

function addWord(names: string[], letters: { code: number; kind: Kind }[], spaced: boolean, rank: number): void {
  const [first, second] = letters;
  if (!first) return;
  const band = RANK_BANDS.findIndex((limit) => rank < limit);
  const length = Math.min(letters.length, LONGEST_WORD);
  const start = spaced ? 'spaced' : 'bare';
  const script = scriptOf(first.code);
  if (script === 'latin') {
    const shape = first.kind === 'small' ? 'small' : second?.kind === 'capital' ? 'capitals' : 'title';
    names.push(`word ${shape} ${start} length ${length}`, `word ${shape} ${start} band ${band}`);
    names.push(`word band ${band} length ${length}`);
  } else {
    names.push(`word ${script} ${start}`, `word ${script} length ${length}`, `word ${script} band ${band}`);
  }
}

/** A character belongs to the token that holds its first byte. */
export function featuresOf(
  bytes: Uint8Array,
  start: number,
  end: number,
  rank: number,
  encoding: TokenEncoding,
): TokenFeatures {
  let at = start;
  while (isContinuation(bytes[at])) at--;
  const spaced = bytes[start] === 0x20 && end > start + 1 && (bytes[start + 1] as number) > 0x20;
  const head = kindOf(codePointAt(bytes, spaced ? start + 1 : at), encoding);
  const whole = at === start && !isContinuation(bytes[end]);
  const names = ['token', `rank ${rank}`];
  if (at < start) {
    const width = characterLength(bytes[at] as number);
    names.push(`fragment ${head} ${width}`);
    at += width;
  }

  const letters: { code: number; kind: Kind }[] = [];
  let tail = head;
  let previous = '';
  let repeats = 0;
  while (at < end) {
    const code = codePointAt(bytes, at);
    const width = characterLength(bytes[at] as number);
    const kind = kindOf(code, encoding);
    const character = String.fromCodePoint(code);
    const isLetter = kind === 'small' || kind === 'capital' || kind === 'letter' || kind === 'ideograph';
    repeats = character === previous && !isLetter && kind !== 'digit' ? repeats + 1 : 0;
    if (repeats > 0) {
      const name = repeats < LONGEST_OPERATOR ? 'repeat' : 'run';
      names.push(`${name} ${kind}`, `${name} of ${character}`);
    } else {
      if (previous) names.push(`step ${tail} ${kind}`, `pair ${previous}${character}`);
      if (width > 1) addCharacter(names, code, kind, width, encoding);
      else if (code === 0x0d) names.push('carriage return');
    }
    if (isLetter) letters.push({ code, kind });
    previous = character;
    tail = kind;
    at += width;
  }
  addWord(names, letters, spaced, rank);
  return { names, head, spaced, tail, whole };
}
