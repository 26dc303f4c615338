import type { Code } from './code';
import { LONGEST_HEAD, RANK, type Structure } from './declaration';

interface LogicalLine {
  start: number;
  end: number;
  indent: number;
  /** The first colon outside brackets. */
  colon?: number;
}

const DEFINITION = /^(?:async\s+)?(def|class)\s+(\S+)/;
const CONSTANT = /^(?:type \w|(?:[A-Z]\w*|__all__)\s*(?::|=(?!=)))/;
const FIELD = /^(?!(?:else|try|except|finally)\b)\w+\s*(?::|=(?!=))/;

/** A statement goes on for as long as a bracket is open. */
function* logicalLines(code: Code): Iterable<LogicalLine> {
  const { bare } = code;
  const notSpace = /\S/g;
  for (let word = notSpace.exec(bare); word; word = notSpace.exec(bare)) {
    const start = word.index;
    let colon: number | undefined;
    let end = start;
    for (; end < bare.length && bare[end] !== '\n'; end++) {
      if (bare[end] === ':') colon ??= end;
      else if ('([{'.includes(bare.charAt(end))) end = code.closerOf(end);
    }
    yield { start, end, colon, indent: start - bare.lastIndexOf('\n', start) - 1 };
    notSpace.lastIndex = end;
  }
}

function importsIn(head: string): string[] {
  const from = /^from\s+(\S+)\s+import\b/.exec(head)?.[1];
  if (from) return [from];
  const names = /^import\s+([^;]+)/.exec(head)?.[1] ?? '';
  return names.split(',').flatMap((name) => /\S+/.exec(name)?.[0] ?? []);
}

export function outlinePython(code: Code): Structure {
  const structure: Structure = { imports: [], declarations: [] };
  const open: { indent: number; isFunction: boolean }[] = [];
  let decorated: number | undefined;
  for (const { start, end, colon, indent } of logicalLines(code)) {
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    if (open.at(-1)?.isFunction) continue;
    const head = code.bare.slice(start, Math.min(end, start + LONGEST_HEAD));
    if (head.startsWith('@')) {
      decorated ??= start;
      continue;
    }
    const [, keyword, name = ''] = DEFINITION.exec(head) ?? [];
    const isMember = open.length > 0;
    if (keyword) {
      const isPrivate = name.startsWith('_') && !name.startsWith('__init__');
      const rank = isMember ? (isPrivate ? RANK.detail : RANK.member) : isPrivate ? RANK.private : RANK.public;
      structure.declarations.push({ start: decorated ?? start, named: start, end: colon ?? end, rank });
      open.push({ indent, isFunction: keyword === 'def' });
    } else if (isMember ? FIELD.test(head) : indent === 0 && CONSTANT.test(head)) {
      const firstLine = code.source.slice(start, end).split('\n', 1)[0] ?? '';
      structure.declarations.push({ start, end: start + firstLine.length, rank: RANK.detail });
    } else {
      structure.imports.push(...importsIn(head));
    }
    decorated = undefined;
  }
  return structure;
}
