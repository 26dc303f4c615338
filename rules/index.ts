import { namesOf } from './names';
import { allRules } from './registry';
import type { Rule } from './rule';

export const RULES: readonly Rule[] = allRules();

/** The rules that go by a name, a former name or an alias, in any case. */
export function rulesCalled(name: string): Rule[] {
  const wanted = name.toLowerCase();
  return RULES.filter((rule) =>
    [...namesOf(rule), ...(rule.aliases ?? [])].some((own) => own.toLowerCase() === wanted),
  );
}
