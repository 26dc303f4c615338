import type { Rule } from '../rule';

export const secretRules: Rule[] = [];
