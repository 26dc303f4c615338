import { statSync, writeFileSync } from 'node:fs';
import { describeError, InputError } from '../errors';
import { replaceFile } from './save';

/** Writes to a place that a flag names: a file in one step, and a pipe or a device such as /dev/stdout directly. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  try {
    const existing = statSync(path, { throwIfNoEntry: false });
    if ((existing && !existing.isFile()) || path.startsWith('/dev/')) {
      writeFileSync(path, content);
      return;
    }
  } catch (error) {
    throw new InputError(`cannot write ${path}: ${describeError(error)}`);
  }
  replaceFile(path, content);
}
