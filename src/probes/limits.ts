export interface ProbeOptions {
  timeoutMs: number;
  /** The environment that the program inherits; its own declared variables are laid over it. */
  env: NodeJS.ProcessEnv;
}

/** Far more than any context window holds, and little enough to keep in memory. */
const OUTPUT_LIMIT_MB = 16;
export const OUTPUT_LIMIT = OUTPUT_LIMIT_MB * 2 ** 20;
export const FLOODED = `flooded its output with more than ${OUTPUT_LIMIT_MB} MB`;

/** A longer delay makes a timer fire at once. */
export function timerDelay(ms: number): number {
  return Math.min(ms, 2 ** 31 - 1);
}

export function timedOut(timeoutMs: number): string {
  return `timed out after ${timeoutMs / 1000} s`;
}
