import type { Block } from '../../../src/markdown/document';
import { links } from '../../../src/markdown/inline';
import { isShellBlock } from '../../../src/project/cited/documents';
import { isPlaceholder, linkedPath } from '../../../src/project/cited/look-alikes';
import { isInSample } from '../../../src/project/cited/samples';
import { cached } from '../../../src/text/collections';
import { contains, firstEndingAfter, type Range } from '../../../src/text/ranges';
import type { SourceFile } from '../../../src/workspace/source-file';

/** A reference to a bundled file. */
export interface Mention extends Range {
  path: string;
  form: 'link' | 'variable' | 'bare';
}

const LINK = /\](?:\(|: )[ \t]{0,9}(?:<([^<>\n]{1,300})>|([^\s()<>]{1,300})(?=[\s)]|$))/dg;
const BY_VARIABLE = /(?:\$\{?(?:CLAUDE_)?SKILL_DIR\}?|\{baseDir\})\/([\w./-]{1,200}\.\w{1,8})(?![\w./*{<$-])/dg;
const CONVENTIONAL =
  /(?<=^|[\s`*])((?:\.\/)?(?:references?|scripts|assets)\/[\w./-]{1,200}\.\w{1,8})(?![\w/*{<$-]|\.\w)/dg;

/** By pattern alone, so that a skill whose files all exist is never parsed. */
function findMentions(file: SourceFile): Mention[] {
  const patterns = [
    ['link', LINK, [']']],
    ['variable', BY_VARIABLE, ['SKILL_DIR', '{baseDir}']],
    ['bare', CONVENTIONAL, ['reference/', 'references/', 'scripts/', 'assets/']],
  ] as const;
  const possible = patterns.filter(([, , signs]) => signs.some((sign) => file.text.includes(sign)));
  return possible.flatMap(([form, pattern]) =>
    [...file.text.matchAll(pattern)].flatMap((match) => {
      const [start, end] = match.indices?.[1] ?? match.indices?.[2] ?? [0, 0];
      const path = linkedPath(file.text.slice(start, end));
      // A destination with neither an ending nor a last slash is a route of some site.
      return path && /\.\w+$|\/$/.test(path) && start >= file.body.start && !isPlaceholder(path)
        ? { start, end, path, form }
        : [];
    }),
  );
}

export function mentionsIn(file: SourceFile): Mention[] {
  return file.isLegible ? file.memo(findMentions) : [];
}

/** Those that are references, unlike samples in code blocks and comments, each with its block. In order. */
export function inProse(file: SourceFile, mentions: Mention[]): (Mention & { block: Block })[] {
  if (mentions.length === 0) return [];
  const leaves = file.markdown.allBlocks.filter(({ children }) => children.length === 0);
  const linksByBlock = new Map<Block, ReturnType<typeof links>>();
  return mentions
    .toSorted((a, b) => a.start - b.start)
    .flatMap((mention) => {
      const block = leaves[firstEndingAfter(leaves, mention.start)];
      if (!block || block.type === 'html' || isInSample(file, mention)) return [];
      if (block.type === 'code') return mention.form === 'variable' && isShellBlock(block) ? { ...mention, block } : [];
      const found = cached(linksByBlock, block, () => links(file.text, block));
      const link = found[firstEndingAfter(found, mention.start)];
      const isReference =
        mention.form === 'link' ? link && contains(link.inner, mention) : !(link && contains(link, mention));
      return isReference ? { ...mention, block } : [];
    });
}
