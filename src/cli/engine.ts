/**
 * V8 compiles a regular expression to bytecode at its first use and to machine code at its second. The rules have hundreds,
 * so going straight to machine code saves a sixth of an audit. The setting affects only patterns made afterwards.
 */
export function compilePatternsOnce(): void {
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--regexp-tier-up-ticks=0');
}
