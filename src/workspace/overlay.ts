import { cached } from '../text/collections';
import { compareText } from '../text/words';
import type { Child, FileSystem, NodeType } from './file-system';
import { basename, dirname } from './paths';

/** How one file differs from the file system below. Paths are absolute; a new file has no `from`. */
export interface FileDifference {
  from: string | undefined;
  to: string;
  before: Buffer;
  after: Buffer;
  /** True when the file goes, and `after` is empty. */
  isRemoved?: boolean;
}

/** Files written, renamed and removed in memory, laid over another file system. As there, no path may lead through a link. */
export class Overlay implements FileSystem {
  private written = new Map<string, FileDifference>();
  /** By folder, the names that were added or, with no type, taken away. */
  private names = new Map<string, Map<string, NodeType | undefined>>();
  private listingsBelow = new Map<string, Child[]>();

  constructor(private readonly below: FileSystem) {}

  /** A copy that can be changed without changing this one. */
  fork(): Overlay {
    const copy = new Overlay(this.below);
    copy.written = new Map(this.written);
    copy.names = new Map([...this.names].map(([folder, names]) => [folder, new Map(names)]));
    copy.listingsBelow = this.listingsBelow;
    return copy;
  }

  get differences(): FileDifference[] {
    return [...this.written.values()]
      .filter(({ from, to, before, after, isRemoved }) => isRemoved || from !== to || !before.equals(after))
      .sort((a, b) => compareText(a.from ?? a.to, b.from ?? b.to));
  }

  /** Whether the tree is as it is below: no file has come, gone or moved, and no ignore file has changed. */
  get keepsNames(): boolean {
    return [...this.written.values()].every(
      ({ from, to, isRemoved }) => from === to && !isRemoved && !to.endsWith('ignore'),
    );
  }

  differenceAt(path: string): FileDifference | undefined {
    return this.written.get(path);
  }

  inspect(path: string): { type: NodeType; size: number } | undefined {
    const names = this.names.get(dirname(path));
    if (!names?.has(basename(path))) return this.below.inspect(path);
    const type = names.get(basename(path));
    return type && { type, size: this.written.get(path)?.after.length ?? 0 };
  }

  list(folder: string): Child[] {
    const names = this.names.get(folder);
    const isNew = names !== undefined && this.below.inspect(folder)?.type !== 'folder';
    const children = isNew ? [] : cached(this.listingsBelow, folder, () => this.below.list(folder));
    if (!names) return children;
    const added = [...names].flatMap(([name, type]) => (type ? [{ name, type }] : []));
    return [...children.filter(({ name }) => !names.has(name)), ...added];
  }

  readLink(path: string): string {
    return this.below.readLink(path);
  }

  read(path: string): Buffer {
    return this.written.get(path)?.after ?? this.below.read(path);
  }

  write(path: string, bytes: Buffer): void {
    this.put({ ...this.stateOf(path), after: bytes, isRemoved: false });
  }

  rename(from: string, to: string): void {
    this.put({ ...this.stateOf(from), to });
    this.written.delete(from);
    this.unname(from);
  }

  /** Removes a file of the file system below. */
  remove(path: string): void {
    this.written.set(path, { ...this.stateOf(path), after: Buffer.alloc(0), isRemoved: true });
    this.unname(path);
  }

  /** Folders that this empties go too, as they do with `git apply` and `patch`. */
  private unname(path: string): void {
    this.name(path, undefined);
    for (let folder = dirname(path); this.list(folder).length === 0; folder = dirname(folder)) {
      this.name(folder, undefined);
    }
  }

  private stateOf(path: string): FileDifference {
    const known = this.written.get(path);
    if (known) return known;
    const exists = this.inspect(path) !== undefined;
    const bytes = exists ? this.below.read(path) : Buffer.alloc(0);
    return { from: exists ? path : undefined, to: path, before: bytes, after: bytes };
  }

  private put(difference: FileDifference): void {
    this.written.set(difference.to, difference);
    this.name(difference.to, 'file');
    for (let folder = dirname(difference.to); !this.inspect(folder); folder = dirname(folder)) {
      this.name(folder, 'folder');
    }
  }

  private name(path: string, type: NodeType | undefined): void {
    cached(this.names, dirname(path), () => new Map()).set(basename(path), type);
  }
}
