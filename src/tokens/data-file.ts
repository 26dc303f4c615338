import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors';

export function unusable(name: string, fault: 'missing' | 'damaged'): InputError {
  return new InputError(`the token table ${name} is ${fault}: build or install ctxtare again`);
}

export function dataPath(name: string): string {
  // The package's root is one folder above the bundle and two above this source file.
  const path = ['..', '../..'].map((root) => join(__dirname, root, 'data', name)).find((place) => existsSync(place));
  if (!path) throw unusable(name, 'missing');
  return path;
}

/** Reads a file that scripts/token-tables.ts wrote. */
export function readDataFile(name: string): Buffer {
  return readFileSync(dataPath(name));
}

export function readDataFileInto(name: string, roomFor: (size: number) => Buffer): Buffer {
  const descriptor = openSync(dataPath(name), 'r');
  try {
    const room = roomFor(fstatSync(descriptor).size);
    for (let filled = 0; filled < room.length; ) {
      const read = readSync(descriptor, room, filled, room.length - filled, filled);
      if (read === 0) throw unusable(name, 'damaged');
      filled += read;
    }
    return room;
  } finally {
    closeSync(descriptor);
  }
}

/** The files are little-endian. Asking node:os would cost the time to load it. */
export const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
