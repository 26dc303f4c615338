export const EXIT = { clean: 0, findings: 1, badInput: 2, overBudget: 3 } as const;

/** Ends a command that has nothing more to do, as after `--help`. */
export class Finished extends Error {}
