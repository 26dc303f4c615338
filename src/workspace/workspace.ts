import { describeError } from '../errors';
import { cached } from '../text/collections';
import { compareText } from '../text/words';
import { type Child, disk, type FileSystem } from './file-system';
import { type Location, Locator } from './locator';
import { Memos } from './memos';
import { basename, childOf, dirname, foldersUp, isInside, join, relative, resolveFrom } from './paths';
import { SourceFile } from './source-file';
import { FileTree } from './tree';

export type Environment = Readonly<Record<string, string | undefined>>;

/** The commits that a workspace's history is read from. */
export interface Revisions {
  /** The commit whose files the workspace shows; without it, they are the checkout's. */
  at?: string;
  /** The commit that the files are compared with. It need not be an ancestor of theirs. */
  base?: string;
}

export interface WorkspaceOptions {
  /** The repository: an absolute path without links. */
  root: string;
  /** Without `user`, nothing outside the repository is read. */
  user?: { home: string; env: Environment };
  fileSystem?: FileSystem;
  /** The folder that `tree` is limited to, for a run that concerns nothing else. */
  treeFolder?: string;
  revisions?: Revisions;
}

/** Something that could not be measured. */
export interface Gap {
  path: string;
  reason: string;
  /** True when it is input that should have been readable, which makes the run exit with 2. */
  failed: boolean;
}

/** What a workspace shares with all that are derived from it. */
interface Family {
  /** By real path, the file as it was last read. */
  latestFiles: Map<string, SourceFile>;
  memos: Memos<undefined>;
  inputs: Set<string>;
  isReadingInputs: boolean;
}

export const LARGEST_FILE = 8 * 1024 * 1024;
const STAND_IN_ROOT = '/home/user/project';
const STAND_IN_HOME = '/home/user';

/** A repository and the user's files around it. Nothing here throws: what cannot be read becomes a gap. */
export class Workspace {
  readonly root: string;
  readonly home: string | undefined;
  /** The agents' environment variables; empty when the user's files are left out. */
  readonly env: Environment;
  readonly fileSystem: FileSystem;
  readonly revisions: Revisions;
  /** Keeps what depends on more than one file, for as long as this workspace lives. */
  readonly memo = new Memos<Workspace>(this).of;
  private readonly locator: Locator;
  private readonly files = new Map<string, SourceFile | undefined>();
  private readonly listings = new Map<string, Child[]>();
  private readonly parts: Workspace[] = [];
  private diskMemos = new Memos(undefined);
  private knownGaps = new Map<string, Gap>();
  private fileTree: FileTree | undefined;
  private walked: { tree: FileTree; gaps: Gap[] } | undefined;

  constructor(
    private readonly options: WorkspaceOptions,
    private readonly family: Family = {
      latestFiles: new Map(),
      memos: new Memos(undefined),
      inputs: new Set(),
      isReadingInputs: false,
    },
  ) {
    this.root = options.root;
    this.env = options.user?.env ?? {};
    this.fileSystem = options.fileSystem ?? disk;
    this.revisions = options.revisions ?? {};
    this.locator = new Locator(this.fileSystem, options.user ? undefined : options.root);
    this.home = options.user && (this.realPath(options.user.home) ?? options.user.home);
  }

  /**
   * The same repository, read anew through a file system. A file whose bytes are unchanged keeps its parsing and counts.
   * `sameNames` promises that no file has come or gone and no ignore file has changed, so the tree is kept too.
   * `sameDisk` promises that only an overlay differs, so what git said of the disk is kept.
   */
  on(fileSystem: FileSystem, { sameNames = false, sameDisk = false, revisions = this.revisions } = {}): Workspace {
    const derived = new Workspace({ ...this.options, fileSystem, revisions }, this.family);
    if (sameNames) derived.walked = this.walked;
    if (sameDisk) derived.diskMemos = this.diskMemos;
    return derived;
  }

  /** The same files with nothing around them, as a new user would find them. Gaps and consulted paths count for both. */
  withoutUser(): Workspace {
    const alone = new Workspace({ ...this.options, user: undefined }, this.family);
    alone.fileTree = this.tree;
    alone.knownGaps = this.knownGaps;
    this.parts.push(alone);
    return alone;
  }

  /** Keeps what no change of the files affects, such as the history of a commit, for derived workspaces too. */
  lastingMemo<Result>(compute: () => Result): Result {
    return this.family.memos.of(compute);
  }

  /** Keeps what a program said of the files on the disk, which no overlay changes. */
  diskMemo<Result>(compute: () => Result): Result {
    return this.diskMemos.of(compute);
  }

  /** Runs `read`, and counts the files that it reads as instructions, settings or config. */
  asInputs<Result>(read: () => Result): Result {
    const { family } = this;
    const wasReading = family.isReadingInputs;
    family.isReadingInputs = true;
    try {
      return read();
    } finally {
      family.isReadingInputs = wasReading;
    }
  }

  /** The real paths of those files, with the ones that derived workspaces have read. */
  get inputs(): ReadonlySet<string> {
    return this.family.inputs;
  }

  get tree(): FileTree {
    if (this.fileTree) return this.fileTree;
    this.walked ??= this.walk();
    for (const gap of this.walked.gaps) if (!this.knownGaps.has(gap.path)) this.knownGaps.set(gap.path, gap);
    this.fileTree = this.walked.tree;
    return this.fileTree;
  }

  /** The paths that the answers so far depend on, missing ones included. */
  get consulted(): string[] {
    const own = this.locator.asked.filter((path) => this.locate(path).type !== 'outside');
    return [...own, ...this.parts.flatMap((part) => part.consulted)];
  }

  get gaps(): Gap[] {
    for (const file of this.files.values()) {
      const limit = file?.limitPassed;
      if (file && limit) this.noteGap(file.real, limit, true);
    }
    return [...this.knownGaps.values()].sort((a, b) => compareText(a.path, b.path));
  }

  noteGap(path: string, reason: string, failed: boolean): void {
    const shown = this.display(path);
    if (!this.knownGaps.get(shown)?.failed) this.knownGaps.set(shown, { path: shown, reason, failed });
  }

  locate(path: string): Location {
    return this.locator.locate(path);
  }

  realPath(path: string): string | undefined {
    const location = this.locate(path);
    return 'real' in location ? location.real : undefined;
  }

  exists(path: string): boolean {
    return this.realPath(path) !== undefined;
  }

  isFile(path: string): boolean {
    return this.locate(path).type === 'file';
  }

  isFolder(path: string): boolean {
    return this.locate(path).type === 'folder';
  }

  /** For a missing path, the one that looks the same and exists: `é` is one character or two, and Linux tells them apart. */
  respelled(path: string): string | undefined {
    if (path.normalize('NFC') === path.normalize('NFD') || this.locate(path).type !== 'missing') return undefined;
    const above = dirname(path);
    const folder = this.exists(above) ? above : this.respelled(above);
    if (folder === undefined) return undefined;
    const wanted = basename(path).normalize();
    const twin = this.list(folder, false).find(({ name }) => name.normalize() === wanted);
    return twin && childOf(folder, twin.name);
  }

  /** Whether the last name of the path is itself a link. */
  isLink(path: string): boolean {
    const folder = this.realPath(dirname(path));
    const location = this.locate(path);
    if (folder === undefined || location.type === 'missing' || location.type === 'unreadable') return false;
    return this.realPath(path) !== childOf(folder, basename(path));
  }

  /** The nearest of `folder` and its ancestors that holds one of `markers`. */
  nearestWith(folder: string, markers: readonly string[]): string | undefined {
    return foldersUp(folder).find((candidate) => markers.some((marker) => this.exists(join(candidate, marker))));
  }

  /** A folder's children by name, links not followed; empty for what is not a folder. */
  list(folder: string, required = true): Child[] {
    const location = this.locate(folder);
    if (location.type !== 'folder') {
      this.noteUnreachable(folder, location, required);
      return [];
    }
    // The way down to the repository is known without being read.
    if (this.home === undefined && !isInside(this.root, location.real)) return [];
    return cached(this.listings, location.real, () => {
      try {
        const children = this.fileSystem.list(location.real).sort((a, b) => compareText(a.name, b.name));
        for (const { name, type } of children)
          if (type === 'folder') this.locator.noteFolder(childOf(location.real, name));
        return children;
      } catch (error) {
        this.noteGap(folder, describeError(error), required);
        return [];
      }
    });
  }

  /** The file at a path; undefined when there is none, or when it is a gap. */
  read(path: string): SourceFile | undefined {
    const location = this.locate(path);
    if (location.type === 'special') this.noteGap(path, 'it is a pipe, socket or device, not a file', true);
    this.noteUnreachable(path, location, true);
    if (location.type !== 'file') return undefined;
    if (this.family.isReadingInputs) this.family.inputs.add(location.real);
    return cached(this.files, location.real, () => {
      try {
        if (location.size > LARGEST_FILE) throw new Error('it is larger than the limit of 8 MiB');
        return this.sourceFileOf(location.real, this.fileSystem.read(location.real));
      } catch (error) {
        this.noteGap(path, describeError(error), true);
        return undefined;
      }
    });
  }

  /** A path from a setting or an import: absolute, from `~/`, or relative to `folder`. */
  resolve(folder: string, path: string): string | undefined {
    if (path !== '~' && !path.startsWith('~/')) return resolveFrom(folder, path);
    return this.home && join(this.home, path.slice(1));
  }

  /** A path below HOME; undefined when the user's files are left out. */
  inHome(path: string): string | undefined {
    return this.home && join(this.home, path);
  }

  /** A path as reports show it: relative to the repository, or from `~/`. */
  display(path: string): string {
    if (!isInside(this.root, path) && this.home && isInside(this.home, path)) {
      return join('~', relative(this.home, path));
    }
    return relative(this.root, path) || '.';
  }

  /** The absolute path that counts use, the same wherever the repository is checked out. */
  standIn(path: string): string {
    const shown = this.display(path);
    return isInside('~', shown) ? join(STAND_IN_HOME, shown.slice(1)) : resolveFrom(STAND_IN_ROOT, shown);
  }

  private walk(): { tree: FileTree; gaps: Gap[] } {
    const earlier = this.knownGaps.size;
    const tree = new FileTree(this, relative(this.root, this.options.treeFolder ?? this.root));
    return { tree, gaps: [...this.knownGaps.values()].slice(earlier) };
  }

  private sourceFileOf(real: string, bytes: Buffer): SourceFile {
    const latest = this.family.latestFiles.get(real);
    // A limit is reported only by an audit that runs into it, so such a file starts afresh.
    if (latest?.bytes.equals(bytes) && !latest.limitPassed) return latest;
    const file = new SourceFile(real, this.display(real), bytes);
    this.family.latestFiles.set(real, file);
    return file;
  }

  private noteUnreachable(path: string, location: Location, required: boolean): void {
    if (location.type !== 'unreadable' && location.type !== 'outside') return;
    // Name the outermost folder at fault, not each file that was looked for in it.
    const culprit = foldersUp(path).findLast((folder) => this.locate(folder).type === location.type) ?? path;
    if (location.type === 'unreadable') {
      this.noteGap(dirname(culprit), location.cause, required);
    } else if (isInside(this.root, culprit)) {
      this.noteGap(culprit, 'it links out of the repository, which --no-global does not follow', false);
    }
  }
}
