import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { TextDecoder } from 'node:util';
import { describeError, errorCode, InputError } from '../errors';
import { detectEncoding } from '../workspace/decode';

/** In characters. A parsed line takes several times its size in memory. */
export const LONGEST_LINE = 24 * 1024 * 1024;
export const STANDARD_INPUT = '-';
const CHUNK_BYTES = 64 * 1024;
/** Small, since one may unpack to 30,000 times its size. */
const COMPRESSED_CHUNK_BYTES = 4 * 1024;
const LONG_LINE = 64 * 1024;
const CHARACTERS_BETWEEN_COLLECTIONS = 8 * 1024 * 1024;

let collector: (() => void) | undefined;

/** Left to itself, V8 lets several hundred megabytes of dead long lines pile up. */
function collectGarbage(): void {
  if (!collector) {
    (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--expose-gc');
    collector = (require('node:vm') as typeof import('node:vm')).runInNewContext('gc') as () => void;
  }
  collector();
}

function readChunk(descriptor: number, buffer: Buffer): Buffer {
  for (;;) {
    try {
      return buffer.subarray(0, readSync(descriptor, buffer));
    } catch (error) {
      // A pipe that was opened without blocking has nothing yet.
      if (errorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}

function* chunksOf(descriptor: number, size: number): Generator<Uint8Array> {
  const buffer = Buffer.allocUnsafe(size);
  for (let chunk = readChunk(descriptor, buffer); chunk.length > 0; chunk = readChunk(descriptor, buffer)) yield chunk;
}

/** Codex compresses its older transcripts with Zstandard, which Node 20 cannot read. */
function* decompressedChunks(descriptor: number): Generator<Uint8Array> {
  const { Decompress } = require('fzstd') as typeof import('fzstd');
  const ready: Uint8Array[] = [];
  const stream = new Decompress((chunk) => ready.push(chunk));
  for (const chunk of chunksOf(descriptor, COMPRESSED_CHUNK_BYTES)) {
    stream.push(Uint8Array.from(chunk));
    yield* ready.splice(0);
  }
  stream.push(new Uint8Array(), true);
  yield* ready;
}

function decoderFor(start: Uint8Array): TextDecoder {
  const encoding = detectEncoding(start);
  return new TextDecoder(encoding.startsWith('utf-16') ? encoding : 'utf-8');
}

function* streamText(path: string): Generator<string> {
  let descriptor: number | undefined;
  try {
    descriptor = path === STANDARD_INPUT ? 0 : openSync(path, 'r');
    const stats = fstatSync(descriptor);
    if (stats.isBlockDevice() || stats.isCharacterDevice()) throw new Error('it is a terminal or another device');
    let decoder: TextDecoder | undefined;
    for (const chunk of path.endsWith('.zst') ? decompressedChunks(descriptor) : chunksOf(descriptor, CHUNK_BYTES)) {
      decoder ??= decoderFor(chunk);
      yield decoder.decode(chunk, { stream: true });
    }
    if (decoder) yield decoder.decode();
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${describeError(error)}`);
  } finally {
    if (descriptor) closeSync(descriptor);
  }
}

/** The lines of a file of any size, one in memory at a time. A line over `LONGEST_LINE` comes as undefined. */
export function* streamLines(path: string): Generator<string | undefined> {
  let begun: string | undefined = '';
  let uncollected = 0;
  const extended = (more: string) =>
    begun === undefined || begun.length + more.length > LONGEST_LINE ? undefined : begun + more;
  for (const text of streamText(path)) {
    let from = 0;
    for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', from)) {
      const line = extended(text.slice(from, end));
      begun = '';
      from = end + 1;
      const length = line?.length ?? LONGEST_LINE;
      if (length > LONG_LINE) uncollected += length;
      yield line;
    }
    begun = extended(text.slice(from));
    // Not right after a long line, which its reader still holds.
    if (from === 0 && uncollected > CHARACTERS_BETWEEN_COLLECTIONS) {
      uncollected = 0;
      collectGarbage();
    }
  }
  if (begun !== '') yield begun;
}
