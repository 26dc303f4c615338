import { anyCase } from '../../text/any-case';
import { foldersUp, join, relative } from '../../workspace/paths';
import { type CitedPath, hasFileEnding } from '../cited/paths';
import type { Repository } from '../repository';

export const SOURCE_FOLDER =
  /^(?:src|source|lib|libs|apps?|packages|crates|modules|services|internal|cmd|pkg|docs?|scripts|tests?|spec|backend|frontend|server|client)$/;
/** Notes that an agent or a person keeps during one piece of work. */
const WORKING_NOTES = anyCase(/^(?:plan|progress|todo|tasks?|notes|scratch\w*|hand-?off|memory|session|status)\.md$/);

/**
 * How well the tree bears out that a missing path was meant for this repository: `strong` when only its last name is
 * absent, `fair` and `weak` as less of the way to it exists.
 */
export type PathSupport = 'strong' | 'fair' | 'weak';

/** Undefined when so little of the path exists that it more likely belongs to another code base. */
export function supportFor(repository: Repository, cited: CitedPath, base: string): PathSupport | undefined {
  const { workspace } = repository;
  const { path, form, isFolder } = cited;
  const isFile = hasFileEnding(path);
  // A site's pages link to each other by route.
  if (form === 'link') return (isFolder || /\.\w+$/.test(path)) && !path.endsWith('.html') ? 'strong' : 'weak';
  const target = join(base, path);
  const names = path.split('/');
  const [top = ''] = names;
  const nearest = foldersUp(target, workspace.root).find((folder) => workspace.exists(folder)) ?? workspace.root;
  const absent = relative(nearest, target).split('/').length;
  const isAtHome = absent < names.length || SOURCE_FOLDER.test(top);
  if (WORKING_NOTES.test(names.at(-1) as string)) return 'weak';
  // A tool fills its own dot folder as it goes, and its makers describe the one in their users' projects.
  if (top.startsWith('.') && names.length > 1 && absent >= names.length - 1) return isFile ? 'weak' : undefined;
  if (absent === 1) return isFile || isFolder || SOURCE_FOLDER.test(top) ? 'strong' : 'weak';
  if (isAtHome && isFile && repository.endingWith(names.at(-1) as string).length === 1) return 'fair';
  // A folder with no first name to hold on to is as often an output, or a place inside some package.
  if (absent === names.length && !isFile) return undefined;
  if (absent === 2) return isAtHome && (isFile || isFolder) ? 'fair' : 'weak';
  return absent === 3 && isAtHome && isFile ? 'weak' : undefined;
}
