import { cached, groupBy } from '../../text/collections';
import type { Child, FileSystem, NodeType } from '../file-system';
import { basename, childOf, dirname, extname, isInside } from '../paths';
import type { Stored } from './index-state';
import { readObjects, sizesOfObjects } from './objects';

const LARGEST_READ_AHEAD = 256 * 1024;
const MOST_SINGLE_READS = 4;
/** The target of a link whose blob is missing. No disk holds such a name. */
const NOWHERE = '\0';

/**
 * Files from git's objects, laid over another file system. A path that maps to `undefined` is taken away, and so is a
 * folder that this empties. Every other path is answered from below, so an empty layer changes nothing.
 */
export class StoredLayer implements FileSystem {
  /** The paths that were read although a partial clone lacks their content. They read as empty. */
  readonly unfetched = new Set<string>();
  /** By folder, the names that differ from below, or that lead to a difference. */
  private readonly touched = new Map<string, Set<string>>();
  private readonly storedFolders = new Set<string>();
  private readonly foldersBelow = new Map<string, boolean>();
  private readonly listings = new Map<string, Child[]>();
  private readonly contents = new Map<string, Buffer>();
  private readonly readsByExtension = new Map<string, number>();
  private readonly byExtension: Map<string, [string, Stored][]>;
  private sizes: Map<string, number> | undefined;

  constructor(
    private readonly root: string,
    private readonly below: FileSystem,
    private readonly differences: ReadonlyMap<string, Stored | undefined>,
  ) {
    const blobs: [string, Stored][] = [];
    for (const [path, stored] of differences) {
      if (stored?.type === 'submodule') this.storedFolders.add(path);
      else if (stored) blobs.push([path, stored]);
      for (let child = path; child !== root; child = dirname(child)) {
        cached(this.touched, dirname(child), () => new Set()).add(basename(child));
        if (stored) this.storedFolders.add(dirname(child));
      }
    }
    this.byExtension = groupBy(blobs, ([path]) => extname(path));
  }

  inspect(path: string): { type: NodeType; size: number } | undefined {
    if (!this.touched.get(dirname(path))?.has(basename(path)))
      return this.isFolderBelow(dirname(path)) ? this.below.inspect(path) : undefined;
    const type = this.typeOfTouched(path);
    const blob = this.blobAt(path);
    return type && { type, size: (blob && this.sizeOf(blob)) ?? 0 };
  }

  list(folder: string): Child[] {
    const names = this.touched.get(folder);
    const listBelow = () => (this.isFolderBelow(folder) ? this.below.list(folder) : []);
    if (!names) return listBelow();
    return [
      ...cached(this.listings, folder, () => [
        ...listBelow().filter(({ name }) => !names.has(name)),
        ...[...names].flatMap((name) => {
          const type = this.typeOfTouched(childOf(folder, name));
          return type ? { name, type } : [];
        }),
      ]),
    ];
  }

  readLink(path: string): string {
    const blob = this.blobAt(path);
    return blob ? (this.contentOf(path, blob)?.toString() ?? NOWHERE) : this.below.readLink(path);
  }

  read(path: string): Buffer {
    const blob = this.blobAt(path);
    return blob ? (this.contentOf(path, blob) ?? Buffer.alloc(0)) : this.below.read(path);
  }

  private blobAt(path: string): Stored | undefined {
    const stored = this.differences.get(path);
    return stored?.type === 'submodule' ? undefined : stored;
  }

  private typeOfTouched(path: string): NodeType | undefined {
    const type = this.differences.get(path)?.type;
    if (type === 'file' || type === 'link') return type;
    return this.storedFolders.has(path) || (this.touched.has(path) && this.list(path).length > 0)
      ? 'folder'
      : undefined;
  }

  /** Below must not be asked through what is a folder here but a link or a file there. */
  private isFolderBelow(folder: string): boolean {
    if (folder === this.root || !isInside(this.root, folder)) return true;
    if (!this.touched.has(folder) && !this.differences.has(folder)) return this.isFolderBelow(dirname(folder));
    return cached(
      this.foldersBelow,
      folder,
      () =>
        !this.differences.has(folder) &&
        this.isFolderBelow(dirname(folder)) &&
        this.below.inspect(folder)?.type === 'folder',
    );
  }

  private sizeOf({ object }: Stored): number | undefined {
    this.sizes ??= sizesOfObjects(
      this.root,
      [...this.byExtension.values()].flat().map(([, stored]) => stored.object),
    );
    return this.sizes.get(object);
  }

  private contentOf(path: string, blob: Stored): Buffer | undefined {
    if (this.sizeOf(blob) === undefined) this.unfetched.add(path);
    else if (!this.contents.has(blob.object)) {
      for (const [object, bytes] of readObjects(this.root, [blob.object, ...this.likelyNext(path)]))
        this.contents.set(object, bytes);
    }
    return this.contents.get(blob.object);
  }

  /** One git process per file would take seconds, so namesakes are read together, and soon all files of the type. */
  private likelyNext(path: string): string[] {
    const extension = extname(path);
    const reads = (this.readsByExtension.get(extension) ?? 0) + 1;
    this.readsByExtension.set(extension, reads);
    if (reads > MOST_SINGLE_READS + 1) return [];
    return (this.byExtension.get(extension) ?? [])
      .filter(([other]) => reads > MOST_SINGLE_READS || basename(other) === basename(path))
      .filter(([, stored]) => (this.sizeOf(stored) ?? Number.POSITIVE_INFINITY) <= LARGEST_READ_AHEAD)
      .map(([, { object }]) => object);
  }
}
