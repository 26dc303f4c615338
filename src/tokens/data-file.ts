import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors';

export function unusable(name: string, fault: 'missing' | 'damaged'): InputError {
  return new InputError(`the token table ${name} is ${fault}: build or install ctxtare again`);
}

/** Reads a file that scripts/token-tables.ts wrote. */
export function readDataFile(name: string): Buffer {
  // The package's root is one folder above the bundle and two above this source file.
  const path = ['..', '../..'].map((root) => join(__dirname, root, 'data', name)).find((place) => existsSync(place));
  if (!path) throw unusable(name, 'missing');
  return readFileSync(path);
}

/** The files are little-endian. Asking node:os would cost the time to load it. */
export const IS_BIG_ENDIAN = new Uint8Array(Uint16Array.of(1).buffer)[0] === 0;
