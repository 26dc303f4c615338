import { HARNESSES } from '../../harnesses';
import { isExample } from '../../harnesses/walk';
import { childOf, isInside, relative } from '../../workspace/paths';
import type { Audit } from '../run/audit';
import { excludeMatcher } from '../run/exclude';
import { describeAgentFile } from '../run/unread-files';
import { manifestFolders } from './plugins';

/** What a repository publishes and no agent loads from it, so that only `--registry` checks it. */
export interface Unchecked {
  skills: number;
  /** Of plugins, marketplaces and extensions. */
  manifests: number;
}

/** Undefined if there is none, or the audit has a focus of its own. */
export function uncheckedOf({ workspace, cwd, agents, settings }: Audit): Unchecked | undefined {
  if (settings.focus) return undefined;
  const isExcluded = excludeMatcher(settings.exclude);
  const read = new Set(agents.flatMap(({ context }) => context.entries.map(({ file }) => file?.real)));
  const skills = workspace.tree
    .named('SKILL.md')
    .filter((path) => !isExcluded(path) && !/(?:^|\/)\./.test(path) && describeAgentFile(path)?.readers.length === 0)
    .map((path) => childOf(workspace.root, path))
    .filter(
      (path) => isInside(cwd, path) && !isExample(relative(cwd, path)) && !read.has(workspace.realPath(path)),
    ).length;
  const manifests = HARNESSES.flatMap((harness) => manifestFolders(workspace, cwd, harness, settings)).length;
  return skills + manifests > 0 ? { skills, manifests } : undefined;
}
