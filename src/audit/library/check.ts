import { rulesWithoutProse } from '../../../rules/registry';
import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import { uniqueBy } from '../../text/collections';
import { childOf, isInside } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { excludeMatcher } from '../run/exclude';
import { type Finding, toFindings } from '../run/findings';
import { measure } from '../run/measure';
import type { MeasuredAgents } from '../run/measure-agents';
import { runRules } from '../run/run-rules';
import { selectHarnesses } from '../run/select-agents';
import { type LooseSkill, measurePublished } from './uninstalled-skills';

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

/** Audits skills wherever they lie, against the specification. Costs are those of the agent named, else of the first. */
export function checkLibrary(
  workspace: Workspace,
  folder: string,
  settings: AuditSettings,
): MeasuredAgents & { findings: Finding[] } {
  const [named] = settings.harnesses ? selectHarnesses(workspace, folder, settings).harnesses : [];
  const harness = (named?.skills ? named : HARNESSES[0]) as (typeof HARNESSES)[number];
  const measurement = measurePublished(
    measure(workspace, folder, harness, settings),
    librarySkills(workspace, folder, settings),
  );
  const rules = rulesWithoutProse().filter(({ name }) =>
    /^(?:(?:skill|secret|suppression)\/|load\/no-longer-reached)/.test(name),
  );
  const raised = runRules([{ measurement, peers: [measurement], isPublished: true }], settings, rules);
  return { agents: [measurement], inUse: [measurement], findings: toFindings(raised) };
}
