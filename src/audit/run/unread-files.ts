import { HARNESSES } from '../../harnesses';
import type { Entry, EntryKind } from '../../harnesses/context';
import type { AgentContext, Harness } from '../../harnesses/harness';
import { listOf } from '../../text/words';
import { basename, childOf } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

/** A file of the repository that some agent could load. */
export interface AgentFile {
  path: string;
  kind: EntryKind;
  readers: Harness[];
}

export function describeAgentFile(path: string): AgentFile | undefined {
  if (basename(path) === 'SKILL.md') {
    const readers = HARNESSES.filter(({ skills }) =>
      skills?.folders.some((folder) => `/${path}`.includes(`/${folder}/`)),
    );
    return { path, kind: 'skill', readers };
  }
  const readers = HARNESSES.filter((harness) => harness.claims(path));
  const kind = readers[0]?.claims(path);
  return kind && { path, kind, readers };
}

function findAgentFiles(workspace: Workspace): AgentFile[] {
  return workspace.tree.files
    .filter((path) => /(?:\.mdc?|\.toml|rules)$/.test(path))
    .sort()
    .flatMap((path) => describeAgentFile(path) ?? []);
}

export function agentFiles(workspace: Workspace): AgentFile[] {
  return workspace.memo(findAgentFiles);
}

/** Why an agent does not read a file that it has made no entry for, and what would change that. */
export function whyUnread(
  harness: Harness,
  { kind, readers }: Pick<AgentFile, 'kind' | 'readers'>,
): { reason: string; remedy?: string } {
  const [skillsFolder] = harness.skills?.folders ?? [];
  const [ownName] = harness.places.instructions;
  if (harness.evidence === 'declared')
    return { reason: 'it is not declared as resident', remedy: 'Name it with --resident if your agent sends it.' };
  if (readers.includes(harness)) {
    return {
      reason: 'it is not where the agent looks from this working folder',
      remedy: 'Start the agent in its folder.',
    };
  }
  const owners = listOf(readers.map(({ label }) => label));
  if (kind === 'skill') {
    const reason = readers.length > 0 ? `it is in a skills folder of ${owners}` : "it is in no agent's skills folder";
    return { reason, remedy: skillsFolder && `Link or move its folder into ${skillsFolder}/.` };
  }
  const remedy = harness.places.expandsImports ? `Import it from ${ownName} with @.` : `Put its text in ${ownName}.`;
  const isInstruction = kind === 'instructions' || kind === 'rule' || kind === 'import';
  return {
    reason: readers.length > 0 ? `it is read by ${owners}` : 'nothing loads or imports it',
    remedy: isInstruction ? remedy : undefined,
  };
}

/** The agent files of the repository that this agent never looks at, so that the report reconciles with the tree. */
export function unreadFiles(
  { workspace, harness, context }: AgentContext & { workspace: Workspace },
  isExcluded: (path: string) => boolean,
): Entry[] {
  const accounted = new Set(context.entries.map(({ file }) => file?.real));
  return agentFiles(workspace).flatMap((candidate) => {
    const { path, kind } = candidate;
    const absolute = childOf(workspace.root, path);
    const file = accounted.has(workspace.realPath(absolute)) || isExcluded(path) ? undefined : workspace.read(absolute);
    if (!file) return [];
    accounted.add(file.real);
    return {
      path,
      kind,
      class: 'ignored',
      text: file.text,
      file,
      ranges: [file.whole],
      ...whyUnread(harness, candidate),
    };
  });
}
