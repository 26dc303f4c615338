import { RULES } from '../../rules';
import { isNameOf, namesOf } from '../../rules/names';
import type { Rule } from '../../rules/rule';
import type { Audit } from '../audit/run/audit';
import type { Loosening } from '../audit/run/comparison';
import { CONFIG_NAME, type Config, type ConfigInUse } from '../config/config';
import type { RuleLevel, RuleLevels } from '../config/settings';
import { findDirectives } from '../markdown/directives';
import { groupBy } from '../text/collections';
import { compareText, formatNumber, listOf } from '../text/words';

interface Suppression {
  path: string;
  line: number;
  scope: string;
  rules: string[];
}

/** What decides how much a run lets through. */
export interface Checks extends Omit<ConfigInUse, 'named'> {
  suppressions: Suppression[];
}

export function suppressionsOf({ inUse, findings }: Audit): Suppression[] {
  const holders = [...inUse.flatMap(({ context }) => [...context.entries, ...context.faults]), ...findings];
  return [...new Set(holders.flatMap(({ file }) => (file?.text.includes('ctxtare-') ? file : [])))]
    .sort((a, b) => compareText(a.path, b.path))
    .flatMap(({ path, text, markdown, lines }) =>
      findDirectives(text, markdown, lines)
        .filter(({ covers }) => covers)
        .map(({ start, verb, rules }) => ({
          path,
          line: lines.lineAt(start),
          scope: verb.replace('disable-', ''),
          rules,
        })),
    );
}

const STRICTEST_FIRST = ['error', 'warn', 'info', 'off'];
const FAILS_ON_MOST_FIRST = ['info', 'warn', 'error', 'never'];

function levelOf(rule: Rule, name: string, ...layers: (RuleLevels | undefined)[]): string {
  const keys = [name, rule.name, rule.name.replace(/\/.*/, '/*')];
  const level =
    layers.flatMap((levels) => keys.map((key) => levels?.[key])).find(Boolean) ?? (rule.optIn ? 'off' : 'on');
  return level === 'on' ? rule.severity : level;
}

/** The keys of rule levels by which some rule ends lower. Each side lists its layers, the one that wins first. */
function lowered(before: (RuleLevels | undefined)[], after: (RuleLevels | undefined)[]): string[] {
  const isLowered = (key: string) =>
    RULES.some((rule) =>
      namesOf(rule).some(
        (name) =>
          isNameOf(key, rule.name, name) &&
          STRICTEST_FIRST.indexOf(levelOf(rule, name, ...after)) >
            STRICTEST_FIRST.indexOf(levelOf(rule, name, ...before)),
      ),
    );
  const [old = {}, now = {}] = [before[0], after[0]];
  const describe = (key: string, level: RuleLevel | undefined) =>
    level === undefined
      ? `no longer sets ${key} to ${old[key]}`
      : level === 'off'
        ? `turns ${key} off`
        : `lowers ${key} to ${level}`;
  return Object.keys({ ...old, ...now })
    .filter((key) => old[key] !== now[key] && isLowered(key))
    .map((key) => describe(key, now[key]));
}

function loweredInFiles(before: Config, after: Config): string[] {
  const levelsAt = ({ overrides = [] }: Config, glob: string): RuleLevels =>
    Object.assign({}, ...overrides.filter(({ files }) => files.includes(glob)).map(({ rules }) => rules));
  const globs = new Set([before, after].flatMap(({ overrides = [] }) => overrides.flatMap(({ files }) => files)));
  return [...globs].flatMap((glob) =>
    lowered([levelsAt(before, glob), after.rules], [levelsAt(after, glob), after.rules]).map(
      (what) => `${what} for ${glob}`,
    ),
  );
}

function configLoosening(before: Config, after: Config, audited: readonly string[]): string[] {
  const missing = (own: readonly string[] = [], others: readonly string[] = []) =>
    own.filter((item) => !others.includes(item));
  const namesOfFacts = ({ facts = [] }: Config) => facts.map(({ name }) => name);
  const { failOn: oldFailOn = 'warn', budget: oldBudget } = before;
  const { failOn = 'warn', budget } = after;
  const isNarrowed = String(before.harnesses) !== String(after.harnesses) && !after.harnesses?.includes('all');
  const leftOut = isNarrowed ? missing(before.harnesses, audited).filter((id) => id !== 'all') : [];
  const counting = (['target', 'window', 'tokenizer'] as const).filter((key) => before[key] !== after[key]);
  return [
    ...lowered([before.rules], [after.rules]),
    ...loweredInFiles(before, after),
    ...missing(after.exclude, before.exclude).map((glob) => `excludes ${glob}`),
    ...missing(before.resident, after.resident).map((glob) => `no longer counts ${glob} as resident`),
    ...missing(namesOfFacts(before), namesOfFacts(after)).map((name) => `no longer checks the fact "${name}"`),
    ...leftOut.map((id) => `no longer audits ${id}`),
    isNarrowed &&
      after.harnesses &&
      leftOut.length === 0 &&
      (before.harnesses ?? ['all']).includes('all') &&
      `audits only ${listOf(after.harnesses)}`,
    FAILS_ON_MOST_FIRST.indexOf(failOn) > FAILS_ON_MOST_FIRST.indexOf(oldFailOn) &&
      `changes failOn from ${oldFailOn} to ${failOn}`,
    oldBudget !== undefined && budget === undefined && `removes the budget of ${formatNumber(oldBudget)}`,
    oldBudget !== undefined &&
      budget !== undefined &&
      budget > oldBudget &&
      `raises the budget from ${formatNumber(oldBudget)} to ${formatNumber(budget)}`,
    counting.length > 0 && `changes ${listOf(counting)}, by which tokens are counted`,
  ].filter((message) => message !== false && message !== undefined);
}

function addedSuppressions(before: readonly Suppression[], after: readonly Suppression[]): Loosening[] {
  const each = (all: readonly Suppression[]) => all.flatMap((own) => own.rules.map((rule) => ({ ...own, rule })));
  const paths = new Set(after.map(({ path }) => path));
  // A comment that has moved to another file with its text is not new.
  const keyOf = ({ path, scope, rule }: Suppression & { rule: string }) =>
    `${paths.has(path) ? path : ''} ${scope} ${rule}`;
  const known = groupBy(each(before), keyOf);
  return each(after)
    .filter((own) => !(known.get(keyOf(own))?.pop() ?? known.get(keyOf({ ...own, path: '' }))?.pop()))
    .map(({ path, line, scope, rule }) => ({
      path,
      line,
      message: `suppresses ${rule} for ${scope === 'next-line' ? 'the next line' : `this ${scope}`}`,
    }));
}

export function findLoosening(before: Checks, after: Checks, audited: readonly string[]): Loosening[] {
  const path = after.path ?? before.path ?? CONFIG_NAME;
  return [
    ...configLoosening(before.config, after.config, audited).map((message) => ({ path, message })),
    ...addedSuppressions(before.suppressions, after.suppressions),
  ];
}
