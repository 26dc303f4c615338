import { basename, dirname, join } from '../src/workspace/paths';
import type { SourceFile } from '../src/workspace/source-file';
import type { Subject } from './rule';

const MOST_SIBLINGS = 200;

/** Whether resident instructions send the agent to a file by its path, directly or through an index in its folder. */
export function isReachedByPath({ agents, workspace }: Subject, file: SourceFile): boolean {
  const resident = agents
    .flatMap(({ context }) => context.entries)
    .filter((entry) => entry.class === 'resident' && ['instructions', 'import', 'rule'].includes(entry.kind));
  const folder = dirname(file.real);
  const isNamed = (name: string) => resident.some(({ text }) => text.includes(`${basename(folder)}/${name}`));
  const name = basename(file.real);
  return (
    isNamed(name) ||
    workspace
      .list(folder, false)
      .slice(0, MOST_SIBLINGS)
      .some((index) => isNamed(index.name) && !!workspace.read(join(folder, index.name))?.text.includes(name))
  );
}
