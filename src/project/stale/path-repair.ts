import { drawnTree } from '../../markdown/drawn-tree';
import { contains, type Range } from '../../text/ranges';
import { isLatin } from '../../text/words';
import { type Edit, replaceText } from '../../workspace/edits';
import { basename, dirname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isSourceCode, tellsOfRemoval } from '../cited/absence';
import { listAround } from '../cited/documents';
import { isPlaceholder, sentenceAround } from '../cited/look-alikes';
import { type PlacedPath, placedPaths } from '../cited/resolve';
import { showsConvention } from '../cited/samples';
import { readAside } from '../markdown-files';
import { citedNames, declaresName } from './names';
import { type DeadPath, deadPathsIn } from './paths';

/** The new place, written the way the old one was; undefined where that cannot be done in place. */
export function rewritten({ root }: Workspace, { file, cited, path, past }: DeadPath, to: string): string | undefined {
  const old = past?.path ?? path;
  const slash = cited.isFolder ? '/' : '';
  if (cited.form === 'link') {
    const link = encodeURI(relative(cited.base, join(root, to))).replace(/[()]/g, '\\$&');
    return `${file.slice(cited).startsWith('./') && !link.startsWith('.') ? './' : ''}${link}${slash}${/:[\d:-]+$/.exec(file.slice(cited))?.[0] ?? ''}`;
  }
  const base = old.endsWith(cited.path) ? old.slice(0, -cited.path.length) : undefined;
  const below = base !== undefined && to.startsWith(base) ? to.slice(base.length) : undefined;
  if (cited.form === 'tree') return dirname(old) === dirname(to) && below !== undefined ? below + slash : undefined;
  // A command runs in a folder of its own, from which the new place may be out of reach.
  if (/\s/.test(to) || (cited.form === 'word' && below === undefined)) return undefined;
  return `${file.slice(cited).startsWith('./') && below ? './' : ''}${below ?? to}${slash}`;
}

/** In a drawn tree, the remarks stand in one column. */
function replaceKeepingColumns({ file, cited }: DeadPath, text: string): Edit {
  const gap =
    cited.form === 'tree' ? (/^ {2,}(?=\S)/.exec(file.text.slice(cited.end, cited.end + 200))?.[0].length ?? 0) : 0;
  const range = { start: cited.start, end: cited.end + gap };
  return replaceText(file, range, gap > 0 ? `${text}  `.padEnd(range.end - range.start) : text);
}

/** The words of a link often spell out its old destination. */
function relabel({ file, cited, path, past }: DeadPath, to: string): Edit[] {
  const old = past?.path ?? path;
  const before = file.text.slice(Math.max(cited.block.start, cited.start - 300), cited.start);
  const [whole = '', label] = /(?<=\[`?)([^[\]`]+)`?\]\((?:mdc:)?$/.exec(before) ?? [];
  const text = label === old && old.includes('/') ? to : label === basename(old) ? basename(to) : label;
  const start = cited.start - whole.length;
  return label && text && text !== label ? [replaceText(file, { start, end: start + label.length }, text)] : [];
}

/** A folder that was split did not move: what is drawn below it would not be found at the new place. */
export function holdsWhatIsDrawn(workspace: Workspace, { file, cited }: DeadPath, to: string): boolean {
  const nodes = cited.form === 'tree' ? (drawnTree(file.text, cited.block) ?? []) : [];
  return nodes
    .filter(({ parent, name }) => parent?.range.start === cited.start && !isPlaceholder(name))
    .every(({ name }) => workspace.exists(join(workspace.root, to, name)));
}

/** Whether the new place can be written without a change to the words or the paths around it. */
function standsAlone(workspace: Workspace, { file, cited, path, past }: DeadPath, to: string): boolean {
  if (cited.form === 'link') return true;
  if (showsConvention(file, cited) && !cited.path.includes('/')) return false;
  // "Moved here from `x`" means the old place. Only in English is it known which word bears on the path.
  const [before] = sentenceAround(file.text, cited, cited.block);
  // "No package has a `x`" would be false of a file that exists.
  if (/\b(?:no|without)(?: \w+){0,3}\W*$/i.test(before) && past) return false;
  const mayBeOrigin = /\bfrom\W*(?:(?:and|or)\W*)*$/i.test(before) || !isLatin(before);
  if (past && mayBeOrigin && tellsOfRemoval(file, cited, cited.block)) return false;
  const old = past?.path ?? path;
  const prefix = to.endsWith(`/${old}`) ? join(workspace.root, to.slice(0, -old.length)) : undefined;
  // The words around a folder's bare name often say where it lies.
  if (prefix && cited.isFolder && !cited.path.includes('/') && !cited.isEntry) return false;
  const group = listAround(cited.block) ?? cited.block;
  const others = placedPaths(workspace, file).filter(
    (other) => other.start !== cited.start && other.form !== 'word' && contains(group, other),
  );
  // A project that moved into a package is still described from within, so one longer path would be the odd one out.
  const startsBelow = ({ standing, path: own }: PlacedPath) =>
    prefix && standing !== 'present' && workspace.exists(join(prefix, own)) && !hasMoved(workspace, file, own);
  // In a drawing with made-up names, one that differs in letter case matches by chance.
  const isMadeUp = ({ standing, path: own }: PlacedPath) =>
    !past && cited.form === 'tree' && standing === 'missing' && !hasMoved(workspace, file, own);
  const isNewPlace = ({ base, path: own }: PlacedPath) =>
    !!cited.isEntry && join(base, own) === join(workspace.root, to);
  return !others.some((other) => startsBelow(other) || isMadeUp(other) || isNewPlace(other));
}

/** A file that took another name may have been split, and what its sentence names may lie in another part. */
function lacksCitedName(workspace: Workspace, { file, cited, past }: DeadPath, to: string): boolean {
  if (!past || !isSourceCode(to) || basename(to) === basename(past.path)) return false;
  const names = citedNames(file).filter(({ block }) => block === cited.block);
  if (names.length === 0) return false;
  const source = readAside(workspace, join(workspace.root, to))?.text ?? '';
  const distanceTo = ({ start }: Range) => Math.abs(start - cited.start);
  const nearest = names.reduce((a, b) => (distanceTo(b) < distanceTo(a) ? b : a));
  return !declaresName(source, nearest.name);
}

function hasMoved(workspace: Workspace, file: SourceFile, path: string): boolean {
  return deadPathsIn(workspace, [file]).some(({ cited, successor }) => cited.path === path && successor?.isSure);
}

/** The edits that write a path's new place, or undefined where they could make the text false. */
export function repairOf(workspace: Workspace, dead: DeadPath, to: string): Edit[] | undefined {
  const { file, cited } = dead;
  const text = rewritten(workspace, dead, to);
  if (text === undefined) return undefined;
  // A line that names both is about the difference.
  const namesBoth = file.slice(file.lineAround(cited.start)).replace(file.slice(cited), '').includes(text);
  if (namesBoth || !standsAlone(workspace, dead, to) || lacksCitedName(workspace, dead, to)) return undefined;
  return [replaceKeepingColumns(dead, text), ...relabel(dead, to)];
}
