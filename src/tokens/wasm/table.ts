import { byteAt, itemAt } from './memory';
import { SLOT_BYTES, SPREAD, TAG_BITS, TAG_MASK } from './slots';

/** Above every rank, so that a pair which is no token is never the best merge. */
export const NO_RANK = 0x3fffffff;

/** The memory starts with the traits of the ASCII characters, then the recent answers, then the table file. */
const RECENT_AT = 0x80;
const RECENT_BITS = 14;
const RECENT_WIDTH = 12;
const LONGEST_RECENT = 7;

export function tableAt(): i32 {
  return RECENT_AT + (RECENT_WIDTH << RECENT_BITS);
}

// The sections of the table file, which lies in this memory. table-format.ts describes them.
let ranges = 0;
let slots = 0;
let highs = 0;
let lows = 0;
let tokens = 0;
let slotCount = 0;

export function openTable(rangesAt: i32, slotsAt: i32, highsAt: i32, lowsAt: i32, tokensAt: i32): void {
  ranges = rangesAt;
  slots = slotsAt;
  highs = highsAt;
  lows = lowsAt;
  tokens = tokensAt;
  slotCount = (highsAt - slotsAt) / SLOT_BYTES;
}

/** FNV-1a, stirred so that the last byte reaches every bit. The build fills the slots by the same. */
function hashOf(start: i32, end: i32): i32 {
  let hash = -0x7ee3623b;
  for (let at = start; at < end; at++) hash = (hash ^ byteAt(at)) * 0x01000193;
  hash = (hash ^ (hash >>> 15)) * SPREAD;
  return hash ^ (hash >>> 15);
}

/**
 * The rank of the token that is exactly these bytes, or NO_RANK.
 * A search waits for the memory three or four times, so the answers for short runs are kept where one look finds them.
 */
export function rankOf(start: i32, end: i32): i32 {
  const length = end - start;
  if (length > LONGEST_RECENT) return search(start, end);
  // The bytes at the top, and their number in the place that they leave.
  const key = (load<i64>(start, 0, 1) << i64(64 - 8 * length)) | i64(length);
  const entry = RECENT_AT + (((i32(key >> 32) * SPREAD + i32(key)) * SPREAD) >>> (32 - RECENT_BITS)) * RECENT_WIDTH;
  if (load<i64>(entry, 0, 4) !== key) {
    store<i64>(entry, key, 0, 4);
    store<i32>(entry + 8, search(start, end));
  }
  return load<i32>(entry + 8);
}

function entryAt(slot: i32): i32 {
  return load<i32>(slot, 0, 1) & 0xffffff;
}

function search(start: i32, end: i32): i32 {
  const hash = hashOf(start, end);
  const length = end - start;
  // The hash's upper bits, scaled to the number of slots.
  let slot = slots + i32((i64(hash >>> 1) * i64(slotCount)) >> 31) * SLOT_BYTES;
  for (let entry = entryAt(slot); entry !== 0; entry = entryAt(slot)) {
    slot += SLOT_BYTES;
    if (slot === highs) slot = slots;
    if (((entry ^ hash) & TAG_MASK) !== 0) continue;
    const rank = (entry >> TAG_BITS) - 1;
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
