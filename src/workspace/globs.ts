import { InputError } from '../errors';
import { formatNumber, shorten } from '../text/words';

export const MOST_GLOB_EXPANSIONS = 1000;
const LONGEST_GLOB = 4096;
// Each wildcard within a name multiplies the ways in which a regular expression can fail to match.
const MOST_WILDCARDS_IN_A_NAME = 6;

/** The patterns that braces stand for; undefined past the limit. */
export function expandBraces(pattern: string): string[] | undefined {
  const done: string[] = [];
  const pending = [pattern];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const group = /\{([^{},]*,[^{}]*)\}/.exec(next);
    if (!group) done.push(next);
    else {
      const [before, after] = [next.slice(0, group.index), next.slice(group.index + group[0].length)];
      for (const choice of (group[1] as string).split(',').reverse()) pending.push(before + choice + after);
    }
    if (done.length + pending.length > MOST_GLOB_EXPANSIONS) return undefined;
  }
  return done;
}

/** Why ctxtare will not evaluate a glob; undefined for any glob that a person would write. */
export function globProblem(pattern: string): string | undefined {
  if (pattern.length > LONGEST_GLOB) return `it is longer than ${formatNumber(LONGEST_GLOB)} characters`;
  if (!expandBraces(pattern)) return `it expands to more than ${formatNumber(MOST_GLOB_EXPANSIONS)} patterns`;
  const names = pattern.split(/[/,]/);
  const isCrowded = (name: string) => (name.match(/\*+|[+*]\(/g)?.length ?? 0) > MOST_WILDCARDS_IN_A_NAME;
  const globstars = names.filter((name) => name === '**').length;
  return names.some(isCrowded) || globstars > MOST_WILDCARDS_IN_A_NAME ? 'it has too many wildcards' : undefined;
}

/** Matches paths with `/` against globs, dot files included. */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const usable = patterns.filter((pattern) => pattern !== '');
  if (usable.length === 0) return () => false;
  for (const pattern of usable) {
    const problem = globProblem(pattern);
    if (problem) throw new InputError(`cannot use the glob ${shorten(pattern, 60)}: ${problem}`);
  }
  const picomatch = require('picomatch') as typeof import('picomatch');
  const isMatch = picomatch(usable, { dot: true });
  return (path) => isMatch(path);
}

/** Splits `a, {b,c}/d` at the commas outside braces. */
export function splitGlobs(list: string): string[] {
  const globs = [''];
  let depth = 0;
  for (const character of list) {
    if (character === '{') depth++;
    if (character === '}') depth--;
    if (character === ',' && depth <= 0) globs.push('');
    else globs[globs.length - 1] += character;
  }
  return globs.map((glob) => glob.trim()).filter(Boolean);
}
