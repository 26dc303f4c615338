import { replaceText } from '../../workspace/edits';
import { basename, dirname, extname, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import { findMentions, isDocument, type Mention, meantFile, RESPELLED } from '../mentions';
import { findImports, type Import, isImportable } from './import-syntax';

type IsHandled = (target: SourceFile) => boolean;

const PLACEHOLDER =
  /[<>{}$…]|\.\.\.|(?:^|\/)(?:path\/to|your[-_/]|some[-_/]|(?:foo|bar|file|filename|path|xxx?)\.\w+$)/i;

function asImport(folder: string, target: string): string {
  const path = relative(folder, target).replaceAll(' ', '\\ ');
  return /^[\w.]/.test(path) ? `@${path}` : `@./${path}`;
}

/** `@types/node`, `@alice` and `@/components` are everyday words in Markdown, so most misses mean nothing. */
function looksLikeImport(workspace: Workspace, folder: string, { path }: Import, mention: Mention): boolean {
  if (path.startsWith('~') || PLACEHOLDER.test(path)) return false;
  if (isDocument(path) || /^\.\.?\//.test(path)) return !path.includes('*') || mention.standsAlone;
  const [first = ''] = path.split('/');
  const startsInProject = first !== '' && first !== path && workspace.isFolder(join(folder, first));
  return mention.standsAlone && extname(path) !== '' && isImportable(path) && startsInProject;
}

function missingTarget(
  workspace: Workspace,
  file: SourceFile,
  found: Import,
  mention: Mention,
  isHandled: IsHandled,
): Fault | undefined {
  const { root, tree } = workspace;
  const folder = dirname(file.real);
  const path = workspace.resolve(folder, found.path);
  const type = path && workspace.locate(path).type;
  if (!path || type === 'file' || type === 'outside' || type === 'unreadable' || type === 'special') return undefined;
  const fields = { affected: '', recording: 'import-path-forms' };
  if (type === 'folder' || found.path.includes('*')) {
    const isPlainlyAPath = found.path.includes('/') && (type === 'folder' || isDocument(found.path));
    if (!mention.standsAlone || !isPlainlyAPath) return undefined;
    const cause = `@${found.path} is ${type === 'folder' ? 'a folder' : 'a glob'}, and only single files are imported`;
    return faultIn(file, found, { ...fields, kind: 'import-ignored', cause, remedy: 'Import each file by name.' });
  }

  const fromRoot = join(root, found.path);
  const foundFromRoot = workspace.isFile(fromRoot) && (isDocument(fromRoot) || mention.standsAlone);
  if (!foundFromRoot && !looksLikeImport(workspace, folder, found, mention)) return undefined;
  // A personal or generated file is absent from a fresh clone by design.
  const isOptional = isInside(root, path) ? tree.isIgnored(relative(root, path)) : isInside(root, file.real);
  if (!foundFromRoot && (isOptional || /\.local\.\w+$/.test(path))) return undefined;

  const namesakes = isInside(root, file.real) ? tree.named(basename(path)) : [];
  const likely = foundFromRoot ? fromRoot : namesakes.length === 1 ? join(root, namesakes[0] as string) : undefined;
  const target = likely && likely !== file.real ? workspace.read(likely) : undefined;
  // The path is wrong for the agent, but it gets that file by another route.
  if (foundFromRoot && target && isHandled(target)) return undefined;
  const mended = likely && target && asImport(folder, likely);
  return faultIn(file, found, {
    ...fields,
    kind: 'import-missing',
    cause: foundFromRoot
      ? `@${found.path} is resolved ${found.path.startsWith('/') ? 'from the root of the file system' : `relative to ${file.path}`}, not from the repository root`
      : `${workspace.display(path)} does not exist`,
    remedy: mended ? `Write ${mended}, which loads it on every request.` : 'Correct the path, or remove the import.',
    affected: target?.text ?? '',
    // Inside a sentence, a path from the root still works as a pointer that the agent can follow.
    mayBeMeant: foundFromRoot && !mention.standsAlone,
    repair: mended && mention.standsAlone && foundFromRoot ? [replaceText(file, found, mended)] : undefined,
  });
}

function whySyntaxFails(file: SourceFile, mention: Mention, written: string): string {
  const before = file.text[mention.start - 1] ?? ' ';
  const after = mention.tail
    .replace(/^["']/, '')
    .slice(written.length)
    .match(/^\S{1,6}/u)?.[0];
  if (/ |%20/.test(written)) return 'a space in its path needs a backslash before it';
  if (written.includes('\\')) return 'its path has backslashes';
  if (/^["']/.test(mention.tail)) return 'its path is in quotes';
  if (/[^\s*_[>]/.test(before)) return `the @ follows ${before} with no space between`;
  if (!/^[\w.~/-]/.test(written)) return 'a path must start with an ASCII letter, a digit or ./';
  if (/(?:^|\/)_.*_/.test(written)) return 'Markdown takes the underscores in its path for emphasis';
  return after ? `the ${after} after it is taken as part of the name` : 'it stands in an HTML block or a link target';
}

/** Faults for what a file means to import and does not. `isHandled` tells the files that were loaded or reported. */
export function importFaults(workspace: Workspace, file: SourceFile, isHandled: IsHandled): Fault[] {
  const folder = dirname(file.real);
  const imports = new Map(findImports(workspace, file).map((found) => [found.start, found]));
  const reported = new Set<SourceFile>();
  return findMentions(file).flatMap((mention) => {
    const meant = meantFile(workspace, folder, mention);
    const found = imports.get(mention.start);
    if (!meant) return (found && missingTarget(workspace, file, found, mention, isHandled)) ?? [];

    // `(@src/app.ts:10)` points at code; its author seldom wants the whole file in every request.
    const target = isDocument(meant.path) || mention.standsAlone ? workspace.read(meant.path) : undefined;
    if (!target || isHandled(target) || reported.has(target)) return [];
    reported.add(target);
    const range = { start: mention.start, end: mention.start + 1 + meant.written.length };
    const { why, remedy } = meant.isRespelled
      ? RESPELLED
      : {
          why: whySyntaxFails(file, mention, meant.written),
          remedy: `Write ${asImport(folder, meant.path)} with white space on both sides, or drop the @ if it is only a pointer.`,
        };
    return faultIn(file, range, {
      kind: 'import-ignored',
      cause: `${workspace.display(meant.path)} exists, but ${why}`,
      remedy,
      affected: target.text,
      recording: 'import-punctuation',
    });
  });
}
