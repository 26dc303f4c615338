import { beforeEach } from 'vitest';

export const isWindows = process.platform === 'win32';

/** Skips the tests of this file or suite on Windows, and has the report say why. */
export function skipOnWindows(reason) {
  beforeEach(({ skip }) => skip(isWindows, reason));
}
