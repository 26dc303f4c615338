import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { describeError, errorCode, InputError } from '../errors';

function writing(path: string, write: () => void): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    write();
  } catch (error) {
    const cause = errorCode(error) === 'EEXIST' ? 'a file is in the way' : describeError(error);
    throw new InputError(`cannot write ${path}: ${cause}`);
  }
}

/** Writes a file that must not exist yet. */
export function createFile(path: string, text: string): void {
  writing(path, () => writeFileSync(path, text, { flag: 'wx' }));
}

/** Writes a file so that an interrupted run leaves the old one whole. A link in its place is replaced, not followed. */
export function replaceFile(path: string, text: string | Uint8Array): void {
  const draft = `${path}.${process.pid}.tmp`;
  writing(path, () => {
    try {
      writeFileSync(draft, text, { flag: 'wx' });
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}
