import type { Rule } from '../rule';

export const agentsRules: Rule[] = [];
