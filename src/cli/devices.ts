import { fstatSync, statSync } from 'node:fs';

/** Rules out files, pipes and /dev/null without loading node:tty. */
export function mayBeTerminal(descriptor: number): boolean {
  const device = fstatSync(descriptor);
  if (!device.isCharacterDevice()) return false;
  return process.platform === 'win32' || device.rdev !== statSync('/dev/null', { throwIfNoEntry: false })?.rdev;
}
