import { namesOf } from '../../../rules/names';
import { allRules } from '../../../rules/registry';
import type { Rule } from '../../../rules/rule';
import { type ConfigInUse, type FailOn, loadConfig, mergeSettings } from '../../config/config';
import type { AuditSettings, RuleLevels } from '../../config/settings';
import { InputError } from '../../errors';
import { locateFolder } from '../../workspace/open';
import { absolutePath, isInside, resolveFrom } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import type { Targets } from './targets';

/** A repository, with the folder in which the agent starts and the settings that hold there. */
export interface Session {
  workspace: Workspace;
  cwd: string;
  settings: AuditSettings;
  failOn?: FailOn;
  /** Absolute: the audited folder, from which the config is looked for. */
  folder: string;
  config: ConfigInUse;
}

export interface Request extends AuditSettings {
  /** As typed, or `all`. */
  cwd?: string;
  /** A config file to use instead of the repository's own. */
  config?: string;
  /** The rules or findings that a patch is limited to. A rule that is off by default runs when it is named here. */
  only?: string[];
}

/** A typed folder is tried from the audited one first, then from where the user stands, then from the root. */
function startFolder(workspace: Workspace, folder: string, typed: string): string {
  const candidates = [
    resolveFrom(folder, typed.replaceAll('\\', '/')),
    absolutePath(typed),
    resolveFrom(workspace.root, typed),
  ];
  const cwd = locateFolder(candidates.find((candidate) => workspace.isFolder(candidate)) ?? typed);
  if (!isInside(workspace.root, cwd)) throw new InputError(`--cwd ${typed} is outside the repository`);
  return cwd;
}

function switchedOn(only: readonly string[]): RuleLevels {
  const words = only.flatMap((list) => list.split(',')).map((word) => word.trim().replace(/\/\*?$/, ''));
  const isNamed = (rule: Rule) =>
    words.some(
      (word) => rule.name.startsWith(`${word}/`) || [...namesOf(rule), ...(rule.aliases ?? [])].includes(word),
    );
  const rules =
    words.length > 0 ? allRules().filter((rule) => (rule.optIn || rule.isPartlyOptIn) && isNamed(rule)) : [];
  return Object.fromEntries(rules.map(({ name }) => [name, 'on']));
}

export function toSession({ workspace, folder, focus }: Omit<Targets, 'failures'>, request: Request): Session {
  const { cwd: typed, config: named, only = [], ...given } = request;
  if (typed === 'all' && focus)
    throw new InputError('--cwd all audits a whole repository, not single files or a library');
  const cwd = typed === undefined || typed === 'all' ? folder : startFolder(workspace, folder, typed);
  const config = loadConfig(workspace, folder, named);
  const own =
    typed === 'all'
      ? ({ on: 'folders' } as const)
      : focus?.on === 'files' && typed !== undefined
        ? { ...focus, cwd }
        : focus;
  const stored = { ...config.config, rules: { ...switchedOn(only), ...config.config.rules } };
  const settings = mergeSettings(stored, { ...given, focus: own });
  return { workspace, cwd, settings, failOn: config.config.failOn, folder, config };
}
