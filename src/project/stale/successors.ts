import { groupBy } from '../../text/collections';
import { closest } from '../../text/suggest';
import type { Change, History, Rename } from '../../workspace/git/history';
import { basename, dirname, extname, join } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { Repository } from '../repository';

const MOST_RENAMES_IN_A_ROW = 4;
const MOST_CANDIDATES = 3;
const MOST_SIBLINGS = 300;
/** The share of a folder's files that must have gone to one place for the folder to have moved there. */
const MOVED_SHARE = 0.85;
const FOR_TESTS = /(?:^|\/)(?:tests?|specs?|__\w+__|e2e|fixtures?|mocks?|testdata)\/|\.(?:test|spec)\b/;
const ARCHIVED = /(?:^|\/)_?(?:archived?|backups?|trash|versioned_docs|versions?[-_]\d[\w.-]*)\/|\.(?:bak|old|orig)\/$/;
/** Endings that take each other's place. A style sheet or a header beside a file is its companion, not its successor. */
const KINDS = [
  /^\.[cm]?[jt]sx?$/,
  /^\.(?:json[c5]?|ya?ml|toml)$/,
  /^\.(?:mdx?|rst|adoc|txt)$/,
  /^\.(?:java|kt)$/,
  /^\.(?:s?css|less)$/,
];

/** The files that left a path in the last step that took any. Paths in this file are relative to the repository. */
function lastDeletions(history: History, path: string): Change[] {
  const all = history.log.deletionsOf(path);
  return all.filter(({ step }) => step === all[0]?.step);
}

function nextPlace(history: History, path: string, renames: Map<Change, Rename>): Rename | undefined {
  const deletions = lastDeletions(history, path);
  if (deletions[0]?.path === path) return renames.get(deletions[0]);
  const folders = deletions.flatMap((deletion) => {
    const below = deletion.path.slice(path.length);
    const to = renames.get(deletion)?.to;
    return to?.endsWith(below) ? to.slice(0, -below.length) : [];
  });
  const [most = []] = [...groupBy(folders, (folder) => folder).values()].sort((a, b) => b.length - a.length);
  const [to] = most;
  if (to === undefined) return undefined;
  // The last files of a folder that was emptied bit by bit do not show where the folder went.
  const isRemnant = deletions.length * 2 < history.log.deletionsOf(path).length && basename(to) !== basename(path);
  return { to, isSure: most.length >= deletions.length * MOVED_SHARE && !isRemnant };
}

/** Where git's renames lead each deleted file or folder, if that place exists now. */
export function followRenames(workspace: Workspace, history: History, paths: readonly string[]): Map<string, Rename> {
  const arrived = new Map<string, Rename>();
  let moving = [...new Set(paths)].map((from) => ({ from, to: from, isSure: true }));
  for (let round = 0; round < MOST_RENAMES_IN_A_ROW && moving.length > 0; round++) {
    const renames = history.renamesOf([...new Set(moving.flatMap(({ to }) => lastDeletions(history, to)))]);
    moving = moving.flatMap(({ from, to, isSure }) => {
      const next = nextPlace(history, to, renames);
      if (!next) return [];
      const moved = { from, to: next.to, isSure: isSure && next.isSure };
      if (!workspace.exists(join(workspace.root, next.to))) return moved;
      arrived.set(from, {
        to: next.to,
        isSure: moved.isSure && !isSetAside(from, next.to) && !isOneOfMany(workspace, from, next.to),
      });
      return [];
    });
  }
  return arrived;
}

export const isArchived = (path: string) => ARCHIVED.test(`${path}/`);

/** Whether the second path lies among tests, mocks or archives, and the first does not. */
export function isSetAside(from: string, to: string): boolean {
  return [FOR_TESTS, ARCHIVED].some((kind) => kind.test(`${to}/`) && !kind.test(`${from}/`));
}

function siblingsOf(workspace: Workspace, path: string): string[] {
  return workspace.list(join(workspace.root, dirname(path)), false).map(({ name }) => name);
}

const stemOf = (path: string) => basename(path, extname(path));

/** When `resolver.go` has become `type_resolver.go` and `ref_resolver.go`, git's pick need not be the one described. */
function isOneOfMany(workspace: Workspace, from: string, to: string): boolean {
  const extendsName = (name: string) =>
    name !== basename(from) && name.replaceAll('-', '_').endsWith(`_${basename(from).replaceAll('-', '_')}`);
  return extendsName(basename(to)) && workspace.tree.files.filter((path) => extendsName(basename(path))).length > 1;
}

/** The one file in the same folder with the same stem and an ending of the same kind. */
export function withAnotherEnding(workspace: Workspace, path: string): string | undefined {
  const kind = KINDS.find((pattern) => pattern.test(extname(path)));
  const twins = siblingsOf(workspace, path).filter(
    (name) => stemOf(name) === stemOf(path) && kind?.test(extname(name)),
  );
  return twins.length === 1 ? join(dirname(path), twins[0] as string) : undefined;
}

/** Existing paths that look like a missing one. None of them is known to be what was meant. */
export function candidatesFor(workspace: Workspace, path: string): string[] {
  const siblings = siblingsOf(workspace, path);
  const letters = (name: string) => stemOf(name).toLowerCase().replace(/[-_]/g, '');
  const similar =
    siblings.find((name) => letters(name) === letters(path)) ??
    (letters(path).length > 5 && siblings.length <= MOST_SIBLINGS ? closest(basename(path), siblings, 2) : undefined);
  const namesakes = Repository.of(workspace)
    .endingWith(basename(path))
    .filter((other) => !isSetAside(path, other));
  return [...(similar ? [join(dirname(path), similar)] : []), ...(namesakes.length > MOST_CANDIDATES ? [] : namesakes)];
}
