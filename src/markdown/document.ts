import type MarkdownIt from 'markdown-it';
import BlockParser from 'markdown-it/lib/parser_block.mjs';
import type Token from 'markdown-it/lib/token.mjs';
import { Lines } from '../text/lines';
import type { Range } from '../text/ranges';

export type BlockType =
  'heading' | 'paragraph' | 'list' | 'item' | 'quote' | 'code' | 'html' | 'table' | 'row' | 'rule';

/** A block covers whole lines, with the last line break and without trailing blank lines. */
export interface Block extends Range {
  type: BlockType;
  line: number;
  endLine: number;
  /** The source of a heading, paragraph or row without its markers, or the inside of a code or HTML block. */
  content: string;
  /** 1 to 6 for a heading, else 0. */
  level: number;
  /** What follows the opening fence of a code block; undefined for indented code and other blocks. */
  info?: string;
  parent?: Block;
  children: Block[];
}

/** A top-level heading and all that follows it, up to the next heading of the same or a higher rank. */
export interface Section extends Range {
  heading: Block;
  /** The blocks before the first subsection, without the heading. */
  blocks: Block[];
  parent?: Section;
  children: Section[];
}

export interface MarkdownDocument {
  /** The top-level blocks. */
  blocks: Block[];
  /** The blocks at every depth, each before its children. */
  allBlocks: Block[];
  /** Every section, each before its subsections. */
  sections: Section[];
  /** True when lists or quotes nest past `DEEPEST_NESTING`; what lies deeper has no blocks. */
  tooDeep: boolean;
}

export const DEEPEST_NESTING = 64;

const BLOCK_TYPES: Record<string, BlockType> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  bullet_list_open: 'list',
  ordered_list_open: 'list',
  list_item_open: 'item',
  blockquote_open: 'quote',
  fence: 'code',
  code_block: 'code',
  html_block: 'html',
  table_open: 'table',
  tr_open: 'row',
  hr: 'rule',
};

let parser: BlockParser | undefined;

/** Runs the block pass alone, which leaves the inline parser and its tables out of the bundle. */
function tokenize(source: string): Token[] {
  if (!parser) {
    parser = new BlockParser();
    parser.ruler.disable('reference');
  }
  const tokens: Token[] = [];
  const host = { block: parser, options: { html: true, maxNesting: DEEPEST_NESTING } };
  parser.parse(
    source.replace(/^\ufeff/, '').replace(/\r(\n)?/g, (_, feed) => feed ?? ' '),
    host as unknown as MarkdownIt,
    {},
    tokens,
  );
  return tokens;
}

function buildBlocks(tokens: Token[], lines: Lines, firstLine: number): Block[] {
  const blocks: Block[] = [];
  // One slot per open token; a token that is no block of ours repeats the block around it.
  const open: (Block | undefined)[] = [];
  for (const token of tokens) {
    const parent = open.at(-1);
    const type = BLOCK_TYPES[token.type];
    let block = parent;
    if (token.nesting === -1) open.pop();
    else if (token.type === 'inline' && parent) {
      parent.content += parent.content === '' ? token.content : ` | ${token.content}`;
    } else if (type && token.map) {
      const line = firstLine + token.map[0];
      let endLine = Math.max(line, firstLine + token.map[1] - 1);
      while (endLine > line && lines.textOf(endLine).trim() === '') endLine--;
      const { start, end } = lines.rangeOf(line, endLine);
      const level = type === 'heading' ? Number(token.tag.slice(1)) : 0;
      const info = token.type === 'fence' ? token.info.trim() : undefined;
      block = { type, start, end, line, endLine, content: token.content, level, info, parent, children: [] };
      parent?.children.push(block);
      blocks.push(block);
    }
    if (token.nesting === 1) open.push(block);
  }
  return blocks;
}

function buildSections(blocks: Block[], end: number): Section[] {
  const sections: Section[] = [];
  let current: Section | undefined;
  for (const block of blocks) {
    if (block.type !== 'heading') {
      current?.blocks.push(block);
      continue;
    }
    for (; current && current.heading.level >= block.level; current = current.parent) current.end = block.start;
    const section: Section = { start: block.start, end, heading: block, blocks: [], parent: current, children: [] };
    current?.children.push(section);
    sections.push(section);
    current = section;
  }
  return sections;
}

/** Parses `text` from the offset `from`, such as the end of the front matter. Offsets are those of the whole text. */
export function parseMarkdown(text: string, from = 0, lines = new Lines(text)): MarkdownDocument {
  const tokens = tokenize(text.slice(from));
  const allBlocks = buildBlocks(tokens, lines, lines.lineAt(from));
  const blocks = allBlocks.filter((block) => !block.parent);
  const tooDeep = tokens.some((token) => token.level >= DEEPEST_NESTING - 1);
  return { blocks, allBlocks, sections: buildSections(blocks, text.length), tooDeep };
}
