import { aligned, reserve, setItem } from './memory';
import { merge, partEnd, ROOM_PER_BYTE } from './merge';
import { noteTraits, splitCl100k, splitO200k } from './split';
import { NO_RANK, rankOf } from './table';

export { reserve } from './memory';
export { noteAsciiTraits } from './split';
export { openTable, tableAt, traitsOf } from './table';

/** In bytes, in both encodings. */
const LONGEST_TOKEN = 128;

/** Where `encode` leaves a text's tokens: past the text and its traits. */
export function tokensAt(text: i32, length: i32): i32 {
  return aligned(text + 2 * length + 1);
}

/** Turns well-formed UTF-8 into tokens, each as its rank << 8 | its length. Gives their number, or -1 if the memory is too small. */
export function encode(text: i32, length: i32, isO200k: bool): i32 {
  if (!reserve(text, length, 2 + 4)) return -1;
  const tokens = tokensAt(text, length);
  const room = tokens + 4 * length;
  noteTraits(text, text + length);
  let count = 0;
  for (let start = text, end = text; start < text + length; start = end) {
    end = isO200k ? splitO200k(start) : splitCl100k(start);
    const size = end - start;
    const rank = size > LONGEST_TOKEN ? NO_RANK : rankOf(start, end);
    if (rank !== NO_RANK) {
      setItem(tokens, count++, (rank << 8) | size);
      continue;
    }
    if (!reserve(room, size, ROOM_PER_BYTE)) return -1;
    merge(start, size, room);
    for (let part = 0; part < size; part = partEnd(part)) {
      setItem(tokens, count++, (rankOf(start + part, start + partEnd(part)) << 8) | (partEnd(part) - part));
    }
  }
  return count;
}
