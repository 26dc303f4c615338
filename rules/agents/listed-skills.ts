import type { AgentContext } from '../../src/harnesses/harness';
import { isExample } from '../../src/harnesses/walk';
import { cached, groupBy, uniqueBy } from '../../src/text/collections';
import { compareText, listOf } from '../../src/text/words';
import { basename, dirname } from '../../src/workspace/paths';
import type { Workspace } from '../../src/workspace/workspace';
import type { Subject } from '../rule';
import { type FileEntry, otherAgents, projectEntries } from './in-use';

export interface ListedSkill extends FileEntry {
  name: string;
  /** The skills folder, as reports show it. */
  folder: string;
  lister: AgentContext;
}

const listed = () => new WeakMap<AgentContext['context'], ListedSkill[]>();

/** The repository's skills that an agent lists, less the examples and the skills inside skills that a deep search turns up. */
export function listedSkills(workspace: Workspace, agent: AgentContext): ListedSkill[] {
  return cached(workspace.memo(listed), agent.context, () => {
    const entries = projectEntries(agent, ['skill-listing']).filter(({ path }) => basename(path) === 'SKILL.md');
    const homes = new Set(entries.map(({ path }) => dirname(path)));
    return entries.flatMap((entry) => {
      const own = agent.harness.skills?.folders.find((folder) => `/${entry.path}`.includes(`/${folder}/`));
      const folder = own && entry.path.slice(0, `/${entry.path}`.indexOf(`/${own}/`)) + own;
      const names = entry.path.split('/');
      const isNested = names.slice(2).some((_, index) => homes.has(names.slice(0, index + 1).join('/')));
      if (!folder || !entry.name || isNested || isExample(entry.path.slice(folder.length))) return [];
      return { ...entry, name: entry.name, folder, lister: agent };
    });
  });
}

/** What other agents list and this one has neither under that name nor from that file, with no fault that says so already. */
export function skillsMissedBy(subject: Subject): ListedSkill[] {
  const others = otherAgents(subject);
  if (others.length === 0 || !subject.harness.skills) return [];
  const { entries, faults } = subject.context;
  const loaded = entries.filter(
    (entry) => entry.kind.startsWith('skill') && entry.class !== 'dropped' && entry.class !== 'ignored',
  );
  const reported = faults.filter(({ kind }) => ['rejected', 'misplaced', 'name-taken', 'shadowed'].includes(kind));
  const files = new Set([...loaded, ...reported].map(({ file }) => file));
  const names = new Set(
    [...loaded, ...reported]
      .flatMap(({ path }) => basename(dirname(path)))
      .concat(loaded.flatMap(({ name }) => name ?? [])),
  );
  const missed = others
    .flatMap((other) => listedSkills(subject.workspace, other))
    .filter(({ file, name, path }) => !files.has(file) && !names.has(name) && !names.has(basename(dirname(path))));
  return uniqueBy(
    uniqueBy(missed, ({ file }) => file),
    ({ name }) => name,
  );
}

export function byFolder<Skill extends ListedSkill>(skills: Skill[]): [Skill, ...Skill[]][] {
  const sorted = skills.toSorted((a, b) => compareText(a.path, b.path));
  return [...groupBy(sorted, ({ folder }) => folder).values()] as [Skill, ...Skill[]][];
}

export function namesOf(skills: readonly ListedSkill[]): string {
  return listOf(
    skills.map(({ path }) => basename(dirname(path))),
    3,
  );
}
