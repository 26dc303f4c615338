import type { Audit } from '../audit/run/audit';
import type { Block } from '../markdown/document';
import { links } from '../markdown/inline';
import { markdownFiles } from '../project/markdown-files';
import { cached } from '../text/collections';
import type { Range } from '../text/ranges';
import { basename, dirname, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { agentsInUse } from './readers';
import type { Splice } from './splice';

/** The range is the destination as written. `path` is empty for a link within the file. */
export interface Link extends Range {
  path: string;
  anchor: string | undefined;
}

const INLINE_BLOCKS = new Set(['paragraph', 'heading', 'row', 'html']);
const HTML_TARGET = /<(?:a|img)\s[^<>]{0,300}?\b(?:href|src)="([^"\n]{1,2000})"/dg;
const NOT_RELATIVE = /^(?:[a-z][\w+.-]*:|[/~$<{]|$)/i;

function unescaped(text: string): string {
  return text.replace(/(?:%[0-9a-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}

function targetsIn(file: SourceFile, block: Block): Range[] {
  const inHtml = [...file.slice(block).matchAll(HTML_TARGET)].map((match) => {
    const [start, end] = match.indices?.[1] ?? [0, 0];
    return { start: block.start + start, end: block.start + end };
  });
  return [...links(file.text, block).map(({ inner }) => inner), ...inHtml];
}

function allTargets(file: SourceFile): Range[] {
  return file.markdown.allBlocks
    .filter(({ type }) => INLINE_BLOCKS.has(type))
    .flatMap((block) => targetsIn(file, block));
}

function findRelativeLinks(file: SourceFile): Link[] {
  return allTargets(file)
    .filter((range) => !NOT_RELATIVE.test(file.slice(range)))
    .map((range) => {
      const [path = '', anchor] = file.slice(range).split('#');
      return {
        ...range,
        path: unescaped(path.replace(/\?.*/, '')),
        anchor: anchor && unescaped(anchor).toLowerCase(),
      };
    });
}

export function relativeLinks(file: SourceFile): Link[] {
  return file.memo(findRelativeLinks);
}

/** The absolute path that a link leads to. */
export function targetOf(file: SourceFile, { path }: Link): string {
  return path === '' ? file.real : join(dirname(file.real), path);
}

function anchorOf({ content }: Block): string {
  return content
    .replace(/\]\([^()]{0,2000}\)/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');
}

/** The anchors that GitHub gives the headings of one file. A repeated one gets a number. */
export function anchorsOf(headings: readonly Block[]): Map<Block, string> {
  const seen = new Map<string, number>();
  return new Map(
    headings.map((heading) => {
      const anchor = anchorOf(heading);
      const ordinal = seen.get(anchor) ?? 0;
      seen.set(anchor, ordinal + 1);
      return [heading, ordinal ? `${anchor}-${ordinal}` : anchor];
    }),
  );
}

/** A link rewritten so that it leads to `target` from a file at `newPath`. */
export function relinked(file: SourceFile, link: Link, newPath: string, target = targetOf(file, link)): Splice {
  const [, path = '', rest = ''] = /^([^#?]*)(.*)$/s.exec(file.slice(link)) ?? [];
  const way = (relative(dirname(newPath), target) || '.').replace(
    /[ ()#?%]/g,
    (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`,
  );
  return { start: link.start, end: link.end, text: way + (path.endsWith('/') ? '/' : '') + rest };
}

/** Cursor's `mdc:` links start at the project's root and work only in its rules, so elsewhere they become relative ones. */
export function cursorLinksAt(file: SourceFile, newPath: string): Splice[] {
  const root = /^(.*)\/\.cursor\/rules\//s.exec(file.real)?.[1];
  if (root === undefined || newPath.endsWith('.mdc')) return [];
  return allTargets(file).flatMap((range) => {
    const path = /^mdc:\/?([^#?:]+)(?:[#?]|$)/.exec(file.slice(range))?.[1];
    return path ? relinked(file, { ...range, path, anchor: undefined }, newPath, join(root, unescaped(path))) : [];
  });
}

/** The other documents of the repository that may link to a heading of a file. */
export function filesLinkingInto(audit: Audit, file: SourceFile): SourceFile[] {
  const entries = agentsInUse(audit).flatMap(({ context }) => context.entries);
  const names = [file, ...entries.filter((entry) => entry.file === file)].map(({ path }) => `${basename(path)}#`);
  return [...markdownFiles(audit.workspace)].filter(
    (other) => other.real !== file.real && names.some((name) => other.text.includes(name)),
  );
}

const anchorsByFile = () => new WeakMap<SourceFile, Set<string>>();

/** The anchors of a file that other documents of the repository link to. */
export function anchorsLinkedFromElsewhere(audit: Audit, file: SourceFile): Set<string> {
  const { workspace } = audit;
  const anchorsIn = (other: SourceFile) =>
    relativeLinks(other).flatMap((link) =>
      link.anchor && workspace.realPath(targetOf(other, link)) === file.real ? link.anchor : [],
    );
  return cached(workspace.memo(anchorsByFile), file, () => new Set(filesLinkingInto(audit, file).flatMap(anchorsIn)));
}
