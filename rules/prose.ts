import { claimingRules } from './claim-order';
import { conflictRules } from './conflict';
import { factsRules } from './facts';
import type { Rule } from './rule';
import { hiddenRead } from './scope/hidden-read';
import { staleRules } from './stale';

const inFamily = (family: string) => claimingRules.filter(({ name }) => name.startsWith(`${family}/`));

export const proseRules: readonly Rule[] = [
  ...inFamily('redundant'),
  ...staleRules,
  ...inFamily('scope'),
  hiddenRead,
  ...conflictRules,
  ...factsRules,
];
