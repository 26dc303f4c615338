import type { Audit } from '../audit/run/audit';
import { isSyncedCopy } from '../project/synced-copies';
import { cached } from '../text/collections';
import type { Range } from '../text/ranges';
import { basename, dirname, foldersUp, isInside, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import { agentsInUse } from './readers';

/** Text that no deletion or move may touch. */
export interface Obstacle extends Range {
  reason: string;
}

export const OUTSIDE = 'it lies outside the repository';
export const HOLDS_IMPORT = 'it holds an import';

const GENERATED =
  /^\W{0,8}(?:(?:this (?:file|document) (?:is|was) )(?:auto(?:matically)?[- ]?)?generated|(?:auto-?|@)generated\b|(?:code )?generated (?:by|from|file)\b.{0,200}\bdo not (?:edit|modify)|do not (?:edit|modify)(?: this file| directly| by hand|\W*$|\W+.{0,40}generated))/im;
const HEAD_CHARACTERS = 400;
const MARKER = /^<!--[^>]{0,120}?(?<![a-z])(begin|start|end)(?![a-z])[^>]{0,120}-->\s*$/i;
/** A tag that is named after its tool, such as `<laravel-boost-guidelines>`. People write `<rules>`. */
const GUIDELINES_ELEMENT = /^<(\w+-\w+-(?:guidelines|instructions|context))>\s*$[\s\S]*?(?:^<\/\1>|(?![\s\S]))/gm;

/** Why no patch may write at an absolute path without links. */
export function whyNotWritable(workspace: Workspace, path: string): string | undefined {
  const { root } = workspace;
  if (!isInside(root, path)) return OUTSIDE;
  if (/(?:^|\/)(?:node_modules|\.git)\//.test(relative(root, path))) return 'it is installed, not written here';
  const isNested = foldersUp(dirname(path), root).some(
    (folder) => folder !== root && workspace.exists(join(folder, '.git')),
  );
  return isNested ? 'it lies in another git repository' : undefined;
}

/** Where a new file at `path` would really lie; undefined when something is there, or in the way. */
export function freePath(workspace: Workspace, path: string): string | undefined {
  const existing = foldersUp(path).find((above) => workspace.locate(above).type !== 'missing');
  if (existing === undefined || existing === path || !workspace.isFolder(existing)) return undefined;
  const real = join(workspace.realPath(existing) ?? existing, relative(existing, path));
  return whyNotWritable(workspace, real) ? undefined : real;
}

function isGenerated(file: SourceFile): boolean {
  return GENERATED.test(file.text.slice(file.body.start, file.body.start + HEAD_CHARACTERS));
}

/** Why no patch may change a file. */
export function whyNotEditable(workspace: Workspace, file: SourceFile): string | undefined {
  if (basename(file.real) === 'SKILL.md' && isSyncedCopy(workspace, file)) return 'its installer would overwrite it';
  return whyNotWritable(workspace, file.real) ?? (isGenerated(file) ? 'the file is generated' : undefined);
}

/** What lies between comments such as `<!-- BEGIN:tool -->` and `<!-- END:tool -->`. */
function managedBlocks(file: SourceFile): Obstacle[] {
  const blocks: Obstacle[] = [];
  let start: number | undefined;
  for (const block of file.markdown.allBlocks) {
    const word = block.type === 'html' ? MARKER.exec(block.content)?.[1]?.toLowerCase() : undefined;
    if (word !== undefined && word !== 'end') start ??= block.start;
    if (word !== 'end' || start === undefined) continue;
    blocks.push({ start, end: block.end, reason: 'a tool maintains the text between its marker comments' });
    start = undefined;
  }
  const wrapped = [...file.text.matchAll(GUIDELINES_ELEMENT)].map(({ 0: text, index }) => ({
    start: index,
    end: index + text.length,
    reason: 'a tool maintains the text between its tags',
  }));
  return [...blocks, ...wrapped];
}

const obstacles = () => new WeakMap<SourceFile, Obstacle[]>();

export function obstaclesIn(audit: Audit, file: SourceFile): Obstacle[] {
  return cached(audit.workspace.memo(obstacles), file, () => {
    const imports = agentsInUse(audit)
      .flatMap(({ context }) => context.entries)
      .filter((entry) => entry.class === 'resident' || entry.class === 'onDemand')
      .flatMap(({ via }) => via?.at(-1) ?? [])
      .filter((place) => place.file === file)
      .map(({ range }) => ({ ...range, reason: HOLDS_IMPORT }));
    const frontMatter = file.frontMatter ? [{ ...file.frontMatter, reason: 'it is front matter' }] : [];
    return [...frontMatter, ...imports, ...managedBlocks(file)];
  });
}
