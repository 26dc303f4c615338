/**
 * Tunes V8 for a run that is over in a moment. Each setting affects only what is compiled afterwards.
 * - A pattern is compiled to bytecode at its first use and to machine code at its second. The rules have hundreds.
 * - The optimiser starts on the token counter at once, competes for the processor, and is waited for at exit.
 */
export function tuneForShortRun(): void {
  const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
  setFlagsFromString('--regexp-tier-up-ticks=0');
  // Later versions have dropped this flag, and would complain of it.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1500000');
}
