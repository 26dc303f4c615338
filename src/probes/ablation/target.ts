import { InputError } from '../../errors';
import type { Section } from '../../markdown/document';
import { overlaps } from '../../text/ranges';
import { listOf } from '../../text/words';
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
  /** `path`, with the heading if there is one. */
  label: string;
  section?: { file: SourceFile; found: Section };
}

const MOST_HEADINGS_LISTED = 12;

/** A path and a heading may both hold `#`, so the path is the longest head that exists. */
function splitTarget(typed: string, exists: (path: string) => boolean): { path: string; heading?: string } {
  if (exists(typed)) return { path: typed };
  const marks = [...typed.matchAll(/#/g)].map(({ index }) => index);
  const at = marks.findLast((index) => index > 0 && exists(typed.slice(0, index))) ?? marks[0];
  return at === undefined ? { path: typed } : { path: typed.slice(0, at), heading: typed.slice(at + 1) };
}

/** Where the agent starts by default: in `folder`, unless the target lies in another git repository. */
export function ablationFolderFor(folder: string, typed: string): string {
  const locator = new Locator(disk);
  const exists = (path: string) => 'real' in locator.locate(resolveFrom(folder, path));
  const own = repositoryRoot(folder);
  const named = resolveFrom(folder, splitTarget(typed, exists).path);
  if (exists(childOf(own, '.git')) && isInside(own, named)) return folder;
  const other = locator.locate(repositoryRoot(dirname(named)));
  return other.type === 'folder' && other.real !== own && exists(childOf(other.real, '.git')) ? other.real : folder;
}

export function probeSlugOf(heading: string): string {
  return (heading.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');
}

/** `Heading` as written, else in any case and punctuation, else `L12` for the heading on line 12. */
function findSection(file: SourceFile, typed: string): Section {
  if (!file.isLegible) throw new InputError(`cannot find a section in ${file.path}: it is not UTF-8 text`);
  const { sections } = file.markdown;
  const wanted = typed.replace(/^#+ /, '').trim();
  const tests: ((section: Section) => boolean)[] = [
    ({ heading }) => heading.content === wanted,
    ({ heading }) => probeSlugOf(wanted) !== '' && probeSlugOf(heading.content) === probeSlugOf(wanted),
    ({ heading }) => `L${heading.line}` === wanted,
  ];
  const [only, ...others] = tests.map((test) => sections.filter(test)).find((found) => found.length > 0) ?? [];
  if (!only) {
    const headings = listOf(
      sections.map(({ heading }) => `"${heading.content}"`),
      MOST_HEADINGS_LISTED,
    );
    throw new InputError(`${file.path} has no heading "${wanted}"; it has ${headings || 'none at all'}`);
  }
  if (others.length === 0) return only;
  const choices = listOf(
    [only, ...others].map(({ heading }) => `#L${heading.line}`),
    MOST_HEADINGS_LISTED,
  );
  throw new InputError(`${file.path} has more than one heading "${wanted}"; name one by its line: ${choices}`);
}

/** Reads `FILE` or `FILE#Heading`, with the path taken from `folder`. */
export function resolveTarget(workspace: Workspace, folder: string, typed: string): AblationTarget {
  const { root } = workspace;
  const { path: named, heading } = splitTarget(typed, (path) => workspace.exists(resolveFrom(folder, path)));
  const absolute = resolveFrom(folder, named);
  if (!workspace.isFile(absolute) && !workspace.isFolder(absolute)) {
    throw new InputError(`cannot read ${named}: no such file or folder`);
  }
  const direct = childOf(workspace.realPath(dirname(absolute)) ?? dirname(absolute), basename(absolute));
  const inside = [direct, absolute].find((candidate) => isInside(root, candidate));
  if (!inside) throw new InputError(`${named} is outside the repository; only files of the working tree can be cut`);
  if (inside === root) throw new InputError('removing the whole repository is meaningless; name a file or a section');
  const path = relative(root, inside);
  if (heading === undefined) return { path, label: path };
  const file = workspace.read(absolute);
  if (!file) throw new InputError(`cannot read ${named} as a Markdown file`);
  return { path, label: `${path}#${heading}`, section: { file, found: findSection(file, heading) } };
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
