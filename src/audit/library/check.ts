import { rulesWithoutProse } from '../../../rules/registry';
import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import type { Fault } from '../../harnesses/context';
import type { Harness } from '../../harnesses/harness';
import { Ledger } from '../../harnesses/ledger';
import { checkNameCase } from '../../harnesses/misplaced';
import { isExample } from '../../harnesses/walk';
import { uniqueBy } from '../../text/collections';
import { basename, childOf, dirname, isInside } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { excludeMatcher } from '../run/exclude';
import { type Finding, toFindings } from '../run/findings';
import { measure, startOf } from '../run/measure';
import type { MeasuredAgents } from '../run/measure-agents';
import { runRules } from '../run/run-rules';
import { selectHarnesses } from '../run/select-agents';
import { pluginJobs, withoutFalseLosses } from './plugins';
import { isSkillFile, type LooseSkill, measurePublished } from './uninstalled-skills';

/** The skills of a library do not load together, so none is sent twice. */
const LIBRARY_RULES = /^(?:skill|secret|suppression|plugin|load)\/(?!sent-twice)/;

/** Every SKILL.md below a folder, each real file once. */
export function librarySkills(workspace: Workspace, folder: string, settings: AuditSettings): LooseSkill[] {
  const isExcluded = excludeMatcher(settings.exclude);
  const paths = workspace.tree
    .named('SKILL.md')
    .filter((path) => !isExcluded(path))
    .sort()
    .map((path) => childOf(workspace.root, path))
    .filter((path) => isInside(folder, path));
  const skills = paths.flatMap((path, index) => {
    settings.onProgress?.(`reading skill ${index + 1} of ${paths.length}`);
    const file = workspace.read(path);
    return file ? { path, file } : [];
  });
  const linksLast = skills.toSorted((a, b) => Number(a.path !== a.file.real) - Number(b.path !== b.file.real));
  return uniqueBy(linksLast, ({ file }) => file);
}

/** Skills that no agent would find, since their file is named in another case. */
function misnamedSkills(workspace: Workspace, folder: string, harness: Harness, settings: AuditSettings): Fault[] {
  const ledger = new Ledger(startOf(workspace, folder, settings));
  const paths = workspace.tree.files
    .filter((path) => isSkillFile(path) && basename(path) !== 'SKILL.md' && !isExample(path))
    .filter((path) => /(?:^|\/)skills\//.test(path) || !/(?:^|\/)\./.test(path))
    .map((path) => childOf(workspace.root, path))
    // A page about skills may have that name too, but it has no `name` of its own.
    .filter(
      (path) =>
        isInside(folder, path) && /^---\s.*?^name:.*?^---/ms.test(workspace.read(path)?.text.slice(0, 4000) ?? ''),
    )
    .filter((path) => !/\/(?:commands|agents|docs)\/[^/]+$/.test(path));
  for (const path of paths) checkNameCase(ledger, dirname(path), 'SKILL.md', 'skill');
  return ledger.close(harness.defaultModel, undefined).faults.map((fault) => ({ ...fault, since: 2 }));
}

/** Audits skills wherever they lie, against the specification, and plugins as if each were installed. Costs are those of the agent named, else of the first. */
export function checkLibrary(
  workspace: Workspace,
  folder: string,
  settings: AuditSettings,
): MeasuredAgents & { findings: Finding[] } {
  const [named] = settings.harnesses ? selectHarnesses(workspace, folder, settings).harnesses : [];
  const harness = (named?.skills ? named : HARNESSES[0]) as (typeof HARNESSES)[number];
  const agent = measure(workspace, folder, harness, settings);
  const skills = measurePublished(agent, librarySkills(workspace, folder, settings));
  const measurement = skills.withOnly(skills.context.entries, misnamedSkills(workspace, folder, harness, settings));
  const rules = rulesWithoutProse().filter(({ name }) => LIBRARY_RULES.test(name));
  const plugins = pluginJobs(workspace, folder, settings);
  const raised = runRules([{ measurement, peers: [measurement], isPublished: true }, ...plugins], settings, rules);
  return { agents: [measurement], inUse: [measurement], findings: toFindings(withoutFalseLosses(raised, plugins)) };
}
