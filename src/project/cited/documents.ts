import { type Document, documentsOf, isProse } from '../../harnesses/documents';
import type { AgentInProject } from '../../harnesses/harness';
import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import type { Range } from '../../text/ranges';
import { dirname, foldersUp, isInside } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';

/** The instruction files that speak of this repository. A user's own files speak of every project. */
export function projectDocuments(subject: AgentInProject): Document[] {
  const { workspace } = subject;
  // A skill's file that is loaded as instructions speaks of whatever project the skill is used in.
  const isOfSkill = ({ kind, file }: Document) =>
    (kind === 'import' || /\/SKILL\.md$|(?:^|\/)\.[^/]+\/skills\//.test(file.path)) &&
    homeFolders(workspace, file)
      .slice(0, -1)
      .some((folder) => workspace.isFile(`${folder}/SKILL.md`));
  return documentsOf(subject, ['instructions', 'import', 'rule']).filter(
    (document) => isProse(document) && isInside(workspace.root, document.file.real) && !isOfSkill(document),
  );
}

/** The folders that a file's relative paths may start from: its own, and those above it. Absolute, nearest first. */
export function homeFolders({ root }: Workspace, file: SourceFile): string[] {
  return foldersUp(dirname(file.real), root);
}

/** The blocks that tell a reader what a block is about. */
export interface Surroundings {
  /** The first lines of the bullets above it and the sentences that lead in to its lists, nearest first. */
  leads: Block[];
  /** Its section's heading and those above, nearest first. */
  headings: Block[];
}

function findSurroundings({ markdown }: SourceFile): Map<Block, Surroundings> {
  const found = new Map<Block, Surroundings>();
  let headings: Block[] = [];
  const visit = (blocks: Block[], outer: Block[]) => {
    for (const [index, block] of blocks.entries()) {
      if (block.type === 'heading') headings = headings.filter(({ level }) => level < block.level);
      const previous = blocks[index - 1];
      const leads = previous?.type === 'paragraph' && block.type !== 'paragraph' ? [previous, ...outer] : outer;
      found.set(block, { leads: block.type === 'heading' ? [] : leads, headings });
      if (block.type === 'heading') headings = [block, ...headings];
      visit(block.children, leads);
    }
  };
  visit(markdown.blocks, []);
  return found;
}

export function surroundingsOf(file: SourceFile, block: Block): Surroundings {
  return file.memo(findSurroundings).get(block) ?? { leads: [], headings: [] };
}

export function isText({ type }: Block): boolean {
  return type === 'paragraph' || type === 'row' || type === 'heading';
}

const SHELL = anyCase(/^(?:|(?:ba|z|fi)?sh|shell|console|shell-?session|terminal|powershell|pwsh|cmd)$/);

export function isShellBlock({ type, info = '' }: Block): boolean {
  return type === 'code' && SHELL.test(info);
}

/** The list or table of which a block is an entry. */
export function listAround({ type, parent }: Block): Block | undefined {
  if (type === 'row') return parent;
  return parent?.type === 'item' ? parent.parent : undefined;
}

export function columnTitleOf({ text }: SourceFile, { start }: Range, row: Block): string {
  const cellsOf = (line: string) => line.replace(/^\s*\|/, '').split(/(?<!\\)\|/);
  return cellsOf(row.parent?.children[0]?.content ?? '')[cellsOf(text.slice(row.start, start)).length - 1] ?? '';
}
