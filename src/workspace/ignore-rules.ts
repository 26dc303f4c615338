import type { Ignore } from 'ignore';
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

export function gitignoreMatcher(patterns: string | readonly string[], ignorecase = false): Ignore {
  const ignore = require('ignore') as typeof import('ignore');
  return ignore({ ignorecase, allowRelativePaths: true }).add(patterns);
}

/** A run of plain characters that every path which the pattern matches must hold; empty if there is none. */
function requiredText(pattern: string): string {
  const [open, close] = [pattern.indexOf('['), pattern.lastIndexOf(']')];
  const outsideClasses =
    open === -1 ? pattern : `${pattern.slice(0, open)}*${close > open ? pattern.slice(close + 1) : ''}`;
  const runs: string[] = outsideClasses.match(/[^\s/*?!\\]+/g) ?? [];
  return runs.reduce((longest, run) => (run.length >= longest.length ? run : longest), '');
}

const PLAIN_PATTERN = /^[\w./@-]+$/;

const NAME_WITH_A_STAR = /^([\w.-]*)\*([\w.-]*\/?)$/;

/** Whether `HEAD*TAIL` matches the last name of the path. */
function matchesName(head: string, tail: string, path: string): boolean {
  const name = path.slice(parentPrefix(path).length);
  const subject = tail.endsWith('/') ? name : name.replace(/\/$/, '');
  return subject.length >= head.length + tail.length && subject.startsWith(head) && subject.endsWith(tail);
}

/** Whether a pattern without wildcards matches the path itself. */
function matchesPlainly(pattern: string, path: string): boolean {
  const bare = pattern.replace(/\/$/, '');
  const subject = bare === pattern ? path.replace(/\/$/, '') : path;
  return bare.includes('/') ? subject === pattern.replace(/^\//, '') : `/${subject}`.endsWith(`/${pattern}`);
}

/** One folder's ignore files. Compiling every pattern is slow, so only those whose plain text a path holds are tried. */
class Layer {
  private readonly patterns: { text: string; required: string; matcher?: Ignore }[];

  constructor(
    private readonly prefix: string,
    text: string,
  ) {
    const lines = text.split(/\r?\n/).filter((line) => line.trim() !== '' && !line.startsWith('#'));
    this.patterns = lines.reverse().map((line) => ({ text: line, required: requiredText(line) }));
  }

  /** True if the last pattern that matches the path itself ignores it, false if that takes it back. */
  verdict(path: string): boolean | undefined {
    const inner = path.slice(this.prefix.length);
    for (const pattern of this.patterns) {
      if (!inner.includes(pattern.required)) continue;
      const ignores = !pattern.text.startsWith('!');
      const glob = ignores ? pattern.text : pattern.text.slice(1).replace(/^[!#]/, '\\$&');
      if (PLAIN_PATTERN.test(glob)) {
        if (matchesPlainly(glob, inner)) return ignores;
        continue;
      }
      const [, head, tail] = NAME_WITH_A_STAR.exec(glob) ?? [];
      if (head !== undefined && tail !== undefined) {
        if (matchesName(head, tail, inner)) return ignores;
        continue;
      }
      // The library also answers yes for all below a match, so the folders above are taken back first.
      pattern.matcher ??= gitignoreMatcher(glob);
      const parent = parentPrefix(inner);
      const matcher =
        parent !== '' && pattern.matcher.ignores(parent) ? withFoldersTakenBack(glob, parent) : pattern.matcher;
      if (matcher.ignores(inner)) return ignores;
    }
    return undefined;
  }
}

function withFoldersTakenBack(glob: string, folder: string): Ignore {
  const patterns = [glob];
  for (let current = folder; current !== ''; current = parentPrefix(current)) {
    patterns.push(`!/${current.replace(/[\\*?[]/g, '\\$&')}`);
  }
  return gitignoreMatcher(patterns);
}

function parentPrefix(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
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
    for (const layer of this.layersAt(parentPrefix(path))) {
      const verdict = layer.verdict(path);
      if (verdict !== undefined) return verdict;
    }
    return false;
  }

  /** The ignore files that apply in a folder, nearest first. */
  private layersAt(prefix: string): Layer[] {
    return cached(this.layers, prefix, () => {
      const outer = prefix === '' || prefix === '/' ? [] : this.layersAt(parentPrefix(prefix));
      const folder = prefix ? `${this.reader.root}/${prefix.slice(0, -1)}` : this.reader.root;
      const texts: string[] = [];
      for (const { name, type } of this.reader.list(folder, false)) {
        const file =
          type === 'file' && this.fileNames.includes(name) ? this.reader.read(join(folder, name)) : undefined;
        if (file) texts.push(decodeText(file.bytes));
      }
      return texts.length > 0 ? [new Layer(prefix, texts.join('\n')), ...outer] : outer;
    });
  }
}
