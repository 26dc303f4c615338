import { InputError } from '../../src/errors';
import type { Range } from '../../src/text/ranges';
import { withinTime } from '../../src/text/time-limit';
import { resolveFrom } from '../../src/workspace/paths';
import type { Workspace } from '../../src/workspace/workspace';
import type { Fact } from '../rule';

/** A sound pattern needs a few milliseconds for the largest file. */
const PATTERN_MILLISECONDS = 2000;

/** A value inside a longer name or number, as 8080 in 18080 or `shop` in `shop-test`, is another value. */
function standsAlone(text: string, { start, end }: Range): boolean {
  const continuesBefore = /\w/.test(text.charAt(start)) && /\w[-.]?$/.test(text.slice(Math.max(0, start - 2), start));
  const continuesAfter = /\w/.test(text.charAt(end - 1)) && /^[-.]?\w/.test(text.slice(end, end + 2));
  return !continuesBefore && !continuesAfter;
}

function literalsIn(text: string, value: string): Range[] {
  const found: Range[] = [];
  for (let start = text.indexOf(value); value && start !== -1; start = text.indexOf(value, start + value.length)) {
    found.push({ start, end: start + value.length });
  }
  return found.filter((range) => standsAlone(text, range));
}

function matchesIn(text: string, pattern: string, { name }: Fact, place: string): Range[] {
  const matches = withinTime(PATTERN_MILLISECONDS, () =>
    Array.from(text.matchAll(new RegExp(pattern, 'gm')), (match) => ({
      start: match.index,
      end: match.index + match[0].trimEnd().length,
    })),
  );
  if (matches) return matches.filter(({ start, end }) => end > start);
  throw new InputError(
    `the pattern ${pattern} of the fact "${name}" does not finish on ${place}; avoid a repeat inside a repeat, such as (a+)+`,
  );
}

/** Where a text spells out a declared fact. `place` names the text in an error. */
export function copiesIn(text: string, fact: Fact, place: string): Range[] {
  return [
    ...(fact.values ?? []).flatMap((value) => literalsIn(text, value)),
    ...(fact.patterns ?? []).flatMap((pattern) => matchesIn(text, pattern, fact, place)),
  ];
}

/** Where a text names a fact's file or command. */
export function referencesIn(text: string, { file, command }: Fact): Range[] {
  return [file?.replace(/^\.\//, ''), command].flatMap((source) => (source ? literalsIn(text, source) : []));
}

/** The absolute path of a fact's file, links resolved; undefined when it has none, or none is there. */
export function sourcePath(workspace: Workspace, { file }: Fact): string | undefined {
  return file ? workspace.realPath(resolveFrom(workspace.root, file)) : undefined;
}

/** Whether there is anything to refer to. A command is never run, so it is taken on trust. */
export function hasSource(workspace: Workspace, fact: Fact): boolean {
  return Boolean(fact.command) || sourcePath(workspace, fact) !== undefined;
}
