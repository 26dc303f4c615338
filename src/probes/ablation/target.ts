import { InputError } from '../../errors';
import { findSpan, parseSectionId, type Span } from '../../prose/section-ids';
import { overlaps } from '../../text/ranges';
import { disk } from '../../workspace/file-system';
import { Locator } from '../../workspace/locator';
import { repositoryRoot } from '../../workspace/open';
import { basename, childOf, dirname, isInside, relative, resolveFrom } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';

/** A file, a folder, or a section of a file. */
export interface AblationTarget {
  /** Relative to the repository. Its folders' links are resolved, as far as they stay inside. */
  path: string;
  /** `path`, with the heading or the lines if there are any. */
  label: string;
  section?: { file: SourceFile; found: Span };
}

/** Where the agent starts by default: in `folder`, unless the target lies in another git repository. */
export function ablationFolderFor(folder: string, typed: string): string {
  const locator = new Locator(disk);
  const exists = (path: string) => 'real' in locator.locate(resolveFrom(folder, path));
  const own = repositoryRoot(folder);
  const named = resolveFrom(folder, parseSectionId(typed, exists).path);
  if (exists(childOf(own, '.git')) && isInside(own, named)) return folder;
  const other = locator.locate(repositoryRoot(dirname(named)));
  return other.type === 'folder' && other.real !== own && exists(childOf(other.real, '.git')) ? other.real : folder;
}

/** Reads `FILE`, `FILE#Heading` or `FILE:FIRST-LAST`, with the path taken from `folder`. */
export function resolveTarget(workspace: Workspace, folder: string, typed: string): AblationTarget {
  const { root } = workspace;
  const address = parseSectionId(typed, (path) => workspace.exists(resolveFrom(folder, path)));
  const { path: named } = address;
  const absolute = resolveFrom(folder, named);
  if (!workspace.isFile(absolute) && !workspace.isFolder(absolute)) {
    throw new InputError(`cannot read ${named}: no such file or folder`);
  }
  const direct = childOf(workspace.realPath(dirname(absolute)) ?? dirname(absolute), basename(absolute));
  const inside = [direct, absolute].find((candidate) => isInside(root, candidate));
  if (!inside) throw new InputError(`${named} is outside the repository; only files of the working tree can be cut`);
  if (inside === root) throw new InputError('removing the whole repository is meaningless; name a file or a section');
  const path = relative(root, inside);
  if (named === typed) return { path, label: path };
  const file = workspace.read(absolute);
  if (!file) throw new InputError(`cannot read ${named} as a Markdown file`);
  return { path, label: path + typed.slice(named.length), section: { file, found: findSpan(file, address) } };
}

/** Whether cutting one target takes something from the other. */
export function targetsOverlap(workspace: Workspace, a: AblationTarget, b: AblationTarget): boolean {
  const [first = '', second = ''] = [a, b].map(({ path }) => {
    const absolute = childOf(workspace.root, path);
    return workspace.realPath(absolute) ?? absolute;
  });
  if (!isInside(first, second) && !isInside(second, first)) return false;
  return !a.section || !b.section || overlaps(a.section.found, b.section.found);
}
