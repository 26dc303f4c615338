import { fileLacksTrigger } from '../../../rules/skill/reading/skills';
import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import type { Harness } from '../../harnesses/harness';
import { groupBy, isRecord, stringAt, sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { percentile } from '../../text/statistics';
import { compareText } from '../../text/words';
import { basename, dirname } from '../../workspace/paths';
import type { Audit } from '../run/audit';
import { modelNamed } from '../run/select-agents';
import { librarySkills } from './check';
import { describePlugins, type PluginCost } from './plugin-costs';
import { findPublished } from './plugins';
import { findNamesakes, type NamedSkill, type Namesakes, originals } from './same-names';
import { type LooseSkill, readAs } from './uninstalled-skills';

export interface Spread {
  median: number;
  p95: number;
  total: number;
  heaviest: { path: string; tokens: number }[];
}

export interface LibraryAgent {
  harness: string;
  evidence: Harness['evidence'];
  dropped: { path: string; cause: string }[];
  /** Loaded, but with a description that is lost, cut or garbled. */
  damaged: { path: string; cause: string }[];
  /** One per name, of those that it would offer to the model. */
  listed: number;
  /** How many of those fit its default listing budget whole; null when it has no known budget. */
  fit: number | null;
}

export interface LibraryReport {
  skills: number;
  /** Those whose front matter is valid YAML. */
  parsed: number;
  parseRate: number;
  /** Findings per rule, most first. */
  violations: { rule: string; severity: string; skills: number }[];
  agents: LibraryAgent[];
  listing: Spread;
  body: Spread;
  duplicates: Namesakes[];
  missingTriggers: string[];
  plugins: PluginCost[];
  /** The plugins that a marketplace lists from other repositories, which are not checked. */
  pluginsElsewhere: string[];
}

const MOST_HEAVIEST = 20;

type LibrarySkill = LooseSkill & Omit<NamedSkill, 'path'> & { shown: string; parses: boolean };

function spreadOf(entries: { path: string; tokens: number }[]): Spread {
  const sizes = entries.map(({ tokens }) => tokens);
  const heaviest = entries
    .toSorted((a, b) => b.tokens - a.tokens || compareText(a.path, b.path))
    .slice(0, MOST_HEAVIEST);
  return {
    median: percentile(sizes, 0.5),
    p95: percentile(sizes, 0.95),
    total: sum(sizes),
    heaviest: heaviest.map(({ path, tokens }) => ({ path, tokens })),
  };
}

function judge(
  harness: Harness,
  skills: LibrarySkill[],
  installable: Set<string>,
  settings: AuditSettings,
): LibraryAgent {
  const readings = skills.flatMap((skill) => {
    const reading = readAs(harness, skill);
    return reading ? { ...reading, path: skill.shown } : [];
  });
  const causes = (isRejected: boolean) =>
    readings
      .filter(({ status }) => (status === 'rejected') === isRejected)
      .flatMap(({ path, faults }) =>
        faults
          .filter(({ mayBeMeant }) => isRejected || !mayBeMeant)
          .slice(0, 1)
          .map(({ cause }) => ({ path, cause: maskSecrets(cause) })),
      );
  const listings = readings
    .filter(({ status, path }) => status === 'listed' && installable.has(path))
    .map(({ listing }) => listing);
  const model = modelNamed(settings) ?? harness.defaultModel;
  const fit = harness.skills?.capacity?.(listings, { ...model, window: settings.window ?? model.window }) ?? null;
  return {
    harness: harness.id,
    evidence: harness.evidence,
    dropped: causes(true),
    damaged: causes(false),
    listed: listings.length,
    fit,
  };
}

export function describeLibrary(
  { workspace, settings, agents: [agent], findings }: Audit,
  folder: string,
): LibraryReport {
  const skills = librarySkills(workspace, folder, settings).map((skill): LibrarySkill => {
    const { file, path } = skill;
    const yaml = file.frontMatter && file.parseYaml(file.slice(file.frontMatter.yaml));
    const parses = yaml?.errors.length === 0 && isRecord(yaml.data);
    const name = stringAt(yaml?.data, 'name')?.trim() || basename(dirname(path));
    return {
      ...skill,
      shown: workspace.display(path),
      parses,
      name,
      description: stringAt(yaml?.data, 'description') ?? '',
      text: file.text,
    };
  });
  const named = skills.map((skill) => ({ ...skill, path: skill.shown }));
  const installable = new Set(originals(named).map(({ path }) => path));
  const parsed = skills.filter(({ parses }) => parses).length;
  const violations = [...groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()].map((group) => ({
    rule: group[0]?.rule ?? '',
    severity: group[0]?.severity ?? '',
    skills: new Set(group.map(({ path }) => path)).size,
  }));
  const agents = HARNESSES.filter((harness) => harness.skills).map((harness) => {
    settings.onProgress?.(`reading the skills as ${harness.label} would`);
    return judge(harness, skills, installable, settings);
  });
  settings.onProgress?.('counting tokens');
  return {
    skills: skills.length,
    parsed,
    parseRate: skills.length > 0 ? Math.round((parsed / skills.length) * 1000) / 10 : 0,
    violations: violations.sort((a, b) => b.skills - a.skills || compareText(a.rule, b.rule)),
    agents,
    listing: spreadOf(agent.entriesOf('resident')),
    body: spreadOf(agent.entriesOf('onDemand')),
    duplicates: findNamesakes(named),
    missingTriggers: agent.context.entries
      .flatMap((entry) =>
        entry.kind === 'skill' && entry.file && fileLacksTrigger(entry, entry.file) ? entry.file.path : [],
      )
      .sort(compareText),
    plugins: describePlugins(workspace, folder, settings),
    pluginsElsewhere: findPublished(workspace, folder, settings).flatMap(({ elsewhere }) => elsewhere),
  };
}
