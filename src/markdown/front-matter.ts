import type { Range } from '../text/ranges';

/** The range covers both fences, any byte-order mark and the last line break. */
export interface FrontMatter extends Range {
  /** What lies between the fences. */
  yaml: Range;
}

/** Front matter by the common convention: `---` on line 1, up to the next line that is `---`. */
export function findFrontMatter(text: string): FrontMatter | undefined {
  const opening = /^\ufeff?---[ \t]*\r?\n/.exec(text)?.[0];
  if (opening === undefined) return undefined;
  const fence = /(?<=\n)---[ \t]*(?:\r?\n|$)/g;
  fence.lastIndex = opening.length;
  const closing = fence.exec(text);
  if (!closing) return undefined;
  return { start: 0, end: fence.lastIndex, yaml: { start: opening.length, end: closing.index } };
}

/** A top-level key. The range runs from the key to the end of its value, continuation lines included. */
export interface Field extends Range {
  key: string;
  value: Range;
}

/** Finds keys line by line, so that it also gives places in YAML that does not parse. */
export function findFields(text: string, yaml: Range): Field[] {
  const fields: Field[] = [];
  let start = yaml.start;
  for (const line of text.slice(yaml.start, yaml.end).split('\n')) {
    const end = start + line.trimEnd().length;
    const match = /^(["']?)([\w][\w.-]*)\1[ \t]*:(?:[ \t]+|\r?$)/.exec(line);
    const last = fields.at(-1);
    if (match) {
      fields.push({
        key: match[2] as string,
        start,
        end,
        value: { start: Math.min(start + match[0].length, end), end },
      });
    } else if (last && end > start && !line.startsWith('#')) {
      last.end = end;
      last.value.end = end;
    }
    start += line.length + 1;
  }
  return fields;
}

/** The last field of that name, which is the one that a lenient parser keeps. */
export function findField(text: string, yaml: Range, key: string): Field | undefined {
  return findFields(text, yaml).findLast((field) => field.key === key);
}
