import type { Rule } from '../rule';

export const factsRules: Rule[] = [];
