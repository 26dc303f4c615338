import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getEncoding, type TokenEncoding } from '../src/tokens/encoding';
import { PriceList, type Weights } from '../src/tokens/prices';
import {
  COUNTER_FILE,
  EDGES_FILE,
  ENCODINGS,
  type EncodingName,
  ESTIMATES,
  type EstimateName,
  FORMAT_VERSION,
  PRICED_AHEAD,
  pricesFileName,
  SPARE_COUNTER_FILE,
  tableFileName,
  weightsFileName,
} from '../src/tokens/table-format';
import { SLOT_BYTES, SPREAD, TAG_BITS, TAG_MASK } from '../src/tokens/wasm/slots';
import { LETTER, LOWER, NEWLINE, NUMBER, SPACE, SYMBOL, UPPER } from '../src/tokens/wasm/traits';
import { COUNTER_SOURCE, compileCounter, compileSpareCounter } from './counter';

/** Paths are relative to the project's root, where npm runs the build and the tests. */
const FOLDER = 'data';
const STAMP = 'stamp';
const fittedPath = (name: EstimateName) => `src/tokens/fitted/${name}.json`;
const INPUTS = [
  'scripts/token-tables.ts',
  'scripts/counter.ts',
  'node_modules/js-tiktoken/package.json',
  'node_modules/assemblyscript/package.json',
  ...readdirSync(COUNTER_SOURCE).map((name) => `${COUNTER_SOURCE}/${name}`),
  ...['encoding', 'features', 'prices', 'table-format'].map((name) => `src/tokens/${name}.ts`),
  ...ESTIMATES.map(fittedPath),
];
const OUTPUTS = [
  COUNTER_FILE,
  SPARE_COUNTER_FILE,
  ...ENCODINGS.map(tableFileName),
  ...ESTIMATES.map(weightsFileName),
  ...PRICED_AHEAD.map(pricesFileName),
  EDGES_FILE,
];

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

/** As `hashOf` of the counter. */
function hashBytes(token: Buffer): number {
  const fold = (hash: number) => hash ^ (hash >>> 15);
  return fold(Math.imul(fold(token.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5)), SPREAD));
}

/** Two thirds full: every run reads the whole table, and the tags keep a search cheap. An even number keeps what follows aligned. */
function slotsOf(tokens: Buffer[]): Buffer {
  const count = Math.ceil(tokens.length * 0.75) * 2;
  const slots = Buffer.alloc(count * SLOT_BYTES);
  for (const [rank, token] of tokens.entries()) {
    const hash = hashBytes(token);
    let slot = Math.floor(((hash >>> 1) * count) / 2 ** 31);
    while (slots.readUIntLE(slot * SLOT_BYTES, SLOT_BYTES) !== 0) slot = (slot + 1) % count;
    slots.writeUIntLE(((rank + 1) << TAG_BITS) | (hash & TAG_MASK), slot * SLOT_BYTES, SLOT_BYTES);
  }
  return slots;
}

function tableFile(ranges: number[], tokens: Buffer[]): Buffer {
  const offsets = [0];
  for (const [rank, token] of tokens.entries()) offsets.push((offsets[rank] as number) + token.length);
  const slots = slotsOf(tokens);
  const words = [FORMAT_VERSION, ranges.length, tokens.length, slots.length / SLOT_BYTES].concat(ranges);
  const head = Buffer.alloc(words.length * 4);
  for (const [index, word] of words.entries()) head.writeInt32LE(word, index * 4);
  const highs = Buffer.alloc(offsets.length * 2);
  for (const [rank, offset] of offsets.entries()) highs.writeUInt16LE(offset >> 8, rank * 2);
  const lows = Buffer.from(offsets.map((offset) => offset & 0xff));
  return Buffer.concat([head, slots, highs, lows, ...tokens]);
}

function readWeights(name: EstimateName): Weights {
  return JSON.parse(readFileSync(fittedPath(name), 'utf8'));
}

function writePrices(name: EstimateName, encoding: TokenEncoding, tokens: Buffer[]): void {
  const weights = readWeights(name);
  const list = new PriceList(encoding, (feature) => weights[feature] ?? 0);
  for (const [rank, token] of tokens.entries()) if (isUtf8(token)) list.appraise(token, 0, token.length, rank);
  const { prices, edges } = list.save();
  write(pricesFileName(name), prices);
  write(EDGES_FILE, edges);
}

/** A build and a test run may overlap; neither may see half a file. */
function produce(name: string, writeTo: (path: string) => void): void {
  const draft = join(FOLDER, `${name}.${process.pid}`);
  writeTo(draft);
  renameSync(draft, join(FOLDER, name));
}

function write(name: string, content: Buffer | string): void {
  produce(name, (path) => writeFileSync(path, content));
}

/** Writes the files that the token counter reads, unless they were built from the same inputs. */
export default async function buildTokenTables(): Promise<void> {
  const hash = createHash('sha256');
  for (const input of INPUTS) hash.update(readFileSync(input));
  const stamp = hash.digest('hex');
  const isBuilt = [STAMP, ...OUTPUTS].every((name) => existsSync(join(FOLDER, name)));
  if (isBuilt && readFileSync(join(FOLDER, STAMP), 'utf8') === stamp) return;

  mkdirSync(FOLDER, { recursive: true });
  produce(COUNTER_FILE, compileCounter);
  produce(SPARE_COUNTER_FILE, compileSpareCounter);
  const ranges = traitRanges();
  for (const name of ENCODINGS) {
    const tokens = await tokensByRank(name);
    write(tableFileName(name), tableFile(ranges, tokens));
    if (name === 'o200k') for (const estimate of PRICED_AHEAD) writePrices(estimate, getEncoding(name), tokens);
  }
  for (const name of ESTIMATES) write(weightsFileName(name), JSON.stringify(readWeights(name)));
  write(STAMP, stamp);
}
