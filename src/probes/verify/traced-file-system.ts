import type { FileSystem, NodeType } from '../../workspace/file-system';

/** A file system that remembers what was found in it and what was read. Its paths have no link among their folders. */
export class TracedFileSystem implements FileSystem {
  readonly found = new Map<string, NodeType>();
  readonly contents = new Map<string, Buffer>();
  readonly links = new Map<string, string>();

  constructor(private readonly inner: FileSystem) {}

  inspect(path: string) {
    const node = this.inner.inspect(path);
    if (node) this.found.set(path, node.type);
    return node;
  }

  list(folder: string) {
    return this.inner.list(folder);
  }

  readLink(path: string): string {
    const target = this.inner.readLink(path);
    this.links.set(path, target);
    return target;
  }

  read(path: string): Buffer {
    const bytes = this.inner.read(path);
    this.contents.set(path, bytes);
    return bytes;
  }
}
