import { namesOf } from '../../rules/names';
import { allRules } from '../../rules/registry';
import type { Fact, Severity } from '../../rules/rule';
import schema from '../../schema/config.schema.json';
import { describeError, InputError } from '../errors';
import { HARNESSES } from '../harnesses';
import { didYouMean } from '../text/suggest';
import { withinTime } from '../text/time-limit';
import { readInput } from '../workspace/input';
import { absolutePath, childOf, foldersUp } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { AuditSettings, RuleLevels } from './settings';
import { parseStored } from './stored';
import { firstProblem } from './validate';

export const CONFIG_NAME = 'ctxtare.config.json';
const CONFIG_VERSION = 1;
const PATTERN_TIME_MS = 2000;

export type FailOn = Severity | 'never';

/** What `ctxtare.config.json` holds. */
export interface Config
  extends Omit<AuditSettings, 'detectedHarnesses' | 'otherSide' | 'earlier' | 'measurements' | 'focus' | 'onProgress'> {
  failOn?: FailOn;
}

export interface ConfigInUse {
  config: Config;
  /** As reports show paths; undefined when there is no file. */
  path?: string;
  /** As typed, if the user named the file. */
  named?: string;
}

function ruleProblem({ rules, overrides = [] }: Config): string | undefined {
  const known = allRules().flatMap((rule) => [...namesOf(rule), rule.name.replace(/\/.*/, '/*')]);
  const unknown = [rules, ...overrides.map((override) => override.rules)]
    .flatMap((levels) => Object.keys(levels ?? {}))
    .find((name) => !known.includes(name));
  return unknown === undefined ? undefined : `unknown rule "${unknown}"${didYouMean(unknown, known)}`;
}

function harnessProblem({ harnesses }: Config): string | undefined {
  const ids = [...HARNESSES.map(({ id }) => id), 'all'];
  return firstProblem({ harnesses }, { properties: { harnesses: { items: { enum: ids } } } });
}

function factProblem({ name, values = [], patterns = [] }: Fact): string | undefined {
  if (values.length + patterns.length === 0) return `the fact "${name}" needs "values" or "patterns"`;
  try {
    const testPatterns = () => patterns.some((pattern) => new RegExp(pattern).test(''));
    const matchesNothing = values.includes('') || (patterns.length > 0 && withinTime(PATTERN_TIME_MS, testPatterns));
    if (matchesNothing === undefined) return `the fact "${name}" has a pattern that backtracks without end`;
    return matchesNothing ? `the fact "${name}" matches the empty text` : undefined;
  } catch (error) {
    return `the fact "${name}" has a bad pattern: ${describeError(error)}`;
  }
}

/** What is wrong with settings that have the right shape. */
export function meaningProblem(config: Config): string | undefined {
  return harnessProblem(config) ?? ruleProblem(config) ?? config.facts?.map(factProblem).find(Boolean);
}

export function parseConfig(bytes: Uint8Array, name: string): Config {
  const fail = (problem: string) => `${name}: ${problem}`;
  const { $schema, version, ...config } = parseStored(bytes, schema, CONFIG_VERSION, fail) as Config & {
    $schema?: string;
    version?: number;
  };
  const problem = meaningProblem(config);
  if (problem) throw new InputError(fail(problem));
  return config;
}

/** The nearest config file from `folder` up to the repository's root. */
export function configPathOf(workspace: Workspace, folder: string): string | undefined {
  return foldersUp(folder, workspace.root)
    .map((candidate) => childOf(candidate, CONFIG_NAME))
    .find((candidate) => workspace.locate(candidate).type !== 'missing');
}

/** The file that the user named, else the nearest. */
export function loadConfig(workspace: Workspace, folder: string, named?: string): ConfigInUse {
  if (named !== undefined)
    return { named, path: workspace.display(absolutePath(named)), config: parseConfig(readInput(named), named) };
  const path = configPathOf(workspace, folder);
  if (path === undefined) return { config: {} };
  const shown = workspace.display(path);
  const file = workspace.asInputs(() => workspace.read(path));
  if (file) return { path: shown, config: parseConfig(file.bytes, shown) };
  throw new InputError(
    `cannot read ${shown}: ${workspace.gaps.find((gap) => gap.path === shown)?.reason ?? 'it is not a file'}`,
  );
}

/** Lays what the user gave for this run over the config. Excludes and rule levels add up. */
export function mergeSettings(config: Config, given: AuditSettings): AuditSettings {
  const { failOn, ...stored } = config;
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  // A model named for this run is not to be half overruled by the config's window or tokenizer.
  const merged = {
    ...stored,
    ...(given.target !== undefined && { window: undefined, tokenizer: undefined }),
    ...stated,
  };
  // A budget that is given for this run holds, even where the config switches its rule off.
  const givenRules: RuleLevels = { ...(given.budget !== undefined && { 'budget/exceeded': 'on' }), ...given.rules };
  return {
    ...merged,
    overrides: merged.overrides?.map((override) => ({ ...override, rules: { ...override.rules, ...givenRules } })),
    exclude: [...(config.exclude ?? []), ...(given.exclude ?? [])],
    rules: {
      ...(merged.facts?.length && !config.rules?.['facts/*'] && { 'facts/hardcoded': 'on' }),
      ...config.rules,
      ...givenRules,
    },
  };
}
