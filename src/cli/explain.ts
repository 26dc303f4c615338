import { RULES, rulesCalled } from '../../rules';
import { InputError } from '../errors';
import { renderRule } from '../reporters/rule-page';
import { didYouMean } from '../text/suggest';

export function explain(name: string): string {
  const rules = rulesCalled(name);
  if (rules.length > 0) return rules.map((rule) => renderRule(rule)).join('\n\n');
  const names = RULES.flatMap((rule) => [rule.name, ...(rule.aliases ?? [])]);
  throw new InputError(`unknown rule "${name}"${didYouMean(name, names) || '; RULES.md lists them'}`);
}
