import type { Block } from '../../markdown/document';
import { drawnTree, type TreeNode } from '../../markdown/drawn-tree';
import { groupBy } from '../../text/collections';
import { isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Repository } from '../repository';
import { surroundingsOf } from './documents';
import { allowsAbsence, isPlaceholder, isUnderImaginedLead } from './look-alikes';
import { speaksOfAnotherProject } from './other-projects';
import { hasFileEnding } from './paths';
import type { PathReference } from './resolve';

const MOST_PLACES = 12;

interface Reading {
  present: PathReference[];
  absent: PathReference[];
}

/** Holds the nodes against a folder. Below a missing folder nothing more is said. */
function read(
  repository: Repository,
  children: Map<TreeNode | undefined, TreeNode[]>,
  top: TreeNode | undefined,
  start: string,
): Reading {
  const { workspace } = repository;
  const reading: Reading = { present: [], absent: [] };
  const visit = (parent: TreeNode | undefined, base: string) => {
    const nodes = (children.get(parent) ?? []).filter(({ name }) => !isPlaceholder(name) && !/[\s,~+]/.test(name));
    for (const node of nodes) {
      const target = join(base, node.name);
      const exists = repository.has(target);
      const reference = { ...node.range, form: 'tree', base, exists, path: relative(workspace.root, target) } as const;
      if (exists) {
        reading.present.push(reference);
        visit(node, target);
      } else if (
        (node.isFolder || hasFileEnding(node.name)) &&
        !allowsAbsence(node.comment) &&
        !repository.mayAppear(target)
      ) {
        // A drawing may skip folders, as with Java's `src/main/java`; then none of the siblings is in place either.
        const isDeeper = repository
          .endingWith(node.name)
          .slice(0, 200)
          .some((path) => isInside(base, join(workspace.root, path)));
        if (!isDeeper || nodes.slice(0, 50).some(({ name }) => repository.has(join(base, name))))
          reading.absent.push(reference);
      }
    }
  };
  visit(top, start);
  return reading;
}

function readTree(repository: Repository, nodes: TreeNode[], bases: string[]): PathReference[] {
  const { root } = repository.workspace;
  const children = groupBy(nodes, ({ parent }) => parent);
  const tops = children.get(undefined) ?? [];
  const [first] = tops;
  if (!first) return [];
  const places = repository.endingWith(first.name).slice(0, MOST_PLACES);
  const above = places.map((path) => join(root, path.slice(0, -first.name.length)));
  const plain = bases.map((base) => read(repository, children, undefined, base));
  const guessed = above.map((base) => read(repository, children, undefined, base));
  // A single top is often the project's own name.
  if (tops.length === 1 && !isPlaceholder(first.name))
    guessed.push(...bases.map((base) => read(repository, children, first, base)));
  const best = [...plain, ...guessed].reduce((a, b) => (b.present.length > a.present.length ? b : a));
  // A drawing that is mostly absent shows a template, a plan or another project.
  const isOfThisRepository = best.present.length >= Math.max(1, best.absent.length * (plain.includes(best) ? 1 : 2));
  return isOfThisRepository ? [...best.present, ...best.absent] : best.present;
}

/** The nodes of the trees that a file draws, each tree held against the folder that it fits best. */
export function drawnReferences(
  repository: Repository,
  file: SourceFile,
  basesOf: (block: Block) => string[],
): PathReference[] {
  return file.markdown.allBlocks.flatMap((block) => {
    const nodes = drawnTree(file.text, block);
    if (!nodes) return [];
    const references = readTree(repository, nodes, basesOf(block));
    if (references.every(({ exists }) => exists)) return references;
    const around = surroundingsOf(file, block);
    const isOfNoRealTree = isUnderImaginedLead(around) || speaksOfAnotherProject('', around);
    return isOfNoRealTree ? references.filter(({ exists }) => exists) : references;
  });
}
