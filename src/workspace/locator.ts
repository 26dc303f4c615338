import { describeError } from '../errors';
import { cached } from '../text/collections';
import type { FileSystem } from './file-system';
import { childOf, dirname, isInside, splitPath } from './paths';

/** Where a path leads once its links are followed. */
export type Location =
  | { type: 'file' | 'folder' | 'special'; real: string; size: number }
  | { type: 'missing' | 'dangling' | 'loop' }
  /** Beyond the boundary, and so not looked at. */
  | { type: 'outside' }
  | { type: 'unreadable'; cause: string };

const MOST_LINKS = 40;
const LONGEST_PATH = 4095;

/** Follows links name by name, so that it can stop at a boundary and work on any file system. */
export class Locator {
  private readonly known = new Map<string, Location>();

  constructor(
    private readonly fileSystem: FileSystem,
    private readonly boundary?: string,
  ) {}

  /** Every path that has been asked for. */
  get asked(): string[] {
    return [...this.known.keys()];
  }

  locate(path: string): Location {
    if (path.length > LONGEST_PATH) return { type: 'missing' };
    return cached(this.known, path, () => {
      const parent = dirname(path);
      if (parent === path) return { type: 'folder', real: path, size: 0 };
      const folder = this.locate(parent);
      if (folder.type === 'folder') return this.step(folder.real, path.slice(path.lastIndexOf('/') + 1), { links: 0 });
      return folder.type === 'outside' || folder.type === 'unreadable' ? folder : { type: 'missing' };
    });
  }

  /** Takes a listing's word for it that a child of a real folder is a folder, which saves asking the disk. */
  noteFolder(real: string): void {
    this.known.set(real, { type: 'folder', real, size: 0 });
  }

  private step(folder: string, name: string, followed: { links: number }): Location {
    if (name === '.' || name === '..')
      return { type: 'folder', real: name === '.' ? folder : dirname(folder), size: 0 };
    const path = childOf(folder, name);
    if (this.boundary !== undefined && !isInside(this.boundary, path)) {
      return isInside(path, this.boundary) ? { type: 'folder', real: path, size: 0 } : { type: 'outside' };
    }
    try {
      const node = this.fileSystem.inspect(path);
      if (!node) return { type: 'missing' };
      if (node.type !== 'link') return { type: node.type, real: path, size: node.size };
      if (++followed.links > MOST_LINKS) return { type: 'loop' };
      return this.follow(folder, this.fileSystem.readLink(path), followed);
    } catch (error) {
      return { type: 'unreadable', cause: describeError(error) };
    }
  }

  private follow(folder: string, target: string, followed: { links: number }): Location {
    const { root, names } = splitPath(target);
    let location: Location = { type: 'folder', real: root || folder, size: 0 };
    for (const name of names) {
      if (location.type !== 'folder')
        return 'real' in location || location.type === 'missing' ? { type: 'dangling' } : location;
      location = this.step(location.real, name, followed);
    }
    return location.type === 'missing' ? { type: 'dangling' } : location;
  }
}
