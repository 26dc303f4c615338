import { parseMarkdown } from '../../markdown/document';
import { type Range, subtractRanges, textOf, trimRanges } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { frontMatterOf } from './front-matter';

/** The closed comments of top-level blocks that start with one. Those inline, in lists, quotes or code are sent. */
function strippedComments(file: SourceFile, body: Range): Range[] {
  if (!file.text.includes('<!--')) return [];
  const usesCommonSplit = file.lines.lineAt(body.start) + 1 === file.lines.lineAt(file.body.start) || body.start <= 1;
  const { blocks } = usesCommonSplit ? file.markdown : parseMarkdown(file.text, body.start, file.lines);
  const comments: Range[] = [];
  for (const block of blocks) {
    if (block.type !== 'html' || !block.content.trimStart().startsWith('<!--')) continue;
    // A byte-order mark makes the first line a paragraph.
    if (file.hasBom && block.start <= 1) continue;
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
  const comments = strippedComments(file, body);
  return {
    sent: trimRanges(file.text, subtractRanges(body, comments)),
    stripped: yaml ? [{ start: 0, end: body.start }, ...comments] : comments,
  };
}
