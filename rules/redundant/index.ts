import type { Rule } from '../rule';

export const redundantRules: Rule[] = [];
