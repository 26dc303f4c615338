import { byteAt, itemAt } from './memory';

/** Above every rank, so that a pair which is no token is never the best merge. */
export const NO_RANK = 0x3fffffff;

// The sections of the table file, which lies in this memory. table-format.ts describes them.
let ranges = 0;
let slots = 0;
let highs = 0;
let lows = 0;
let tokens = 0;

export function openTable(rangesAt: i32, slotsAt: i32, highsAt: i32, lowsAt: i32, tokensAt: i32): void {
  ranges = rangesAt;
  slots = slotsAt;
  highs = highsAt;
  lows = lowsAt;
  tokens = tokensAt;
}

/** FNV-1a, with the high bits folded in because only the low ones pick a slot. The build fills the slots by the same. */
function hashOf(start: i32, end: i32): i32 {
  let hash = -0x7ee3623b;
  for (let at = start; at < end; at++) hash = (hash ^ byteAt(at)) * 0x01000193;
  return hash ^ (hash >>> 15);
}

/** The rank of the token that is exactly these bytes, or NO_RANK. */
export function rankOf(start: i32, end: i32): i32 {
  const mask = ((highs - slots) >> 2) - 1;
  const length = end - start;
  for (let slot = hashOf(start, end) & mask; itemAt(slots, slot) !== 0; slot = (slot + 1) & mask) {
    const rank = itemAt(slots, slot) - 1;
    const low = byteAt(lows + rank);
    // No token is 256 bytes long, so the low parts of two offsets tell its length.
    if (((byteAt(lows + rank + 1) - low) & 0xff) !== length) continue;
    const token = tokens + ((i32(load<u16>(highs + (rank << 1))) << 8) | low);
    let same = 0;
    while (same < length && byteAt(token + same) === byteAt(start + same)) same++;
    if (same === length) return rank;
  }
  return NO_RANK;
}

export function traitsOf(codePoint: i32): i32 {
  let low = 0;
  let high = ((slots - ranges) >> 2) - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (itemAt(ranges, middle) >> 8 <= codePoint) low = middle;
    else high = middle - 1;
  }
  return itemAt(ranges, low) & 0xff;
}
