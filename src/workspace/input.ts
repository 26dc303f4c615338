import { existsSync, readFileSync, statSync } from 'node:fs';
import { describeError, InputError } from '../errors';

/** Reads a file that the user named on the command line. */
export function readInput(path: string): Buffer {
  try {
    const stats = statSync(path);
    // A device such as /dev/zero has no end.
    const isDevice = stats.isBlockDevice() || stats.isCharacterDevice();
    if (isDevice) throw new Error('it is a device');
    return readFileSync(path);
  } catch (error) {
    throw new InputError(`cannot read ${path}: ${describeError(error)}`);
  }
}

/** Whether something other than a folder is at a path that the user typed. */
export function isInput(path: string): boolean {
  return existsSync(path) && !statSync(path).isDirectory();
}
