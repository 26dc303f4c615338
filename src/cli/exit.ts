export const EXIT = { clean: 0, findings: 1, badInput: 2, overBudget: 3 } as const;
