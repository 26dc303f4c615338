import type { Rule } from '../rule';

export const staleRules: Rule[] = [];
