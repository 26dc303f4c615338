import type { AuditSettings } from '../../config/settings';
import type { Entry, EntryKind } from '../../harnesses/context';
import { maskSecrets } from '../../text/secrets';
import { globMatcher, globProblem } from '../../workspace/globs';
import { isInside, relative } from '../../workspace/paths';
import { type Measurement, startOf } from '../run/measure';

/** Something that joins the context because of a file. */
export interface Brought {
  path: string;
  kind: EntryKind;
  tokens: number;
  reason: string;
}

/** As in an ignore file: a glob without a slash holds at any depth, one that names a folder holds for all in it, and the last decides. */
function isInScope({ globs, folder }: NonNullable<Entry['scope']>, path: string): boolean {
  const last = globs.findLast((glob) => {
    const bare = glob.replace(/^!/, '').replace(/\/$/, '');
    const anchored = bare.includes('/') ? bare.replace(/^\.?\//, '') : `**/${bare}`;
    return !globProblem(anchored) && globMatcher([anchored, `${anchored}/**`])(relative(folder, path));
  });
  return isInside(folder, path) && last !== undefined && !last.startsWith('!');
}

function toBrought(agent: Measurement, { path, kind, text, listing, reason }: Entry): Brought {
  return { path, kind, tokens: agent.countText(listing ?? text), reason: maskSecrets(reason) };
}

/** The scoped rules, folder files and skills that wait for work on the file at an absolute path. */
export function broughtInBy(agent: Measurement, path: string): Brought[] {
  return agent.context.entries
    .filter(({ scope, loadsIn, class: loadClass, file }) => {
      const applies = scope ? isInScope(scope, path) : loadsIn !== undefined && isInside(loadsIn, path);
      return applies && loadClass === 'onDemand' && file?.real !== path;
    })
    .map((entry) => toBrought(agent, entry));
}

/** What a subagent has of the user's files in its first request. Undefined where that is not recorded. */
export function subagentStart(agent: Measurement, subagent: Entry, settings: AuditSettings): Brought[] | undefined {
  const { harness, workspace, cwd, context } = agent;
  return harness
    .subagentStart?.(startOf(workspace, cwd, settings), context, subagent)
    .map((entry) => toBrought(agent, { ...entry, listing: undefined }));
}
