import type { TreeNode } from '../../src/markdown/drawn-tree';
import { type Claim, runsToDelete } from '../../src/prose/claims';
import { drawingOf, isPrescribed, restatesName, stopsOf } from '../../src/prose/file-listings';
import type { Page } from '../../src/prose/page';
import { type Group, type Passage, titleOf } from '../../src/prose/passage';
import { LAYOUT_TITLE, wordsOf } from '../../src/prose/wording';
import { plural } from '../../src/text/words';
import type { FileTree } from '../../src/workspace/tree';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const FEWEST_NAMES = 3;
const FEWEST_PRUNED = 4;
/** Customary, and not part of the walked tree. */
const INSTALLED = /^(?:node_modules|\.git|__pycache__)$/;
const FILES = { 'src/main.ts': '', 'src/cart.ts': '', 'docs/setup.md': '' };
const DELETE = { action: 'delete', type: 'fact' } as const;

function wholeListing(passages: Passage[], names: number): Claim {
  return {
    passages,
    message: `This lists ${plural(names, 'file or folder', 'files and folders')} and says nothing that their names do not`,
    help: 'Delete it. The agent can list the folder, and that listing is never out of date.',
    proposal: DELETE,
  };
}

function* inDrawing(page: Page, passage: Passage, files: FileTree): Iterable<Claim> {
  const drawing = drawingOf(page, passage, files);
  if (!drawing) return;
  const { nodes, present } = drawing;
  const kept = new Set<TreeNode>();
  for (const node of nodes) {
    if ((present.has(node) || INSTALLED.test(node.name)) && restatesName(node.path, node.comment)) continue;
    for (let above: TreeNode | undefined = node; above; above = above.parent) kept.add(above);
  }
  if (kept.size === 0) {
    const drawn = nodes.reduce((count, { line }) => count + wordsOf(page.file.slice(line)).length, 0);
    const hasOtherWords = wordsOf(passage.block.content).length > drawn;
    if (hasOtherWords) return;
    for (const run of runsToDelete(page, passage.group, () => true)) yield wholeListing(run, nodes.length);
    return;
  }
  // Any other annotated tree can move whole; one with a prohibition has to stay, so it is thinned out.
  const bare = nodes.filter((node) => !kept.has(node));
  const hasRuleAbove = ({ parent }: TreeNode): boolean =>
    !!parent && (!restatesName(parent.path, parent.comment) || hasRuleAbove(parent));
  const pruned = bare.filter((node) => !hasRuleAbove(node));
  if (!passage.forbids || pruned.length < FEWEST_PRUNED) return;
  yield {
    passages: [passage],
    ranges: pruned.map(({ line }) => line),
    message: `${plural(pruned.length, 'line')} of this tree say nothing that a folder listing does not`,
    help: 'Delete them, and keep the lines with a comment and the folders above those.',
    proposal: DELETE,
  };
}

/** A bare list of paths may be a selection, such as the files to keep in step, unless its heading says that it is the layout. */
function* inList(page: Page, group: Group, files: FileTree): Iterable<Claim> {
  const title = titleOf(group.passages[0]?.section);
  if (!LAYOUT_TITLE.test(title) || /\bfiles\b|\bkey\b|important/i.test(title)) return;
  const stops = page.freeIn(group).flatMap((passage) => stopsOf(page, passage, files));
  if (stops.length < FEWEST_NAMES) return;
  if (!stops.every(({ name, comment, isPresent }) => isPresent && !/[<{[*]/.test(name) && restatesName(name, comment)))
    return;
  for (const run of runsToDelete(page, group, () => true)) yield wholeListing(run, stops.length);
}

export const tree: Detector = {
  name: 'redundant/tree',
  aliases: ['RED-REPO-OVERVIEW'],
  summary: 'A drawn tree or list of paths says no more than a folder listing',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.evaluatingAgentsMd,
  why: 'The agent lists folders by itself. In the cited study, repository overviews did not help it find the relevant files, and they are paid for in every request.',
  limits:
    'It shows that each name exists and that no comment adds to it, not that the agent would have looked. A tree with comments of substance is left to redundant/file-tour.',
  examples: () => [
    {
      bad: {
        ...FILES,
        'CLAUDE.md': '```\nshop/\n├── src/\n│   ├── main.ts  # entry point\n│   └── cart.ts\n└── docs/\n```\n',
      },
      at: 'CLAUDE.md:1-7',
      good: { ...FILES, 'CLAUDE.md': 'Prices in `src/cart.ts` are in cents.\n' },
    },
  ],
  *find(page, { workspace }) {
    if (!page.isInRepository) return;
    for (const group of page.groups) {
      const [passage] = page.freeIn(group);
      if (!passage || !['code', 'list', 'table'].includes(group.block.type) || isPrescribed(group)) continue;
      yield* group.block.type === 'code'
        ? inDrawing(page, passage, workspace.tree)
        : inList(page, group, workspace.tree);
    }
  },
};
