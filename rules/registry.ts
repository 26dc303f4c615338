import { agentsRules } from './agents';
import { budgetExceeded } from './budget/exceeded';
import { loadRules } from './load';
import { pluginRules } from './plugin';
import type { Rule } from './rule';
import { secretRules } from './secret';
import { skillRules } from './skill';
import { invalidSuppression } from './suppression/invalid';
import { unusedSuppression } from './suppression/unused';

/** In the order in which they run. The rules about suppressions must come last. */
function inOrder(prose: readonly Rule[]): Rule[] {
  return [
    ...loadRules,
    ...pluginRules,
    ...agentsRules,
    ...skillRules,
    ...prose,
    ...secretRules,
    budgetExceeded,
    invalidSuppression,
    unusedSuppression,
  ];
}

/** All but the families that read the prose of instruction files. Those are a third of the code, and a check of skills has no use for them. */
export function rulesWithoutProse(): Rule[] {
  return inOrder([]);
}

export function allRules(): Rule[] {
  return inOrder((require('./prose') as typeof import('./prose')).proseRules);
}
