import { setFlagsFromString } from 'node:v8';
import { mayBeTerminal } from './devices';

/**
 * Makes V8 compile each regular expression once instead of twice, which saves 7% of a run on Node 24.
 * Call it before the rest of the program loads: a pattern keeps the setting that it was created under.
 */
export function tuneForShortRun(): void {
  // Node's own modules are precompiled for the default settings, so they load faster before a flag changes.
  if (mayBeTerminal(1)) require('node:tty');
  setFlagsFromString('--regexp-tier-up-ticks=0');
}
