import { type Block, parseMarkdown } from '../../markdown/document';
import type { SourceFile } from '../../workspace/source-file';
import { frontMatterOf } from './front-matter';

function parseBlocks(file: SourceFile): Block[] {
  const { body, yaml } = frontMatterOf(file);
  // The agent leaves a byte-order mark in, and like any letter it makes a paragraph of the first line.
  if (file.hasBom && !yaml) return parseMarkdown(`x${file.text.slice(1)}`, 0, file.lines).blocks;
  const usesCommonSplit = file.lines.lineAt(body.start) + 1 === file.lines.lineAt(file.body.start) || body.start === 0;
  return (usesCommonSplit ? file.markdown : parseMarkdown(file.text, body.start, file.lines)).blocks;
}

/** The top-level blocks of a file as the agent has them, after its own cut of the front matter. */
export function blocksOf(file: SourceFile): Block[] {
  return file.memo(parseBlocks);
}
