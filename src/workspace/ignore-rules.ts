import ignore, { type Ignore } from 'ignore';
import { cached } from '../text/collections';
import { decodeText } from './decode';
import type { Child } from './file-system';
import { join } from './paths';
import type { SourceFile } from './source-file';

export interface Reader {
  root: string;
  list(folder: string, required: boolean): Child[];
  read(path: string): SourceFile | undefined;
}

export function gitignoreMatcher(patterns: string | readonly string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
}

/** A run of plain characters that every path which the pattern matches must hold; empty if there is none. */
function requiredText(pattern: string): string {
  const [open, close] = [pattern.indexOf('['), pattern.lastIndexOf(']')];
  const outsideClasses =
    open === -1 ? pattern : `${pattern.slice(0, open)}*${close > open ? pattern.slice(close + 1) : ''}`;
  const runs: string[] = outsideClasses.match(/[^\s/*?!\\]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length >= longest.length ? run : longest), '');
}

/** One folder's ignore files. Most paths are settled by a search for plain text, without compiling a pattern. */
class Layer {
  private readonly required: string[];
  private compiled: Ignore | undefined;

  constructor(
    readonly prefix: string,
    private readonly text: string,
  ) {
    const patterns = text.split('\n').filter((line) => line.trim() !== '' && !line.startsWith('#'));
    this.required = [...new Set(patterns.map(requiredText))];
  }

  get rules(): Ignore {
    this.compiled ??= gitignoreMatcher(this.text);
    return this.compiled;
  }

  test(path: string): { ignored: boolean; unignored: boolean } {
    const inner = path.slice(this.prefix.length);
    return this.required.some((text) => inner.includes(text))
      ? this.rules.test(inner)
      : { ignored: false, unignored: false };
  }
}

function parentPrefix(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
}

/** An outer file would go on ignoring all that lies in a folder which a nearer file has taken back. */
function reinclude(folder: string, outer: Layer[]): void {
  for (const { prefix, rules } of outer) {
    const inner = folder.slice(prefix.length);
    if (rules.ignores(inner)) rules.add(`!/${inner.replace(/[\\*?[]/g, '\\$&')}`);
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

  /** For a walk, which has asked about the folders above already. */
  coversItself(path: string): boolean {
    const layers = this.layersAt(parentPrefix(path));
    for (const [index, layer] of layers.entries()) {
      const { ignored, unignored } = layer.test(path);
      if (unignored && path.endsWith('/')) reinclude(path, layers.slice(index + 1));
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The ignore files that apply in a folder, nearest first. */
  private layersAt(prefix: string): Layer[] {
    return cached(this.layers, prefix, () => {
      const outer = prefix === '' || prefix === '/' ? [] : this.layersAt(parentPrefix(prefix));
      const folder = prefix ? `${this.reader.root}/${prefix.slice(0, -1)}` : this.reader.root;
      const texts = this.reader
        .list(folder, false)
        .filter(({ name, type }) => type === 'file' && this.fileNames.includes(name))
        .flatMap(({ name }) => this.reader.read(join(folder, name)) ?? [])
        .map(({ bytes }) => decodeText(bytes));
      return texts.length > 0 ? [new Layer(prefix, texts.join('\n')), ...outer] : outer;
    });
  }
}
