import type { Block } from '../../src/markdown/document';
import type { TreeNode } from '../../src/markdown/drawn-tree';
import { drawingOf, isPrescribed, labelledStopOf } from '../../src/prose/file-listings';
import type { Page } from '../../src/prose/page';
import { type Passage, titleOf } from '../../src/prose/passage';
import { EVERYDAY_COMMAND, IMPERATIVE, OBLIGATION, PLACEMENT_RULE, PROHIBITION } from '../../src/prose/wording';
import type { Range } from '../../src/text/ranges';
import { plural } from '../../src/text/words';
import type { FileTree } from '../../src/workspace/tree';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const FEWEST_ROWS = 6;
const NOTE = /generated|deprecated|legacy|read-?only|\b(?:only|needs?|requires?|primary)\b|\.mdc?\b/i;
const NAMES = ['cart', 'tax', 'stock', 'mail', 'search', 'login'];
const FILES = Object.fromEntries([...NAMES, 'schema'].map((name) => [`src/${name}.ts`, '']));
const RULE_ROW = '  - `schema.ts`: never edit it, the build writes it\n';

function saysMore(text: string): boolean {
  return [NOTE, PLACEMENT_RULE, PROHIBITION, OBLIGATION, IMPERATIVE, EVERYDAY_COMMAND].some((pattern) =>
    pattern.test(text),
  );
}

function plainRowsOfDrawing(page: Page, passage: Passage, files: FileTree): Range[] {
  const drawing = drawingOf(page, passage, files);
  if (!drawing) return [];
  const kept = new Set<TreeNode>();
  for (const node of drawing.nodes) {
    if (drawing.present.has(node) && !saysMore(node.comment)) continue;
    for (let above: TreeNode | undefined = node; above; above = above.parent) kept.add(above);
  }
  return drawing.nodes.filter((node) => !kept.has(node)).map(({ line }) => line);
}

/** Adds the items that only name and describe a file, and tells whether the whole block is made of such. */
function collectPlainItems(page: Page, block: Block, files: FileTree, into: Range[]): boolean {
  if (block.type !== 'list' && block.type !== 'item') return false;
  const [first, ...rest] = block.children;
  const text = block.type === 'item' && first?.type === 'paragraph' ? first.content : undefined;
  // What is listed under a ban is the subject of that ban.
  if (text !== undefined && PROHIBITION.test(text)) return false;
  const nested = (text === undefined ? block.children : rest).map((one) => collectPlainItems(page, one, files, into));
  if (!nested.every(Boolean)) return false;
  if (block.type === 'list') return true;
  const isPlain = text !== undefined && labelledStopOf(text, page, files).isPresent && !saysMore(text);
  if (isPlain) into.push(block);
  return isPlain;
}

function plainRows(page: Page, passage: Passage, files: FileTree): Range[] {
  const { block } = passage;
  if (block.type === 'code') return plainRowsOfDrawing(page, passage, files);
  const rows: Range[] = [];
  if (passage.text.includes('`')) collectPlainItems(page, block, files, rows);
  return rows;
}

export const tourRows: Detector = {
  name: 'redundant/tour-rows',
  aliases: ['RED-REPO-OVERVIEW'],
  summary: 'The merely descriptive rows of a tour that has to stay for the rules in it',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.evaluatingAgentsMd,
  why: 'One warning in a tree keeps the whole tree resident, though the agent can list and open the other files by itself.',
  limits:
    'It cannot tell how often a comment saves the agent a search, so this is advice and no patch acts on it. Rows with an order or a warning stay, with the folders above them.',
  examples: () => [
    {
      bad: {
        ...FILES,
        'CLAUDE.md': `- \`src/\`: the shop\n${RULE_ROW}${NAMES.map((name) => `  - \`${name}.ts\`: the ${name} screens\n`).join('')}`,
      },
      at: 'CLAUDE.md:3-8',
      good: { ...FILES, 'CLAUDE.md': `- \`src/\`: the shop\n${RULE_ROW}` },
    },
  ],
  *find(page, { workspace }) {
    if (!page.isShared) return;
    for (const group of page.groups) {
      const tall = page.freeIn(group).filter(({ block }) => block.endLine - block.line >= FEWEST_ROWS);
      if (tall.length === 0 || group.isOrdered || isPrescribed(group)) continue;
      for (const passage of tall) {
        const ranges = plainRows(page, passage, workspace.tree);
        if (ranges.length < FEWEST_ROWS) continue;
        yield {
          passages: [passage],
          ranges,
          message: `${plural(ranges.length, 'row')} of this tour only describe files that the agent can list and open by itself`,
          help: 'Cut the tour down to the rows that give an order or a warning.',
          key: titleOf(passage.section),
          proposal: { action: 'delete', type: 'fact' },
        };
      }
    }
  },
};
