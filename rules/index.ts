import { agentsRules } from './agents';
import { budgetExceeded } from './budget/exceeded';
import { conflictRules } from './conflict';
import { factsRules } from './facts';
import { loadRules } from './load';
import { redundantRules } from './redundant';
import type { Rule } from './rule';
import { scopeRules } from './scope';
import { secretRules } from './secret';
import { skillRules } from './skill';
import { staleRules } from './stale';
import { invalidSuppression } from './suppression/invalid';
import { unusedSuppression } from './suppression/unused';

export const RULES: readonly Rule[] = [
  ...loadRules,
  ...agentsRules,
  ...skillRules,
  ...redundantRules,
  ...staleRules,
  ...scopeRules,
  ...conflictRules,
  ...secretRules,
  ...factsRules,
  budgetExceeded,
  invalidSuppression,
  unusedSuppression,
];

/** The rules that go by a name or an alias, in any case. */
export function rulesCalled(name: string): Rule[] {
  const wanted = name.toLowerCase();
  return RULES.filter((rule) => [rule.name, ...(rule.aliases ?? [])].some((own) => own.toLowerCase() === wanted));
}
