/**
 * A table file is viewed through typed arrays as it lies, so loading it parses nothing.
 * Numbers are little-endian:
 *
 *   header  32 bits  format version, number of ranges, number of tokens, number of slots
 *   ranges  32 bits  first code point << 8 | its traits, ascending
 *   slots   32 bits  an open-addressing hash table of rank + 1; 0 is an empty slot
 *   highs   16 bits  by rank, the token's offset in the bytes >> 8, and that of the last one's end
 *   lows     8 bits  the rest of those offsets; kept apart, the two compress to a third
 *   bytes            all tokens, by rank
 */
export const FORMAT_VERSION = 1;
export const HEADER_WORDS = 4;

export const ENCODINGS = ['o200k', 'cl100k'] as const;
export type EncodingName = (typeof ENCODINGS)[number];

export function tableFileName(name: EncodingName): string {
  return `${name}.bin`;
}

export const ESTIMATES = ['claude', 'claude-legacy', 'gemini'] as const;
export type EstimateName = (typeof ESTIMATES)[number];

/** Weights lie beside the tables, not in the bundle, where every start would pay for parsing them. */
export function weightsFileName(name: EstimateName): string {
  return `${name}.json`;
}

/** The estimates of the agents' default models, whose prices the build works out ahead. */
export const PRICED_AHEAD: readonly EstimateName[] = ['claude', 'gemini'];
export const EDGES_FILE = 'edges.bin';

export function pricesFileName(name: EstimateName): string {
  return `${name}-prices.bin`;
}

/** The traits of a character that the encodings' split patterns ask about. Caseless letters and marks have both cases. */
export const UPPER = 1;
export const LOWER = 2;
export const LETTER = 4;
export const NUMBER = 8;
export const SPACE = 16;
export const NEWLINE = 32;
export const SYMBOL = 64;

/** FNV-1a, with the high bits folded in because only the low ones pick a slot. */
export function hashBytes(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}
