import { drawnTree } from '../../markdown/drawn-tree';
import { contains } from '../../text/ranges';
import { isLatin } from '../../text/words';
import { type Edit, replaceText } from '../../workspace/edits';
import type { Step } from '../../workspace/git/history';
import { basename, dirname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { tellsOfRemoval } from '../cited/absence';
import { listAround } from '../cited/documents';
import { isPlaceholder, sentenceAround } from '../cited/look-alikes';
import { type PlacedPath, placedPaths } from '../cited/resolve';
import { showsConvention } from '../cited/samples';
import { whenOf } from './losses';
import { type DeadPath, deadPathsIn, outermostMissing } from './paths';
import { candidatesFor } from './successors';

export interface Wording {
  message: string;
  help: string;
  sharedCause?: string;
  lostIn?: Step;
  proposal?: { action: 'repair'; type: 'stale'; edits: Edit[] };
}

/** The new place, written the way the old one was; undefined where that cannot be done in place. */
function rewritten({ root }: Workspace, { file, cited, path, past }: DeadPath, to: string): string | undefined {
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
  const before =
    cited.form === 'link' ? file.text.slice(Math.max(cited.block.start, cited.start - 300), cited.start) : '';
  const [whole = '', label] = /(?<=\[`?)([^[\]`]+)`?\]\($/.exec(before) ?? [];
  const text = label === old && old.includes('/') ? to : label === basename(old) ? basename(to) : label;
  const start = cited.start - whole.length;
  return label && text && text !== label ? [replaceText(file, { start, end: start + label.length }, text)] : [];
}

/** The one move behind many: the two paths without the names that they end in alike. */
function moveOf(from: string, to: string): string {
  const [old, now] = [from.split('/'), to.split('/')];
  while (old.length > 1 && now.length > 1 && old.at(-1) === now.at(-1)) for (const own of [old, now]) own.pop();
  return `Paths have moved from ${old.join('/')} to ${now.join('/')}`;
}

/** A folder that was split did not move: what is drawn below it would not be found at the new place. */
function holdsWhatIsDrawn(workspace: Workspace, { file, cited }: DeadPath, to: string): boolean {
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

function hasMoved(workspace: Workspace, file: SourceFile, path: string): boolean {
  return deadPathsIn(workspace, [file]).some(({ cited, successor }) => cited.path === path && successor?.isSure);
}

export function describeDeadPath(workspace: Workspace, dead: DeadPath): Wording {
  const { file, cited, path, proof, past, successor } = dead;
  const written = cited.form === 'tree' ? path : file.slice(cited);
  if (successor?.isSure && holdsWhatIsDrawn(workspace, dead, successor.to)) {
    const text = rewritten(workspace, dead, successor.to);
    // A line that names both is about the difference.
    const namesBoth =
      text !== undefined && file.slice(file.lineAround(cited.start)).replace(file.slice(cited), '').includes(text);
    return {
      message: past ? `${written} has moved to ${successor.to}` : `${written} does not exist, but ${successor.to} does`,
      help: text === undefined ? 'Draw or write it at its new place.' : `Write ${text}.`,
      lostIn: past?.step,
      sharedCause: past && moveOf(past.path, successor.to),
      proposal:
        text === undefined || namesBoth || !standsAlone(workspace, dead, successor.to)
          ? undefined
          : {
              action: 'repair',
              type: 'stale',
              edits: [replaceKeepingColumns(dead, text), ...relabel(dead, successor.to)],
            },
    };
  }
  const candidates = [
    ...new Set([...(successor ? [successor.to] : []), ...candidatesFor(workspace, past?.path ?? path)]),
  ];
  const help = 'Correct the path, or remove what is said about it.';
  const top = outermostMissing(workspace, past?.path ?? path);
  const isBelow = basename(top) !== basename(past?.path ?? path);
  const beside = proof === 'neighbours' ? ', unlike the paths listed with it' : '';
  return {
    message: past ? `${written} was deleted ${whenOf(past.step)}` : `${written} does not exist${beside}`,
    help: candidates.length > 0 ? `${help} Similar: ${candidates.join(', ')}.` : help,
    lostIn: past?.step,
    sharedCause:
      past || (isBelow && proof)
        ? `${top}${isBelow ? '/' : ''} ${past ? 'no longer exists' : 'does not exist'}`
        : undefined,
  };
}
