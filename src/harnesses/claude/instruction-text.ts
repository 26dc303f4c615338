import type { Block } from '../../markdown/document';
import { type Range, subtractRanges, textOf, trimRanges } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { blocksOf } from './blocks';
import { frontMatterOf } from './front-matter';

/** For the agent's parser, only a comment at the very start of its line ends a paragraph. */
function continuesParagraph({ lines }: SourceFile, block: Block, before: Block | undefined): boolean {
  const line = lines.lineAt(block.start);
  return before?.type === 'paragraph' && lines.textOf(line).startsWith(' ') && lines.textOf(line - 1).trim() !== '';
}

/** The closed comments of top-level blocks that start with one. Those inline, in lists, quotes or code are sent. */
function strippedComments(file: SourceFile): Range[] {
  if (!file.text.includes('<!--')) return [];
  const comments: Range[] = [];
  const blocks = blocksOf(file);
  for (const [position, block] of blocks.entries()) {
    if (block.type !== 'html' || !block.content.trimStart().startsWith('<!--')) continue;
    if (continuesParagraph(file, block, blocks[position - 1])) continue;
    const source = file.slice(block);
    const inBlock = [...source.matchAll(/<!--(?:.*?-->|.*)/gs)]
      .filter(([comment]) => comment.endsWith('-->'))
      .map(({ index, 0: comment }) => ({ start: block.start + index, end: block.start + index + comment.length }));
    const isAllComment = textOf(file.text, subtractRanges(block, inBlock)).trim() === '';
    for (const range of isAllComment ? [block] : inBlock) comments.push({ start: range.start, end: range.end });
  }
  return comments;
}

/** The parts of an instruction file, rule or import that are sent, and those that are cut off first. */
export function instructionParts(file: SourceFile): { sent: Range[]; stripped: Range[] } {
  const { body, yaml } = frontMatterOf(file);
  const comments = strippedComments(file);
  return {
    sent: trimRanges(file.text, subtractRanges(body, comments)),
    stripped: yaml ? [{ start: 0, end: body.start }, ...comments] : comments,
  };
}
