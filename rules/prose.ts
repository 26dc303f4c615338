import { conflictRules } from './conflict';
import { factsRules } from './facts';
import { redundantRules } from './redundant';
import type { Rule } from './rule';
import { scopeRules } from './scope';
import { staleRules } from './stale';

export const proseRules: readonly Rule[] = [
  ...redundantRules,
  ...staleRules,
  ...scopeRules,
  ...conflictRules,
  ...factsRules,
];
