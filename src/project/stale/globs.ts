import type { Block } from '../../markdown/document';
import { codeSpans } from '../../markdown/inline';
import { cached } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { expandBraces, globMatcher, globProblem } from '../../workspace/globs';
import { basename, extname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { FileTree } from '../../workspace/tree';
import type { Workspace } from '../../workspace/workspace';
import { isText } from '../cited/documents';
import { Repository } from '../repository';

/** The folders that a glob spells out before its first wildcard. */
export function fixedPart(glob: string): string {
  const wildcard = glob.search(/[*?[{(]/);
  return wildcard === -1 ? glob : glob.slice(0, Math.max(0, glob.lastIndexOf('/', wildcard)));
}

function allNames({ files, folders }: FileTree): string {
  return [...new Set([...files, ...folders].map((path) => basename(path)))].join('/');
}

/** False if no name in the tree has some text that the glob spells out. That spares most dead globs a pass over every file. */
function mayMatch(tree: FileTree, glob: string): boolean {
  return /[[(\\]/.test(glob) || glob.split(/[*?/]/).every((text) => tree.memo(allNames).includes(text));
}

/** Agents differ in how they anchor a glob, so the widest reading counts. */
function findsAny(workspace: Workspace, folder: string, glob: string): boolean {
  const bare = glob.replace(/^\.?\//, '').replace(/\/$/, '');
  const fixed = fixedPart(bare);
  const repository = Repository.of(workspace);
  if (fixed !== '' && !workspace.exists(join(folder, fixed)) && repository.mayAppear(join(folder, fixed))) return true;
  if (
    fixed !== '' &&
    (workspace.isLink(join(folder, fixed)) ||
      workspace.tree.isIgnored(`${relative(workspace.root, join(folder, fixed))}/`))
  )
    return true;
  if (bare === `${fixed}/**` || bare === `${fixed}/**/*`)
    return workspace.isFolder(join(folder, fixed)) || (!fixed.includes('/') && repository.endingWith(fixed).length > 0);
  if ((bare.includes('/') && !workspace.exists(join(folder, fixed))) || !mayMatch(workspace.tree, bare)) return false;
  const prefix = folder === workspace.root ? '' : `${relative(workspace.root, folder)}/`;
  const someFile = (isMatch: (path: string) => boolean) =>
    workspace.tree.files.some((path) => path.startsWith(prefix) && isMatch(path));
  // The commonest form needs no glob library.
  const [, ending] = /^(?:\*\*\/)?\*(\.\w+)$/.exec(bare) ?? [];
  if (ending) return someFile((path) => extname(path) === ending);
  const anchored = bare.includes('/') ? bare : `**/${bare}`;
  const widened = [anchored, `${anchored}/**`, anchored.replace(/[()[\]]/g, '\\$&')];
  if (widened.some(globProblem)) return true;
  const isMatch = globMatcher(widened);
  return someFile((path) => isMatch(path.slice(prefix.length)));
}

const verdicts = () => new Map<string, boolean>();

/** Whether a glob that starts from an absolute folder matches no file, in any reading. */
export function isDeadGlob(workspace: Workspace, folder: string, glob: string): boolean {
  const known = workspace.memo(verdicts);
  const isAlive = (own: string) => cached(known, `${folder}\n${own}`, () => findsAny(workspace, folder, own));
  return !glob.startsWith('!') && !globProblem(glob) && !expandBraces(glob)?.some(isAlive);
}

export interface CitedGlob extends Range {
  glob: string;
  block: Block;
}

/** It starts with a folder, since `*.test.ts` alone states a convention. */
const GLOB_IN_PROSE = /^(?:\.\/)?(\.?\w[\w.-]*\/(?=.*\*)[\w./*{},-]*)$/;

function findCitedGlobs({ text, markdown }: SourceFile): CitedGlob[] {
  const blocks = markdown.allBlocks.filter((block) => isText(block) && /\/[\w.-]*\*/.test(block.content));
  return blocks.flatMap((block) =>
    codeSpans(text, block).flatMap(({ inner }) => {
      const glob =
        inner.end - inner.start <= 200 ? GLOB_IN_PROSE.exec(text.slice(inner.start, inner.end))?.[1] : undefined;
      return glob && !/\.{3}|\*\*[^/]|[^/]\*\*|\{[^,]*\}/.test(glob) ? { ...inner, glob, block } : [];
    }),
  );
}

export function citedGlobs(file: SourceFile): CitedGlob[] {
  return file.memo(findCitedGlobs);
}
