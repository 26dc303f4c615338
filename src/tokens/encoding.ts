import { LineSums } from './by-line';
import { readDataFile } from './data-file';
import { Merger, type TokenVisitor, USUAL_PIECE } from './merge';
import { characterLength, codePointAt, type Splitter, splitCl100k, splitO200k } from './split';
import { NO_RANK, Table } from './table';
import { type EncodingName, tableFileName } from './table-format';

/** In bytes, in both encodings. */
const LONGEST_TOKEN = 128;
const REMEMBERED_PIECES = 4;

/** One of OpenAI's byte-pair encodings. It knows no special tokens: `<|endoftext|>` is plain text. */
export class Encoding {
  /** The number of tokens in a text. */
  readonly counts = new LineSums((line) => this.count(utf8(line)));
  private readonly asciiTraits: Uint8Array;
  private readonly merger: Merger;
  private longPieces: { piece: Uint8Array; ranks: number[]; ends: number[] }[] = [];

  constructor(
    readonly table: Table,
    private readonly pieceEnd: Splitter,
  ) {
    this.asciiTraits = Uint8Array.from({ length: 0x80 }, (_, code) => table.traitsOf(code));
    this.merger = new Merger(table, USUAL_PIECE);
  }

  /** Counts the tokens of well-formed UTF-8, and shows each to `visit` in order. */
  count(bytes: Uint8Array, visit?: TokenVisitor): number {
    const { table, pieceEnd } = this;
    const traits = this.traitsByByte(bytes);
    let tokens = 0;
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = pieceEnd(bytes, traits, start);
      const rank = end - start > LONGEST_TOKEN ? NO_RANK : table.rank(bytes, start, end);
      if (end - start > USUAL_PIECE) tokens += this.countLongPiece(bytes, start, end, visit);
      else if (rank === NO_RANK) tokens += this.merger.merge(bytes, start, end, visit);
      else {
        visit?.(rank, start, end);
        tokens++;
      }
    }
    return tokens;
  }

  /** A megabyte takes over half a second to merge, and each agent and estimate would merge it again. */
  private countLongPiece(bytes: Uint8Array, start: number, end: number, visit?: TokenVisitor): number {
    const piece = bytes.subarray(start, end);
    let known = this.longPieces.find((other) => Buffer.compare(other.piece, piece) === 0);
    if (!known) {
      const ranks: number[] = [];
      const ends: number[] = [];
      new Merger(this.table, piece.length).merge(piece, 0, piece.length, (rank, _, tokenEnd) => {
        ranks.push(rank);
        ends.push(tokenEnd);
      });
      known = { piece: piece.slice(), ranks, ends };
      this.longPieces = [known, ...this.longPieces.slice(0, REMEMBERED_PIECES - 1)];
    }
    const { ranks, ends } = known;
    for (let token = 0; visit && token < ranks.length; token++) {
      visit(ranks[token] as number, start + (ends[token - 1] ?? 0), start + (ends[token] as number));
    }
    return ranks.length;
  }

  private traitsByByte(bytes: Uint8Array): Uint8Array {
    const { asciiTraits, table } = this;
    const { length } = bytes;
    const traits = new Uint8Array(length + 1);
    for (let at = 0; at < length; ) {
      const lead = bytes[at] as number;
      if (lead < 0x80) {
        traits[at++] = asciiTraits[lead] as number;
        continue;
      }
      const found = table.traitsOf(codePointAt(bytes, at));
      for (const end = at + characterLength(lead); at < end; at++) traits[at] = found;
    }
    return traits;
  }
}

const loaded: Partial<Record<EncodingName, Encoding>> = {};

export function getEncoding(name: EncodingName): Encoding {
  const file = tableFileName(name);
  loaded[name] ??= new Encoding(new Table(readDataFile(file), file), name === 'o200k' ? splitO200k : splitCl100k);
  return loaded[name];
}

/** A lone surrogate becomes U+FFFD, as it does on its way to a model. */
export function utf8(text: string): Uint8Array {
  const { buffer, byteOffset, length } = Buffer.from(text);
  return new Uint8Array(buffer, byteOffset, length);
}
