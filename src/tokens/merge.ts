import { NO_RANK, type Table } from './table';

/** Receives a token: its rank, and where it lies in the text's bytes. */
export type TokenVisitor = (rank: number, start: number, end: number) => void;

/** A heap key is rank * POSITIONS + position, so that of two equal pairs the left one merges first. */
const POSITIONS = 2 ** 31;

/** Up to this length, looking through the pairs is quicker than keeping a heap of them. */
const SHORT_PIECE = 24;

/** Pieces up to this long share one set of buffers; a longer one gets its own, which is then let go. */
export const USUAL_PIECE = 1024;

/** Byte-pair merging with a linked list of parts and a heap of pairs: O(n log n) in the length of the piece. */
export class Merger {
  /** By the position at which a part starts: its neighbours, and the rank of it joined to the next. */
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  private readonly pairRank: Int32Array;
  private readonly heap: Float64Array;
  private heapSize = 0;
  private isShort = false;

  constructor(
    private readonly table: Table,
    longestPiece: number,
  ) {
    this.next = new Int32Array(longestPiece);
    this.previous = new Int32Array(longestPiece);
    this.pairRank = new Int32Array(longestPiece);
    // Each of at most n merges takes one key out and puts two in.
    this.heap = new Float64Array(longestPiece * 2);
  }

  /** The number of tokens in a piece. */
  merge(bytes: Uint8Array, start: number, end: number, visit?: TokenVisitor): number {
    const { next, previous, pairRank, table } = this;
    const length = end - start;
    this.isShort = length <= SHORT_PIECE;
    for (let part = 0; part < length; part++) {
      next[part] = part + 1;
      previous[part] = part - 1;
      this.offer(part, part + 1 < length ? table.rank(bytes, start + part, start + part + 2) : NO_RANK);
    }
    let parts = length;
    for (let left = this.lowest(length); left !== -1; left = this.lowest(length)) {
      const right = next[left] as number;
      const after = next[right] as number;
      const before = previous[left] as number;
      pairRank[right] = NO_RANK;
      next[left] = after;
      if (after < length) previous[after] = left;
      this.offer(left, after < length ? table.rank(bytes, start + left, start + (next[after] as number)) : NO_RANK);
      if (before >= 0) this.offer(before, table.rank(bytes, start + before, start + after));
      parts--;
    }
    for (let part = 0; visit && part < length; part = next[part] as number) {
      const partEnd = start + (next[part] as number);
      visit(table.rank(bytes, start + part, partEnd), start + part, partEnd);
    }
    return parts;
  }

  /** Where the pair to merge next starts; -1 when none is left. */
  private lowest(length: number): number {
    const { next, pairRank } = this;
    if (this.isShort) {
      let best = -1;
      let bestRank = POSITIONS;
      for (let part = 0; part < length; part = next[part] as number) {
        const rank = pairRank[part] as number;
        if (rank === NO_RANK || rank >= bestRank) continue;
        best = part;
        bestRank = rank;
      }
      return best;
    }
    while (this.heapSize > 0) {
      const key = this.takeLowest();
      const rank = Math.floor(key / POSITIONS);
      const left = (key - rank * POSITIONS) | 0;
      // Otherwise one side of this pair has been merged since it was offered.
      if (pairRank[left] === rank) return left;
    }
    return -1;
  }

  private offer(position: number, rank: number): void {
    this.pairRank[position] = rank;
    if (rank === NO_RANK || this.isShort) return;
    const { heap } = this;
    const key = rank * POSITIONS + position;
    let at = this.heapSize++;
    while (at > 0 && (heap[(at - 1) >> 1] as number) > key) {
      heap[at] = heap[(at - 1) >> 1] as number;
      at = (at - 1) >> 1;
    }
    heap[at] = key;
  }

  private takeLowest(): number {
    const { heap } = this;
    const lowest = heap[0] as number;
    const size = --this.heapSize;
    const key = heap[size] as number;
    let at = 0;
    for (let child = 1; child < size; child = at * 2 + 1) {
      if (child + 1 < size && (heap[child + 1] as number) < (heap[child] as number)) child++;
      if ((heap[child] as number) >= key) break;
      heap[at] = heap[child] as number;
      at = child;
    }
    heap[at] = key;
    return lowest;
  }
}
