import { closeSync, fstatSync, fsyncSync, mkdirSync, openSync, readSync, statSync, writeSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, InputError } from '../errors';
import { detectEncoding } from '../workspace/decode';

const LINE_FEED = 0x0a;
const SETTLE_MS = 50;

function bytesAt(descriptor: number, position: number, length: number): Buffer {
  const buffer = Buffer.alloc(length);
  return buffer.subarray(0, readSync(descriptor, buffer, 0, length, position));
}

function endsMidLine(descriptor: number): boolean {
  for (let { size } = fstatSync(descriptor); size > 0 && bytesAt(descriptor, size - 1, 1)[0] !== LINE_FEED; ) {
    // Another run's write may be under way; only an end that stays is torn.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, SETTLE_MS);
    const earlier = size;
    size = fstatSync(descriptor).size;
    if (size === earlier) return true;
  }
  return false;
}

/** Whether a file to append to is there already. Anything but a plain file is refused. */
export function hasLines(path: string): boolean {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && !stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is a pipe or a device');
    return stats !== undefined;
  } catch (error) {
    throw new InputError(`cannot use ${path}: ${describeError(error)}`);
  }
}

/**
 * Adds lines in one write in append mode. The system keeps such writes apart, so there is no lock for a killed run
 * to leave behind, and no byte that is already there is ever written again.
 */
export function appendLines(path: string, lines: readonly string[]): void {
  let descriptor: number | undefined;
  try {
    mkdirSync(dirname(path), { recursive: true });
    descriptor = openSync(path, 'a+');
    if (detectEncoding(bytesAt(descriptor, 0, 2)).startsWith('utf-16')) throw new Error('save it as UTF-8 first');
    const bytes = Buffer.from(`${endsMidLine(descriptor) ? '\n' : ''}${lines.join('\n')}\n`);
    if (writeSync(descriptor, bytes) < bytes.length) throw new Error('only a part of the new lines was written');
    fsyncSync(descriptor);
  } catch (error) {
    throw new InputError(`cannot append to ${path}: ${describeError(error)}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
