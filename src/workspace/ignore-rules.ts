import { cached } from '../text/collections';
import { decodeText } from './decode';
import type { Child } from './file-system';
import { type IgnorePattern, ignorePattern, parentPrefix } from './ignore-pattern';
import { join } from './paths';
import type { SourceFile } from './source-file';

export interface Reader {
  root: string;
  list(folder: string, required: boolean): Child[];
  read(path: string): SourceFile | undefined;
}

/** One folder's ignore files. */
class Layer {
  /** Last first. */
  private readonly patterns: IgnorePattern[];
  private readonly names: Set<string | undefined>;
  private readonly wildcards: IgnorePattern[];

  constructor(
    private readonly prefix: string,
    text: string,
  ) {
    const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
    this.patterns = lines.reverse().map(ignorePattern);
    this.names = new Set(this.patterns.map(({ name }) => name));
    this.wildcards = this.patterns.filter(({ name }) => name === undefined);
  }

  /** True if the last pattern that matches the path itself ignores it, false if that takes it back. */
  verdict(path: string, name: string): boolean | undefined {
    const inner = path.slice(this.prefix.length);
    const candidates = this.names.has(name) ? this.patterns : this.wildcards;
    return candidates.find((pattern) => (pattern.name ?? name) === name && pattern.matches(inner, name))?.ignores;
  }
}

/** Ignore files in git's format, in any folder of a repository. Paths are relative; a folder ends with `/`. */
export class IgnoreRules {
  private readonly layers = new Map<string, Layer[]>();

  constructor(
    private readonly reader: Reader,
    private readonly fileNames: readonly string[],
  ) {}

  /** Whether the path, or a folder above it, is ignored. */
  covers(path: string): boolean {
    return path !== '' && path !== '/' && (this.covers(parentPrefix(path)) || this.coversItself(path));
  }

  /** For a walk, which has asked about the folders above already, and may have the listing that the path is from. */
  coversItself(path: string, siblings?: Child[]): boolean {
    const folder = parentPrefix(path);
    const name = path.slice(folder.length, path.endsWith('/') ? -1 : undefined);
    for (const layer of this.layers.get(folder) ?? this.layersAt(folder, siblings)) {
      const verdict = layer.verdict(path, name);
      if (verdict !== undefined) return verdict;
    }
    return false;
  }

  /** The ignore files that apply in a folder, nearest first. */
  private layersAt(prefix: string, children?: Child[]): Layer[] {
    return cached(this.layers, prefix, () => {
      const outer = prefix === '' || prefix === '/' ? [] : this.layersAt(parentPrefix(prefix));
      const folder = prefix ? `${this.reader.root}/${prefix.slice(0, -1)}` : this.reader.root;
      const texts: string[] = [];
      for (const { name, type } of children ?? this.reader.list(folder, false)) {
        const file =
          type === 'file' && this.fileNames.includes(name) ? this.reader.read(join(folder, name)) : undefined;
        if (file) texts.push(decodeText(file.bytes));
      }
      return texts.length > 0 ? [new Layer(prefix, texts.join('\n')), ...outer] : outer;
    });
  }
}
