import { namesOf } from '../../../rules/names';
import type { Problem, Rule, Severity, Subject } from '../../../rules/rule';
import type { AuditSettings, RuleLevel, RuleLevels } from '../../config/settings';
import type { AgentContext, Harness } from '../../harnesses/harness';
import { isShownOnlyByLooseFiles } from '../../harnesses/loose-files';
import { hasOnlyCommonSigns } from '../../harnesses/signs';
import { foldersUp } from '../../workspace/paths';
import { excludeMatcher } from './exclude';

function levelIn(levels: RuleLevels | undefined, { name }: Rule, formerRule?: string): RuleLevel | undefined {
  return levels?.[formerRule ?? name] ?? levels?.[name] ?? levels?.[name.replace(/\/.*/, '/*')];
}

/** The levels that the settings give to rules, in general and in particular files. */
export class Levels {
  private readonly overrides: { covers(path: string): boolean; rules: RuleLevels }[];

  constructor(private readonly settings: AuditSettings) {
    this.overrides = (settings.overrides ?? []).map(({ files, rules }) => ({ covers: excludeMatcher(files), rules }));
  }

  general(rule: Rule, formerRule?: string): RuleLevel {
    return levelIn(this.settings.rules, rule, formerRule) ?? (rule.optIn ? 'off' : 'on');
  }

  names(rule: Rule): boolean {
    return levelIn(this.settings.rules, rule) !== undefined;
  }

  at(path: string, rule: Rule, formerRule?: string): RuleLevel {
    const override = this.overrides.findLast(({ covers, rules }) => levelIn(rules, rule, formerRule) && covers(path));
    return levelIn(override?.rules, rule, formerRule) ?? this.general(rule, formerRule);
  }

  isOffEverywhere(rule: Rule): boolean {
    return namesOf(rule).every(
      (name) => this.general(rule, name) === 'off' && !this.overrides.some(({ rules }) => levelIn(rules, rule, name)),
    );
  }
}

/** Whether another agent takes the file, while nothing shows this one but the files that many agents read. */
function servesAnotherAgent({ at }: Problem, { harness, agents, workspace, cwd }: Subject): boolean {
  const takes = ({ context }: AgentContext) =>
    context.entries.some((entry) => entry.file === at && entry.class === 'onDemand');
  return (
    agents.some((agent) => agent.harness !== harness && takes(agent)) &&
    hasOnlyCommonSigns(harness, workspace, foldersUp(cwd, workspace.root))
  );
}

/** Whether nothing shows this agent but a file that is the first choice of another one, which has signs of its own. */
function isGuessedFromFileOfAnother({ harness, agents, workspace, cwd }: Subject): boolean {
  const isGuessed = (own: Harness) => hasOnlyCommonSigns(own, workspace, foldersUp(cwd, workspace.root));
  const sharesFile = ({ harness: other }: AgentContext) =>
    other !== harness &&
    other.evidence === 'recorded' &&
    other.places.instructions[0] === harness.places.instructions[0] &&
    !isGuessed(other);
  return agents.some(sharesFile) && isGuessed(harness);
}

/** Only a recording or the repository itself can fail a run, and only for an agent that is really in use. */
function isProved(rule: Rule, problem: Problem, subject: Subject): boolean {
  if ((problem.evidence ?? rule.evidence) === 'heuristic') return false;
  const restsOnAgent = /^(?:load|agents)\//.test(rule.name) && rule.name !== 'load/broken-link';
  if (restsOnAgent && subject.harness.evidence === 'documented') return false;
  if (rule.name === 'load/rejected' && !subject.isNamed && servesAnotherAgent(problem, subject)) return false;
  if (rule.name === 'load/cut' && !subject.isNamed && isGuessedFromFileOfAnother(subject)) return false;
  // The budget and a leaked credential do not depend on who reads the file, and an agent that got text before was in use.
  return (
    /^(?:budget\/|secret\/|load\/no-longer-reached)/.test(rule.name) ||
    subject.isNamed ||
    !isShownOnlyByLooseFiles(subject, subject)
  );
}

/** The severity of a problem when the settings leave it to the rule. */
export function severityOf(rule: Rule, problem: Problem, subject: Subject): Severity {
  const claimed = problem.severity ?? rule.severity;
  return claimed === 'info' || isProved(rule, problem, subject) ? claimed : 'info';
}
