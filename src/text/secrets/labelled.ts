import { type Match, spanOf } from './match';
import { namesCredential, namesPassword, surelyNamesCredential } from './names';
import { judgeValue } from './values';

/** Each gives a name, and the value that it labels. */
const FLAG = /(?<![\w-])--?([a-z][\w-]{2,40})(?:=| {1,4}|["'],\s{0,40}| \\\r?\n\s{0,40})["'`]?([^\s"'`\\,;|]{6,})/dgi;
const QUERY = /[?&;]([a-z][\w-]{2,40})=([^\s"'`&#<>)\]]{6,})/dgi;
const ELEMENT = /<([\w:.-]{3,60})(?: [^<>]{0,200})?>\s{0,40}(?:<!\[CDATA\[)?([^\s<\]]{6,})/dg;
const NAMED_ELEMENT =
  /(?:\b(?:key|name)=["']|<(?:key|name)>)([\w:. -]{3,60})(?:["'](?:\s{1,40}value=["']|>)|<\/\w+>\s{0,40}<\w+>)([^\s"'<]{6,})/dg;
const LOGIN = /(?<![\w-])(?:-[a-zA-Z]{0,4}u|--(?:proxy-)?user)[ =]{0,4}["']?([^\s"'`:]{0,200}):([^\s"'`]{0,200})/dg;
const TABLE_ROW = /^[^\n|]*\|.*$/gm;
const CELL = /(?<=^|\|)([\s`*_"']{0,200})([^|]*)/g;

function* judgeLabelled(name: string, value: string, start: number, isSure: boolean): Iterable<Match> {
  if (!namesCredential(name)) return;
  const isPassword = namesPassword(name);
  const isCertain = isSure && surelyNamesCredential(name);
  // Keyboard keys and design tokens are short words with marks between them.
  if (!isCertain && !isPassword && !/[A-Za-z\d]{12}/.test(value)) return;
  for (const match of judgeValue(value, start, isPassword, false))
    yield { ...match, doubtful: match.doubtful || !isCertain };
}

/** A value after a flag, in a URL's query or in an XML element that names it. */
export function* labelledValues(text: string): Iterable<Match> {
  if (!/key|token|secret|pass|pwd|auth|credential|cookie|sig/i.test(text)) return;
  for (const pattern of [FLAG, QUERY, ELEMENT, NAMED_ELEMENT]) {
    for (const match of text.matchAll(pattern)) {
      const [, name = '', written = ''] = match;
      const value = written.replace(/[.)\]]{1,2}$/, '');
      if (!/^-|\.[a-z]{2,5}$/.test(value)) yield* judgeLabelled(name, value, spanOf(match, 2).start, true);
    }
  }
}

/** `curl -u NAME:PASSWORD`, and `curl -u KEY:` for a service that takes the key as the name. */
export function* logins(text: string): Iterable<Match> {
  if (!text.includes('curl')) return;
  for (const match of text.matchAll(LOGIN)) {
    const [, user = '', password = ''] = match;
    if (password === '') yield* judgeValue(user, spanOf(match, 1).start, false, true);
    else yield* judgeValue(password, spanOf(match, 2).start, true, true);
  }
}

function cellsOf(row: string): { text: string; start: number }[] {
  return [...row.matchAll(CELL)].map(({ 1: margin = '', 2: content = '', index }) => ({
    text: content.trimEnd().replace(/[`*_"':]{1,4}$/, ''),
    start: index + margin.length,
  }));
}

/** The last word of a label is the one that counts, but for a remark in brackets: "Admin password (staging)". */
function nameIn(cell: string): string {
  const word = cell.length > 60 ? '' : cell.replace(/\s*\(.*/, '').replace(/.*\s/, '');
  return namesCredential(word) ? word : '';
}

/** A cell that its column's heading, or a cell to its left, names. Tables of public tokens and keys are common, so none is sure. */
export function* tableCells(text: string): Iterable<Match> {
  if (!text.includes('|')) return;
  let headings: string[] = [];
  let lastEnd = -3;
  for (const { 0: row, index } of text.matchAll(TABLE_ROW)) {
    const isFirst = index - lastEnd > 2;
    if (isFirst) headings = [];
    lastEnd = index + row.length;
    // Without a digit or a long word, no value in the row can be a credential.
    if (!isFirst && !/\d|\w{16}/.test(row)) continue;
    const cells = cellsOf(row);
    let rowName = '';
    for (const [column, { text: value, start }] of cells.entries()) {
      const name = headings[column] || rowName;
      if (name && value.length >= 6 && !/\s|\.[a-z]{2,5}$/.test(value))
        yield* judgeLabelled(name, value, index + start, false);
      rowName = nameIn(value) || rowName;
    }
    if (isFirst) headings = cells.map(({ text: heading }) => nameIn(heading));
  }
}
