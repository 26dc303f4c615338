import type { Audit } from '../audit/run/audit';
import { type Measurement, measure } from '../audit/run/measure';
import { detectHarnesses } from '../audit/run/select-agents';
import type { Entry } from '../harnesses/context';
import { cached, groupBy } from '../text/collections';
import { basename, dirname, isInside, join } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';

const everyAgent = () => new WeakMap<Audit, Measurement[]>();
const loadedByFile = () => new WeakMap<Measurement, Map<string | undefined, Entry[]>>();

/** The audited agents, and those that the repository shows signs of: `--harness` narrows the report, not who is harmed. */
export function agentsInUse(audit: Audit): Measurement[] {
  return cached(audit.workspace.memo(everyAgent), audit, () => {
    const { workspace, cwd, settings, inUse } = audit;
    const others = detectHarnesses(workspace, cwd).filter((found) => !inUse.some(({ harness }) => harness === found));
    return [...inUse, ...others.map((harness) => measure(workspace, cwd, harness, settings))];
  });
}

export function isLoaded(entry: Entry): boolean {
  return entry.class === 'resident' || entry.class === 'onDemand';
}

/** What an agent sends, or can send, of the file at a real path. */
export function loadedFrom(agent: Measurement, real: string): Entry[] {
  const byFile = cached(agent.workspace.memo(loadedByFile), agent, () =>
    groupBy(agent.context.entries.filter(isLoaded), ({ file }) => file?.real),
  );
  return byFile.get(real) ?? [];
}

export function readersOf(audit: Audit, file: SourceFile): Measurement[] {
  return agentsInUse(audit).filter((agent) => loadedFrom(agent, file.real).length > 0);
}

export function isLocal({ path }: Pick<SourceFile, 'path'>): boolean {
  return /\.local\./.test(basename(path));
}

/** Whether a file is one person's own: outside the repository, named as local, or ignored by git. */
export function isPrivate({ workspace }: Audit, { real, path }: Pick<SourceFile, 'real' | 'path'>): boolean {
  return !isInside(workspace.root, real) || isLocal({ path }) || workspace.tree.isIgnored(path);
}

/** The folder whose instructions a file belongs to: that of its first importer, outside any agent's hidden folder. */
export function readerFolderOf(audit: Audit, file: SourceFile): string {
  const { root } = audit.workspace;
  const [entry] = readersOf(audit, file).flatMap((agent) => loadedFrom(agent, file.real));
  const path = entry?.via?.[0]?.file.path ?? entry?.path ?? file.path;
  const folder = dirname(join(root, path.replace(/(^|\/)\.[^/]+\/.*/, '$1file')));
  return isInside(root, folder) && isInside(folder, audit.cwd) ? folder : root;
}
