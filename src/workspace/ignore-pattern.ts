import type { Ignore } from 'ignore';

export function gitignoreMatcher(patterns: string | readonly string[], ignorecase = false): Ignore {
  const ignore = require('ignore') as typeof import('ignore');
  return ignore({ ignorecase, allowRelativePaths: true }).add(patterns);
}

/** The folder above a relative path, with its slash; empty at the top. */
export function parentPrefix(path: string): string {
  return path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
}

/** One line of an ignore file. */
export interface IgnorePattern {
  /** False for a line that takes paths back. */
  ignores: boolean;
  /** The last name of every path that it matches, where there is just one. */
  name?: string;
  /** Whether it matches the path itself, whose last name is given without the slash that ends a folder. */
  matches(path: string, name: string): boolean;
}

const PLAIN_NAME = /^[\w.@-]+$/;
const NAME_WITH_A_STAR = /^([\w.-]*)\*([\w.-]*)$/;
const ALL_INSIDE = /^\/?((?:[\w.@-]+\/)+)(\*\*?)$/;

/** The runs of plain characters that every path which the glob matches must hold. */
function requiredTexts(glob: string): string[] {
  const [open, close] = [glob.indexOf('['), glob.lastIndexOf(']')];
  const outsideClasses = open === -1 ? glob : `${glob.slice(0, open)}*${close > open ? glob.slice(close + 1) : ''}`;
  return outsideClasses.match(/[^\s/*?!\\]+/g) ?? [];
}

function withFoldersTakenBack(glob: string, folder: string): Ignore {
  const patterns = [glob];
  for (let current = folder; current !== ''; current = parentPrefix(current)) {
    patterns.push(`!/${current.replace(/[\\*?[]/g, '\\$&')}`);
  }
  return gitignoreMatcher(patterns);
}

function libraryTest(glob: string): IgnorePattern['matches'] {
  const required = requiredTexts(glob);
  let matcher: Ignore | undefined;
  return (path) => {
    if (!required.every((text) => path.includes(text))) return false;
    matcher ??= gitignoreMatcher(glob);
    // The library also answers yes for all below a match, so the folders above are taken back first.
    const parent = parentPrefix(path);
    return (parent !== '' && matcher.ignores(parent) ? withFoldersTakenBack(glob, parent) : matcher).ignores(path);
  };
}

/** The usual shapes are matched here, since the library is slow to load and compiles a regular expression for each line. */
export function ignorePattern(line: string): IgnorePattern {
  const ignores = line[0] !== '!';
  const glob = ignores ? line : line.slice(1).replace(/^[!#]/, '\\$&');
  const isForFolders = glob.endsWith('/');
  const fitsType = (path: string) => !isForFolders || path.endsWith('/');
  const bare = isForFolders ? glob.slice(0, -1) : glob;
  const last = bare.slice(bare.lastIndexOf('/') + 1);
  const isForAnyFolder = bare === last || bare === `**/${last}`;

  if (PLAIN_NAME.test(last)) {
    if (isForAnyFolder) return { ignores, name: last, matches: fitsType };
    const fromTop = bare[0] === '/' ? bare.slice(1) : bare;
    const isPlain = fromTop.split('/').every((name) => PLAIN_NAME.test(name));
    const isThatPath = (path: string) => path === `${fromTop}/` || (path === fromTop && !isForFolders);
    if (isPlain) return { ignores, name: last, matches: isThatPath };
  }
  const [, head, tail] = (isForAnyFolder && NAME_WITH_A_STAR.exec(last)) || [];
  if (head !== undefined && tail !== undefined) {
    const shortest = head.length + tail.length;
    return {
      ignores,
      matches: (path, name) =>
        name.endsWith(tail) && name.startsWith(head) && name.length >= shortest && fitsType(path),
    };
  }
  const [, folder, stars] = ALL_INSIDE.exec(glob) ?? [];
  if (stars === '*') return { ignores, matches: (path) => parentPrefix(path) === folder };
  if (folder !== undefined) return { ignores, matches: (path) => path.startsWith(folder) && path !== folder };
  return { ignores, name: PLAIN_NAME.test(last) && !/[[\\]/.test(glob) ? last : undefined, matches: libraryTest(glob) };
}
