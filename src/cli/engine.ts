import { setFlagsFromString } from 'node:v8';
import { mayBeTerminal } from './devices';

/**
 * Tunes V8 for a run that is over in a moment. It must come before the rest of the program is loaded, since a pattern keeps the
 * setting that it was created under.
 * - A pattern is compiled to bytecode at its first use and to machine code at its second. The rules have hundreds.
 * - The optimiser starts on code that is soon done with, competes for the processor, and is waited for at exit.
 * - Marking the heap in steps keeps pauses short, which nobody here waits on, and starts when it is still small.
 */
export function tuneForShortRun(): void {
  // Node's own modules come compiled for the default settings, so those of a terminal load quicker now than afterwards.
  if (mayBeTerminal(1)) require('node:tty');
  setFlagsFromString('--regexp-tier-up-ticks=0');
  // Later versions have dropped or reworked these flags, and would complain of them.
  if (!process.versions.node.startsWith('20.')) return;
  setFlagsFromString('--interrupt-budget=1500000');
  setFlagsFromString('--no-incremental-marking');
}
