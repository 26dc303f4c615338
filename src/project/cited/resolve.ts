import type { Block } from '../../markdown/document';
import { cached, groupBy } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { basename, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { Repository } from '../repository';
import { homeFolders, listAround, surroundingsOf } from './documents';
import { drawnPaths } from './drawn-paths';
import { type CitedPath, citedPaths, isDataFile, pathWords } from './paths';
import { isInSample } from './samples';

/** A cited path, held against the tree. Folders are absolute. */
export interface PlacedPath extends CitedPath {
  /** The folders that it may start from, the likeliest first. */
  bases: string[];
  /** The folder below which it is, or else should be. */
  base: string;
  /**
   * - `present`: below one of its bases.
   * - `namesake`: only below some other folder, which the prose may have in mind.
   * - `stranger`: only in another package, which the prose does not name.
   */
  standing: 'present' | 'namesake' | 'stranger' | 'missing';
  /** True when it is an entry of a list, table or tree in which most others exist. */
  hasNeighbours: boolean;
  /** True when an item of a list or a row of a table is about it. */
  isEntry?: boolean;
}

/** How many folders, cited earlier in a section, a later path may be relative to. */
const RECENT_FOLDERS = 4;
const MOST_PATHS = 2000;
const PACKAGE_MARKS = [
  'package.json',
  'pyproject.toml',
  'Cargo.toml',
  'go.mod',
  'pom.xml',
  'build.gradle',
  'build.gradle.kts',
];
/** What may stand before the path that an entry is about: markup, and a short label or the cells to its left. */
const ENTRY_OPENING = /^(?:[\s\d.|*`[+>-]*|[^`\n]{0,80}(?:[:|—–→]| -|\]\()[\s*`[]*|[\s\d.|*+>-]*\[[^\]\n]{0,120}\]\()$/;

class Placer {
  private readonly repository: Repository;
  private readonly homes: string[];
  private readonly foldersOfBlock = new Map<Block, string[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly file: SourceFile,
  ) {
    this.repository = Repository.of(workspace);
    this.homes = homeFolders(workspace, file);
  }

  placeAll(): PlacedPath[] {
    const { file } = this;
    const all = [...citedPaths(file), ...pathWords(file)].filter((cited) => !isInSample(file, cited));
    const placed = all
      .slice(0, MOST_PATHS)
      .map((cited) => this.place(cited))
      .map((own) => (isFound(own) ? own : this.settle(own)));
    const entries = placed.filter((own) => this.opensEntry(own));
    for (const list of groupBy(entries, ({ block }) => listAround(block)).values()) {
      const sound = list.filter(({ standing }) => standing === 'present' || standing === 'namesake').length;
      const isSound = sound * 2 >= list.length && list.some(({ standing }) => standing === 'present' || sound > 2);
      // One bare name that something bears is chance.
      for (const entry of list)
        Object.assign(entry, {
          hasNeighbours: isSound && (sound > 1 || entry.isFolder || entry.form === 'link' || entry.path.includes('/')),
          isEntry: true,
        });
    }
    const drawn = drawnPaths(this.repository, file, (block) => this.basesOf(block));
    return [...placed, ...drawn].sort((a, b) => a.start - b.start);
  }

  /** The block itself, and the bullets and headings above it. */
  private settingOf(block: Block): Block[] {
    const { leads, headings } = surroundingsOf(this.file, block);
    return [block, ...leads, ...headings];
  }

  private basesOf(block: Block): string[] {
    return [...new Set([...this.settingOf(block).flatMap((own) => this.foldersOfBlock.get(own) ?? []), ...this.homes])];
  }

  private place(cited: CitedPath): PlacedPath {
    const { repository, workspace } = this;
    const { path, block, form } = cited;
    const named = this.basesOf(block);
    const bases = form === 'link' ? this.homes.slice(0, 1) : named;
    const placed = (base: string, standing: PlacedPath['standing']): PlacedPath => {
      const target = join(base, path);
      if (form !== 'word' && standing !== 'missing' && workspace.isFolder(target)) {
        const folders = cached(this.foldersOfBlock, block, () => []);
        if (folders.unshift(target) > RECENT_FOLDERS) folders.pop();
      }
      return { ...cited, bases, base, standing, hasNeighbours: false };
    };
    const exact = [...this.homes, ...named].find((folder) => repository.has(join(folder, path)));
    if (exact !== undefined) return placed(exact, 'present');

    const anchor = this.anchorOf(path, bases);
    const others = (form === 'link' ? [] : repository.endingWith(path).slice(0, 50)).map((match) =>
      join(workspace.root, match.slice(0, -path.length)),
    );
    const meant = others.find((other) => anchor === undefined || !this.isUnnamedPackage(other, block));
    if (meant !== undefined) return placed(meant, 'namesake');
    return placed(bases[0] as string, others.length > 0 ? 'stranger' : 'missing');
  }

  /** Says where a missing path should be, once the folders that its whole block names are known. */
  private settle(placed: PlacedPath): PlacedPath {
    if (placed.form === 'link') return { ...placed, bases: this.homes };
    const { root } = this.workspace;
    const bases = this.basesOf(placed.block);
    const usual = bases.find((base) => !/\/\.[^/]/.test(`/${relative(root, base)}`)) ?? root;
    return {
      ...placed,
      base: this.anchorOf(placed.path, bases) ?? usual,
      bases: [...new Set([...bases, ...placed.bases])],
    };
  }

  /** The base that has the first folder of a path. */
  private anchorOf(path: string, bases: string[]): string | undefined {
    const [first = '', second] = path.split('/');
    return second === undefined ? undefined : bases.find((base) => this.workspace.isFolder(join(base, first)));
  }

  private isUnnamedPackage(folder: string, block: Block): boolean {
    const name = basename(folder).toLowerCase();
    return (
      PACKAGE_MARKS.some((mark) => this.workspace.isFile(join(folder, mark))) &&
      !this.settingOf(block).some(({ content }) => content.slice(0, 2000).toLowerCase().includes(name))
    );
  }

  private opensEntry({ block, start, form, path }: CitedPath): boolean {
    if (form === 'word' || !listAround(block) || start - block.start > 160) return false;
    const opening = this.file.text.slice(block.start, start);
    // After a label, the bare name of a settings file is as often that of the labelled program, wherever it keeps it.
    const mayBeOfLabel = form !== 'link' && !path.includes('/') && isDataFile(path) && /\p{L}/u.test(opening);
    return ENTRY_OPENING.test(opening) && (!mayBeOfLabel || this.repository.endingWith(path).length > 0);
  }
}

const placedByFile = () => new WeakMap<SourceFile, PlacedPath[]>();

/** All that may be a path in a file of the repository, in order. */
export function placedPaths(workspace: Workspace, file: SourceFile): PlacedPath[] {
  if (!file.isLegible || !isInside(workspace.root, file.real)) return [];
  if (citedPaths(file).length > MOST_PATHS)
    workspace.noteGap(file.real, `only the first ${formatNumber(MOST_PATHS)} paths that it cites were checked`, false);
  return cached(workspace.tree.memo(placedByFile), file, () => new Placer(workspace, file).placeAll());
}

export function isFound({ standing }: PlacedPath): boolean {
  return standing === 'present' || standing === 'namesake';
}

/** The existing paths that a file of the repository cites, in order and relative to the repository. */
export function pathReferences(workspace: Workspace, file: SourceFile): (Range & { path: string })[] {
  return placedPaths(workspace, file)
    .filter((placed) => isFound(placed) && placed.form !== 'word')
    .map(({ start, end, base, path }) => ({ start, end, path: relative(workspace.root, join(base, path)) }));
}
