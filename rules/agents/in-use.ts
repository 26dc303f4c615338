import type { Entry } from '../../src/harnesses/context';
import type { AgentContext } from '../../src/harnesses/harness';
import { hasOnlyCommonSigns } from '../../src/harnesses/signs';
import { dirname, foldersUp, join } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Severity, Subject } from '../rule';

export interface FileEntry extends Entry {
  file: SourceFile;
}

/** The agents to compare this one with. Nothing is known of one that the user merely declared. */
export function otherAgents({ agents, harness }: Subject): AgentContext[] {
  const known = agents.filter((agent) => agent.harness.evidence !== 'declared');
  return harness.evidence === 'declared' ? [] : known.filter((agent) => agent.harness !== harness);
}

/** Whether nothing shows this agent but what many agents read, such as AGENTS.md. */
export function mayBeUnused({ harness, workspace, cwd }: Subject): boolean {
  return hasOnlyCommonSigns(harness, workspace, foldersUp(cwd, workspace.root));
}

/** Whether all that shows this agent is the shared skills folder, which an installer fills whichever agent it serves. */
export function isShownOnlyByInstaller(subject: Subject): boolean {
  const { workspace, isNamed } = subject;
  const hasLock = workspace.isFile(join(workspace.root, 'skills-lock.json'));
  return hasLock && !isNamed && instructionsOf(subject).length === 0 && mayBeUnused(subject);
}

/** A warning, unless the agent's behaviour is only documented or it may not be in use at all. */
export function severityFor(subject: Subject): Severity {
  return subject.harness.evidence !== 'recorded' || mayBeUnused(subject) ? 'info' : 'warn';
}

/** The resident entries of these kinds that come from the repository's own files. */
export function projectEntries({ context }: AgentContext, kinds: readonly Entry['kind'][]): FileEntry[] {
  return context.entries.filter(
    (entry): entry is FileEntry =>
      entry.class === 'resident' &&
      kinds.includes(entry.kind) &&
      !!entry.file &&
      !entry.installed &&
      !/^(?:~|\.\.)\//.test(entry.path),
  );
}

/** The team's instructions that an agent sends, without the personal files. */
export function instructionsOf(agent: AgentContext): FileEntry[] {
  const entries = projectEntries(agent, ['instructions', 'import', 'rule', 'system-prompt']);
  return entries.filter(({ path, text }) => !/\.local\.\w+$/.test(path) && text.trim() !== '');
}

/** AGENTS.md is no sign of this agent when it is the own file of the other one. */
export function isOnlyFor(subject: Subject, other: AgentContext): boolean {
  const paths = projectEntries(other, ['instructions']).map(({ path }) => path);
  // An agent that only falls back on it reads no other file beside it.
  const isOwn = paths.length > 1 || other.harness.places.instructions[0] === 'AGENTS.md';
  return !subject.isNamed && isOwn && paths.includes('AGENTS.md') && mayBeUnused(subject);
}

/** Whether an agent's instructions send it to a file by its path, or to a folder of such files. */
export function pointsTo(agent: AgentContext, path: string): boolean {
  const folders = [dirname(path), dirname(dirname(path))].filter((folder) => /^\.[^/]+\/./.test(folder));
  return instructionsOf(agent).some(
    ({ text }) =>
      text.includes(path) ||
      folders.some((folder) =>
        text
          .split(folder)
          .slice(1)
          .some((rest) => !/^\/?[\w-]/.test(rest)),
      ),
  );
}
