/** Byte-pair merging with a linked list of parts and a heap of pairs: O(n log n) in the length of the piece. */
import { aligned, itemAt, setItem } from './memory';
import { NO_RANK, rankOf } from './table';

/** Three arrays of 32-bit numbers, and a heap of 64-bit keys. Each of at most n merges takes one key out and puts at most two in. */
export const ROOM_PER_BYTE = 3 * 4 + 2 * 8;

/** Up to this length, looking through the pairs is quicker than keeping a heap of them. */
const SHORT_PIECE = 24;

// By the position at which a part starts: its neighbours, and the rank of it joined to the next.
let next = 0;
let previous = 0;
let pairRank = 0;
/** A key has the rank above the position, so that of two equal pairs the left one merges first. */
let heap = 0;
let heapSize = 0;
let isShort = false;

function keyAt(index: i32): i64 {
  return load<i64>(heap + (index << 3));
}

function setKey(index: i32, key: i64): void {
  store<i64>(heap + (index << 3), key);
}

/** Only a pair that beats both its neighbours can be the next to merge. That keeps a long run of one sign out of the heap. */
function offer(position: i32, length: i32): void {
  if (isShort || position < 0 || position >= length) return;
  const rank = itemAt(pairRank, position);
  if (rank === NO_RANK || itemAt(pairRank, itemAt(next, position)) < rank) return;
  if (position > 0 && itemAt(pairRank, itemAt(previous, position)) <= rank) return;
  const key = (i64(rank) << 32) | i64(position);
  let at = heapSize++;
  while (at > 0 && keyAt((at - 1) >> 1) > key) {
    setKey(at, keyAt((at - 1) >> 1));
    at = (at - 1) >> 1;
  }
  setKey(at, key);
}

function takeLowest(): i64 {
  const lowest = keyAt(0);
  const key = keyAt(--heapSize);
  let at = 0;
  for (let child = 1; child < heapSize; child = at * 2 + 1) {
    if (child + 1 < heapSize && keyAt(child + 1) < keyAt(child)) child++;
    if (keyAt(child) >= key) break;
    setKey(at, keyAt(child));
    at = child;
  }
  setKey(at, key);
  return lowest;
}

/** Where the pair to merge next starts; -1 when none is left. */
function lowestPair(length: i32): i32 {
  if (isShort) {
    let best = -1;
    let bestRank = NO_RANK;
    for (let part = 0; part < length; part = itemAt(next, part)) {
      if (itemAt(pairRank, part) >= bestRank) continue;
      best = part;
      bestRank = itemAt(pairRank, part);
    }
    return best;
  }
  while (heapSize > 0) {
    const key = takeLowest();
    // Otherwise one side of this pair has been merged since it was offered.
    if (itemAt(pairRank, i32(key)) === i32(key >> 32)) return i32(key);
  }
  return -1;
}

/** Merges a piece in the memory from `room` on. Afterwards `partEnd` tells its tokens. */
export function merge(start: i32, length: i32, room: i32): void {
  heap = aligned(room);
  next = heap + length * 16;
  previous = next + length * 4;
  pairRank = previous + length * 4;
  isShort = length <= SHORT_PIECE;
  for (let part = 0; part < length; part++) {
    setItem(next, part, part + 1);
    setItem(previous, part, part - 1);
    setItem(pairRank, part, part + 1 < length ? rankOf(start + part, start + part + 2) : NO_RANK);
  }
  for (let part = 0; part < length; part++) offer(part, length);
  for (let left = lowestPair(length); left !== -1; left = lowestPair(length)) {
    const right = itemAt(next, left);
    const after = itemAt(next, right);
    const before = itemAt(previous, left);
    setItem(pairRank, right, NO_RANK);
    setItem(next, left, after);
    if (after < length) setItem(previous, after, left);
    setItem(pairRank, left, after < length ? rankOf(start + left, start + itemAt(next, after)) : NO_RANK);
    if (before >= 0) {
      setItem(pairRank, before, rankOf(start + before, start + after));
      offer(itemAt(previous, before), length);
    }
    offer(before, length);
    offer(left, length);
    offer(after, length);
  }
}

/** Where the token that starts at a position of the merged piece ends. */
export function partEnd(position: i32): i32 {
  return itemAt(next, position);
}
