import { RULES } from '../../rules';
import type { Problem, Rule, Subject } from '../../rules/rule';
import { isExample } from '../harnesses/walk';
import { relative } from '../workspace/paths';
import { excludeMatcher } from './exclude';
import { pathOf, type Raised } from './findings';
import type { AuditSettings, RuleLevel, RuleLevels } from './options';

function levelIn(levels: RuleLevels | undefined, { name }: Rule): RuleLevel | undefined {
  return levels?.[name] ?? levels?.[name.replace(/\/.*/, '/*')];
}

/** Instruction files in examples and fixtures are wrong on purpose, or someone else's, until an agent starts there. */
function exampleTest({ context, workspace, cwd, isPublished }: Subject): (problem: Problem) => boolean {
  const resident = new Set(context.entries.filter((entry) => entry.class === 'resident').map(({ file }) => file));
  return ({ at }) => {
    if (isPublished || (typeof at !== 'string' && resident.has(at))) return false;
    const path = typeof at === 'string' ? relative(cwd, `${workspace.root}/${at}`) : relative(cwd, at.real);
    return !path.startsWith('.') && isExample(path);
  };
}

/** Runs every rule that is on over each subject. */
export function runRules(subjects: readonly Subject[], settings: AuditSettings): Raised[] {
  const isExcluded = excludeMatcher(settings.exclude);
  const overrides = (settings.overrides ?? []).map(({ files, rules }) => ({ covers: excludeMatcher(files), rules }));
  const raised: Raised[] = [];
  for (const subject of subjects) {
    const isInExample = exampleTest(subject);
    for (const rule of RULES) {
      const general = levelIn(settings.rules, rule) ?? (rule.optIn ? 'off' : undefined);
      const special = overrides.filter(({ rules }) => levelIn(rules, rule));
      if (general === 'off' && special.length === 0) continue;
      for (const problem of rule.check(subject)) {
        const path = pathOf(problem);
        const level =
          levelIn(special.findLast(({ covers }) => covers(path))?.rules, rule) ??
          general ??
          problem.severity ??
          rule.severity;
        if (level !== 'off' && !isExcluded(path) && !isInExample(problem))
          raised.push({ rule, subject, problem, severity: level });
      }
    }
  }
  return raised;
}
