import { isExample } from '../../harnesses/walk';
import type { Block } from '../../markdown/document';
import { drawnTree, type TreeNode } from '../../markdown/drawn-tree';
import { groupBy } from '../../text/collections';
import { isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Repository } from '../repository';
import { allowsAbsence } from './absence';
import { surroundingsOf } from './documents';
import { isPlaceholder, isUnderImaginedLead } from './look-alikes';
import { speaksOfAnotherProject } from './other-projects';
import { hasFileEnding } from './paths';
import type { PlacedPath } from './resolve';

const MOST_PLACES = 12;

interface Placed {
  node: TreeNode;
  base: string;
  showsKinds?: boolean;
}

interface Reading {
  present: Placed[];
  absent: Placed[];
  /** Absent too, in a way that the drawing allows for. */
  spare: Placed[];
}

/** Holds the nodes against a folder. Below a missing folder nothing more is said. */
function read(
  repository: Repository,
  children: Map<TreeNode | undefined, TreeNode[]>,
  top: TreeNode | undefined,
  start: string,
): Reading {
  const { workspace } = repository;
  const reading: Reading = { present: [], absent: [], spare: [] };
  const visit = (parent: TreeNode | undefined, base: string) => {
    // Beside a blank, in an optional folder and among test data, a name only shows a kind of file.
    const showsKinds =
      (children.get(parent) ?? []).some(({ name }) => /^[[<{]/.test(name) && isPlaceholder(name)) ||
      allowsAbsence(parent?.comment ?? '') ||
      isExample(`${relative(workspace.root, base)}/`);
    const nodes = (children.get(parent) ?? []).filter(({ name }) => !/[\s,~+*<{]|\.{3}/.test(name));
    // A drawing may skip folders, as with Java's `src/main/java`; then none of the siblings is in place either.
    const skipsFolders = ({ name }: TreeNode) =>
      !nodes.slice(0, 50).some((sibling) => repository.has(join(base, sibling.name))) &&
      repository
        .endingWith(name)
        .slice(0, 200)
        .some((path) => isInside(base, join(workspace.root, path)));
    for (const node of nodes) {
      const target = join(base, node.name);
      if (repository.has(target)) {
        reading.present.push({ node, base });
        // What is drawn below a file is what it holds or calls.
        if (!workspace.isFile(target)) visit(node, target);
        continue;
      }
      const isClaimed =
        (node.isFolder || hasFileEnding(node.name)) &&
        !isPlaceholder(node.name) &&
        !allowsAbsence(node.comment) &&
        !repository.mayAppear(target) &&
        !skipsFolders(node);
      reading[isClaimed ? 'absent' : 'spare'].push({ node, base, showsKinds });
    }
  };
  visit(top, start);
  return reading;
}

/** The best fit of a drawing. One that is mostly absent shows a template, a plan or another project, and claims nothing. */
function readTree(repository: Repository, nodes: TreeNode[], bases: string[]): Reading {
  const { root } = repository.workspace;
  const children = groupBy(nodes, ({ parent }) => parent);
  const tops = children.get(undefined) ?? [];
  const first = tops[0] as TreeNode;
  const places = repository.endingWith(first.name).slice(0, MOST_PLACES);
  const above = places.map((path) => join(root, path.slice(0, -first.name.length)));
  const plain = bases.map((base) => read(repository, children, undefined, base));
  const guessed = above.map((base) => read(repository, children, undefined, base));
  // A single top is often the project's own name.
  if (tops.length === 1 && !isPlaceholder(first.name))
    guessed.push(...bases.map((base) => read(repository, children, first, base)));
  const best = [...plain, ...guessed].reduce((a, b) => (b.present.length > a.present.length ? b : a));
  const isOfThisRepository = best.present.length >= Math.max(1, best.absent.length * (plain.includes(best) ? 1 : 2));
  return isOfThisRepository ? best : withoutClaims(best);
}

function withoutClaims({ present, absent, spare }: Reading): Reading {
  return { present, absent: [], spare: [...absent, ...spare] };
}

/** The nodes of the trees that a file draws, each tree held against the folder that it fits best. */
export function drawnPaths(
  repository: Repository,
  file: SourceFile,
  basesOf: (block: Block) => string[],
): PlacedPath[] {
  return file.markdown.allBlocks.flatMap((block) => {
    const nodes = drawnTree(file.text, block);
    if (!nodes) return [];
    const reading = readTree(repository, nodes, basesOf(block));
    const around = surroundingsOf(file, block);
    const isOfNoRealTree =
      reading.absent.length > 0 && (isUnderImaginedLead(around) || speaksOfAnotherProject('', around));
    const { present, absent, spare } = isOfNoRealTree ? withoutClaims(reading) : reading;
    const place = (group: Placed[], standing: PlacedPath['standing']) =>
      group.map(({ node: { range, name, isFolder }, base, showsKinds }): PlacedPath => {
        const hasNeighbours = group === absent && !showsKinds;
        return { ...range, path: name, form: 'tree', isFolder, block, base, bases: [base], standing, hasNeighbours };
      });
    return [...place(present, 'present'), ...place(absent, 'missing'), ...place(spare, 'missing')];
  });
}
