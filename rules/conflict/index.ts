import type { Rule } from '../rule';

export const conflictRules: Rule[] = [];
