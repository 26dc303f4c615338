import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import type { ConfigFormat } from '../config-files';
import type { KeyPath } from './wording';

/** How a file holds its data: whole, or as YAML in this part of it. */
export type Syntax = ConfigFormat | { yaml: Range };

/** Where a value is written. A list item has no key, and a TOML table no value. */
export interface Spot {
  key?: Range;
  value?: Range;
}

/** The spot of each value, by `idOf` its path. */
type Spots = Map<string, Spot>;

function idOf(path: KeyPath): string {
  return JSON.stringify(path);
}

function jsonSpots({ text }: SourceFile): Spots {
  const { visit } = require('jsonc-parser') as typeof import('jsonc-parser');
  const spots: Spots = new Map();
  const open: Range[] = [];
  const note = (path: KeyPath, value: Range) => spots.set(idOf(path), { ...spots.get(idOf(path)), value });
  const begin = (start: number, _length: number, _line: number, _column: number, path: () => KeyPath) => {
    open.push({ start, end: start });
    note(path(), open.at(-1) as Range);
  };
  const end = (offset: number) => {
    (open.pop() as Range).end = offset + 1;
  };
  visit(text.replace(/^\ufeff/, ' '), {
    onObjectProperty: (name, start, length, _line, _column, path) =>
      spots.set(idOf([...path(), name]), { key: { start: start + 1, end: start + length - 1 } }),
    onLiteralValue: (_value, start, length, _line, _column, path) => note(path(), { start, end: start + length }),
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
  });
  return spots;
}

function yamlSpots(file: SourceFile, yaml: Range): Spots {
  const { isMap, isNode, isScalar, isSeq, parseDocument } = require('yaml') as typeof import('yaml');
  const spots: Spots = new Map();
  const rangeOf = (node: unknown): Range | undefined => {
    if (!isNode(node) || !node.range) return undefined;
    const start = yaml.start + node.range[0];
    return { start, end: start + file.text.slice(start, yaml.start + node.range[1]).trimEnd().length };
  };
  const note = (path: KeyPath, value: unknown, key?: unknown) => {
    spots.set(idOf(path), { key: rangeOf(key), value: rangeOf(value) });
    if (isSeq(value)) for (const [index, item] of value.items.entries()) note([...path, index], item);
    for (const pair of isMap(value) ? value.items : [])
      if (isScalar(pair.key)) note([...path, String(pair.key.value)], pair.value, pair.key);
  };
  note([], parseDocument(file.slice(yaml), { prettyErrors: false, logLevel: 'silent' }).contents);
  return spots;
}

const TOML_TOKEN =
  /#[^\n]*|"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|[[\]{}=,]|[^\s[\]{}=,"'#]+/gs;

/** The TOML parser gives no places, so this walks the tokens of a file that it has accepted. */
function tomlSpots({ text }: SourceFile): Spots {
  const tokens = [...text.matchAll(TOML_TOKEN)].filter(([token]) => !token.startsWith('#'));
  const spots: Spots = new Map();
  const lengths = new Map<string, number>();
  let next = 0;
  const peek = () => tokens[next]?.[0];
  const skip = (token: string) => peek() === token && ++next > 0;
  const readKey = (parent: KeyPath, isHeader = false): KeyPath => {
    let path = parent;
    while (next < tokens.length && peek() !== '=' && peek() !== ']') {
      const { 0: token, index } = tokens[next++] as RegExpExecArray;
      for (const part of token.matchAll(/^["']/.test(token) ? /(?<=^.).*(?=.$)/gs : /[^.]+/g)) {
        const length = isHeader ? lengths.get(idOf(path)) : undefined;
        path = [...path, ...(length ? [length - 1] : []), part[0]];
        const start = index + part.index;
        if (!spots.has(idOf(path))) spots.set(idOf(path), { key: { start, end: start + part[0].length } });
      }
    }
    next++;
    return path;
  };
  const readValue = (path: KeyPath) => {
    const { 0: first, index: start } = tokens[next++] ?? { 0: '', index: text.length };
    const closer = { '[': ']', '{': '}' }[first];
    for (let index = 0; closer && next < tokens.length && !skip(closer); skip(','))
      readValue(closer === ']' ? [...path, index++] : readKey(path));
    const { 0: last, index } = tokens[next - 1] ?? { 0: '', index: start };
    spots.set(idOf(path), { ...spots.get(idOf(path)), value: { start, end: index + last.length } });
  };
  for (let table: KeyPath = []; next < tokens.length; ) {
    const brackets = [skip('['), skip('[')].filter(Boolean).length;
    if (brackets === 0) readValue(readKey(table));
    else if (brackets === 1) table = readKey([], true);
    else {
      const path = readKey([], true);
      const length = lengths.get(idOf(path)) ?? 0;
      const start = tokens[next++]?.index ?? 0;
      lengths.set(idOf(path), length + 1);
      table = [...path, length];
      spots.set(idOf(table), { key: { start, end: start } });
    }
  }
  return spots;
}

/** Gives a function that finds where a value is written, if it is. */
export function locatorOf(file: SourceFile, syntax: Syntax): (path: KeyPath) => Spot | undefined {
  const spots =
    typeof syntax === 'object' ? yamlSpots(file, syntax.yaml) : file.memo(syntax === 'toml' ? tomlSpots : jsonSpots);
  return (path) => spots.get(idOf(path));
}

/** The line of a value, or of the nearest one around it that is written. */
export function lineOfKey(file: SourceFile, syntax: Syntax, path: KeyPath): Range {
  const locate = locatorOf(file, syntax);
  const nearest = path.map((_, index) => locate(path.slice(0, index + 1))).findLast(Boolean);
  return file.lineAround((nearest?.key ?? nearest?.value)?.start ?? 0);
}
