import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  ENCODINGS,
  type EncodingName,
  FORMAT_VERSION,
  hashBytes,
  LETTER,
  LOWER,
  NEWLINE,
  NUMBER,
  SPACE,
  SYMBOL,
  tableFileName,
  UPPER,
} from '../src/tokens/table-format';

/** Paths are relative to the project's root, where npm runs the build and the tests. */
const FOLDER = 'data';
const STAMP = join(FOLDER, 'stamp');
const INPUTS = ['scripts/token-tables.ts', 'src/tokens/table-format.ts', 'node_modules/js-tiktoken/package.json'];

/** The first match decides. tiktoken's `\s` is White_Space, which JavaScript's is not. */
const TRAITS: [RegExp, number][] = [
  [/[\r\n]/, SPACE | NEWLINE],
  [/\p{White_Space}/u, SPACE],
  [/[\p{Lu}\p{Lt}]/u, LETTER | UPPER],
  [/\p{Ll}/u, LETTER | LOWER],
  [/\p{L}/u, LETTER | UPPER | LOWER],
  [/\p{M}/u, SYMBOL | UPPER | LOWER],
  [/\p{N}/u, NUMBER],
];

function traitRanges(): number[] {
  const ranges: number[] = [];
  let current = 0;
  for (let codePoint = 0; codePoint <= 0x10ffff; codePoint++) {
    const character = String.fromCodePoint(codePoint);
    const traits = TRAITS.find(([pattern]) => pattern.test(character))?.[1] ?? SYMBOL;
    if (traits !== current) ranges.push((codePoint << 8) | traits);
    current = traits;
  }
  return ranges;
}

async function tokensByRank(name: EncodingName): Promise<Buffer[]> {
  const source = await (name === 'o200k'
    ? import('js-tiktoken/ranks/o200k_base')
    : import('js-tiktoken/ranks/cl100k_base'));
  const tokens: Buffer[] = [];
  for (const line of source.default.bpe_ranks.split('\n').filter(Boolean)) {
    const [, firstRank, ...encoded] = line.split(' ');
    if (Number(firstRank) !== tokens.length) throw new Error(`the ranks of ${name} have a gap before ${firstRank}`);
    for (const token of encoded) tokens.push(Buffer.from(token, 'base64'));
  }
  return tokens;
}

function tableFile(ranges: number[], tokens: Buffer[]): Buffer {
  const offsets = [0];
  // At most half full, which keeps the search for an absent pair short.
  const slots: number[] = new Array(2 ** Math.ceil(Math.log2(tokens.length * 2))).fill(0);
  const mask = slots.length - 1;
  for (const [rank, token] of tokens.entries()) {
    offsets.push((offsets[rank] as number) + token.length);
    let slot = hashBytes(token, 0, token.length) & mask;
    while (slots[slot] !== 0) slot = (slot + 1) & mask;
    slots[slot] = rank + 1;
  }
  const words = [FORMAT_VERSION, ranges.length, tokens.length, slots.length].concat(ranges, offsets, slots);
  const head = Buffer.alloc(words.length * 4);
  for (const [index, word] of words.entries()) head.writeInt32LE(word, index * 4);
  return Buffer.concat([head, ...tokens]);
}

/** Writes the tables that the token counter reads, unless they were built from the same inputs. */
export default async function buildTokenTables(): Promise<void> {
  const hash = createHash('sha256');
  for (const input of INPUTS) hash.update(readFileSync(input));
  const stamp = hash.digest('hex');
  const pathOf = (name: EncodingName) => join(FOLDER, tableFileName(name));
  const isBuilt = [STAMP, ...ENCODINGS.map(pathOf)].every((path) => existsSync(path));
  if (isBuilt && readFileSync(STAMP, 'utf8') === stamp) return;

  mkdirSync(FOLDER, { recursive: true });
  const ranges = traitRanges();
  for (const name of ENCODINGS) {
    // A build and a test run may overlap; neither may see half a table.
    const draft = `${pathOf(name)}.${process.pid}`;
    writeFileSync(draft, tableFile(ranges, await tokensByRank(name)));
    renameSync(draft, pathOf(name));
  }
  writeFileSync(STAMP, stamp);
}
