import { maskSecrets } from '../text/secrets';
import { inertLine } from './terminal';

// GitHub finds mentions, issue numbers, addresses and emoji after it has undone backslash escapes, but never in code.

const PLAIN_WORD = /^(?:[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*|\d[\d,.]*%?)?$/u;
const COMMIT = /^[\da-f]{7,40}$/i;
const PUNCTUATION = '.,;:?)"\'…';

/** Users' text as a code span. Parsers disagree on escaped pipes in a table, so there a pipe is spelled out. */
export function code(text: string, inTable = false): string {
  const line = inertLine(maskSecrets(text));
  const content = inTable ? line.replaceAll('|', '\\x7c') : line;
  if (content.trim() === '') return '';
  const longestRun = (content.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length), 0);
  const fence = '`'.repeat(longestRun + 1);
  const space = longestRun > 0 ? ' ' : '';
  return `${fence}${space}${content}${space}${fence}`;
}

function inertWord(word: string, inTable: boolean): string {
  const start = /^[("']*/.exec(word)?.[0].length ?? 0;
  let end = word.length;
  while (end > start && PUNCTUATION.includes(word.charAt(end - 1))) end--;
  const core = word.slice(start, end);
  if (PLAIN_WORD.test(core) && !COMMIT.test(core)) return word;
  const isQuoted = /^`[^`]+`$/.test(core);
  return word.slice(0, start) + code(isQuoted ? core.slice(1, -1) : core, inTable) + word.slice(end);
}

/** A sentence that may quote the user: plain words stay, and all else becomes code. Not for the start of a line. */
export function prose(text: string, inTable = false): string {
  const words = inertLine(maskSecrets(text)).match(/(?:`[^`]{1,200}`|\[masked [\w ]+\]|\S)+/g) ?? [];
  return words.map((word) => inertWord(word, inTable)).join(' ');
}
