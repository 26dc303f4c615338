import { SLOT_BYTES } from './wasm/slots';

/**
 * A table file is used as it lies in the counter's memory, so loading it parses nothing.
 * Numbers are little-endian:
 *
 *   header  32 bits  format version, number of ranges, number of tokens, number of slots
 *   ranges  32 bits  first code point << 8 | its traits, ascending
 *   slots   24 bits  an open-addressing hash table of (rank + 1) << 6 | 6 bits of the hash; 0 is an empty slot
 *   highs   16 bits  by rank, the token's offset in the bytes >> 8, and that of the last one's end
 *   lows     8 bits  the rest of those offsets; kept apart, the two compress to a third
 *   bytes            all tokens, by rank
 */
export const FORMAT_VERSION = 2;
const HEADER_BYTES = 16;

/** The number of tokens, and the offset of each section. */
export type Sections = Record<'size' | 'ranges' | 'slots' | 'highs' | 'lows' | 'bytes', number>;

/** Undefined for a file of another version or length than its header says. */
export function sectionsOf(file: Buffer): Sections | undefined {
  if (file.length < HEADER_BYTES || file.readInt32LE(0) !== FORMAT_VERSION) return undefined;
  const size = file.readUInt32LE(8);
  const slots = HEADER_BYTES + file.readUInt32LE(4) * 4;
  const highs = slots + file.readUInt32LE(12) * SLOT_BYTES;
  const lows = highs + (size + 1) * 2;
  const bytes = lows + size + 1;
  const isWhole =
    bytes <= file.length && bytes + ((file.readUInt16LE(lows - 2) << 8) | file.readUInt8(bytes - 1)) === file.length;
  return isWhole ? { size, ranges: HEADER_BYTES, slots, highs, lows, bytes } : undefined;
}

/** What the build makes of the folder `wasm`, and the same translated to JavaScript. */
export const COUNTER_FILE = 'counter.wasm';
export const SPARE_COUNTER_FILE = 'counter.cjs';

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
