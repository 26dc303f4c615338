import { allRules } from '../../../rules/registry';
import type { Problem, Rule, Subject } from '../../../rules/rule';
import type { AuditSettings } from '../../config/settings';
import { isExample } from '../../harnesses/walk';
import { relative } from '../../workspace/paths';
import { levelInLibrary } from '../library/unpublished';
import { excludeMatcher } from './exclude';
import { pathOf, type Raised } from './findings';
import { Levels, severityOf } from './levels';
import type { Measurement } from './measure';
import { Suppressions } from './suppressions';

/** One agent's context to run the rules over. */
export interface Job {
  measurement: Measurement;
  /** The agents in use beside it, itself included. */
  peers: readonly Measurement[];
  isPublished?: boolean;
}

function subjectOf(job: Job, options: AuditSettings, levels: Levels, all: Suppressions): Subject {
  const { measurement, peers, isPublished = false } = job;
  const { workspace, cwd, harness, context, countText: count } = measurement;
  return {
    workspace,
    cwd,
    harness,
    context,
    agents: peers,
    isPublished,
    isNamed: options.harnesses?.includes(harness.id) ?? false,
    residentTokens: measurement.total('resident'),
    options,
    count,
    isOff: (rule, path, formerRule) => levels.at(path, rule, formerRule) === 'off',
    isAskedFor: (rule) => levels.names(rule),
    suppressions: () => all.inFilesOf(measurement),
  };
}

/** Instruction files in examples and fixtures are wrong on purpose, or someone else's, until an agent starts there. */
function exampleTest({ context, workspace, cwd, isPublished }: Subject): (problem: Problem) => boolean {
  const resident = new Set(context.entries.filter((entry) => entry.class === 'resident').map(({ file }) => file));
  return ({ at }) => {
    if (isPublished || (typeof at !== 'string' && resident.has(at))) return false;
    const path = relative(cwd, typeof at === 'string' ? `${workspace.root}/${at}` : at.real);
    return !path.startsWith('.') && isExample(path);
  };
}

const TOMBSTONE = /^\W*(?:deprecated|moved|retired|removed|renamed|obsolete|archived)\b/i;

/** A short notice in the place of a retired skill is meant not to load. */
function isOnTombstone({ at }: Problem, rule: Rule): boolean {
  const isAboutForm = /^(?:load\/rejected$|skill\/front-matter|plugin\/unread|agents\/dropped)/.test(rule.name);
  return isAboutForm && typeof at !== 'string' && at.text.length < 1000 && TOMBSTONE.test(at.text);
}

/** Runs each of `rules` that is on over each job, and keeps what no setting or comment switches off. */
export function runRules(jobs: readonly Job[], settings: AuditSettings, rules: readonly Rule[] = allRules()): Raised[] {
  const isExcluded = excludeMatcher(settings.exclude);
  const levels = new Levels(settings);
  const suppressions = new Suppressions(rules.filter((rule) => levels.general(rule) !== 'off'));
  const subjects = jobs
    .map((job) => subjectOf(job, settings, levels, suppressions))
    .map((subject) => ({ subject, isInExample: exampleTest(subject) }));

  const raised: Raised[] = [];
  for (const rule of rules) {
    if (levels.isOffEverywhere(rule)) continue;
    settings.onProgress?.(`checking ${rule.name}`);
    for (const { subject, isInExample } of subjects) {
      for (const problem of rule.check(subject)) {
        const path = pathOf(problem);
        const chosen = levels.at(path, rule, problem.formerRule);
        const isInLibrary = chosen === 'on' && settings.focus?.on === 'library';
        const level = (isInLibrary && levelInLibrary(subject, rule, problem)) || chosen;
        // Going over the budget concerns the whole context, whichever file the finding points at.
        const isLeftOut =
          !rule.name.startsWith('budget/') &&
          (suppressions.absorb(rule, problem) ||
            isExcluded(path) ||
            isInExample(problem) ||
            isOnTombstone(problem, rule));
        if (level === 'off' || isLeftOut) continue;
        raised.push({ rule, subject, problem, severity: level === 'on' ? severityOf(rule, problem, subject) : level });
      }
    }
  }
  return raised;
}
