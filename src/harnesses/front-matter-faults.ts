import { type Field, findField, findFields } from '../markdown/front-matter';
import { parseYaml, type YamlError } from '../markdown/yaml';
import { isRecord } from '../text/collections';
import type { Range } from '../text/ranges';
import { shorten } from '../text/words';
import { type Edit, replaceText } from '../workspace/edits';
import type { SourceFile } from '../workspace/source-file';
import type { Fault } from './context';
import { faultIn } from './faults';

/** What is wrong with a file's front matter. The harness adds what the agent does about it. */
export interface Defect {
  range: Range;
  cause: string;
  remedy: string;
  repair?: Edit[];
}

export function defectFault(file: SourceFile, defect: Defect, kind: Fault['kind'], recording?: string): Fault {
  const { range, ...fields } = defect;
  return faultIn(file, range, { kind, recording, ...fields });
}

const LIST_ITEM = /^([ \t]*-[ \t]+)([*{`@](?:.*[^ \t\r\n])?)/gm;

/** The edits that make one broken field parse, when its meaning is plain. */
function quoteField(file: SourceFile, field: Field): Edit[] {
  const value = file.slice(field.value);
  const items = [...value.matchAll(LIST_ITEM)];
  if (/^\r?\n/.test(value) && items.length > 0) {
    return items.map((item) => {
      const start = field.value.start + item.index + (item[1] as string).length;
      return replaceText(file, { start, end: start + (item[2] as string).length }, JSON.stringify(item[2]));
    });
  }
  const [first = '', ...rest] = value.split(/\r?\n/);
  const isProse = first !== '' && !/^[|>][+-]?\s*$/.test(first) && rest.every((line) => /^[ \t]+\S/.test(line));
  const isBrokenList = /^\[/.test(first) && !first.includes(']');
  if (!isProse || isBrokenList) return [];
  const joined = [first, ...rest].map((line) => line.trim()).join(' ');
  const isQuoted = /^(["']).*\1$/.test(joined);
  // One open quote may be a typing slip or part of the text.
  if (!isQuoted && /^["']/.test(joined) && !joined.includes(joined.charAt(0), 1)) return [];
  return [replaceText(file, field.value, JSON.stringify(isQuoted ? joined.slice(1, -1) : joined))];
}

/** Quotes every field that does not parse on its own; undefined unless that mends the whole. */
function repairByQuoting(file: SourceFile, yaml: Range): Edit[] | undefined {
  const edits = findFields(file.text, yaml)
    .filter((field) => parseYaml(file.slice(field)).errors.length > 0)
    .flatMap((field) => quoteField(file, field));
  let mended = '';
  let copied = yaml.start;
  for (const edit of edits) {
    if (edit.type !== 'replace') continue;
    mended += file.text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  mended += file.text.slice(copied, yaml.end);
  return edits.length > 0 && parseYaml(mended).errors.length === 0 ? edits : undefined;
}

/** Explains a YAML error in the front matter at `yaml`. */
export function yamlDefect(file: SourceFile, yaml: Range, error: YamlError): Defect {
  const offset = Math.min(yaml.start + error.offset, Math.max(yaml.start, yaml.end - 1));
  const range = file.lineAround(offset);
  const field = findFields(file.text, yaml).findLast(({ start }) => start <= offset);
  const defect = (cause: string, remedy: string) => ({ range, cause, remedy });
  if (error.code === 'LIMIT')
    return defect(`its front matter cannot be parsed: ${error.message}`, 'Keep it to plain keys and values.');
  if (error.code === 'DUPLICATE_KEY')
    return defect(`its front matter repeats the key \`${field?.key}\``, 'Keep one of them.');
  if (error.code === 'TAB_AS_INDENT')
    return defect('its front matter is indented with a tab, which YAML forbids', 'Indent with spaces.');
  if (/^(?: *|[\w-]+:| *-)\u00a0/.test(file.slice(range)))
    return defect('its front matter has a no-break space where YAML needs a plain one', 'Type the space again.');

  const repair = repairByQuoting(file, yaml);
  const value = field ? file.slice(field.value) : '';
  const colon = /^[^"'|>[{\r\n]/.test(value) ? value.search(/:(?:\s|$)/) : -1;
  const isOneValue = !/\n\S/.test(value);
  if (field && colon !== -1 && isOneValue) {
    const start = field.value.start + colon;
    const cause = `the unquoted colon in \`${field.key}\` is not valid YAML`;
    return { range: { start, end: start + 1 }, cause, remedy: 'Put the value in double quotes.', repair };
  }
  const message = shorten(
    error.message.replace(/^[A-Z](?=[a-z ])/, (first) => first.toLowerCase()),
    100,
  );
  const remedy = repair
    ? 'Put the value in double quotes.'
    : 'Fix the YAML. Text of several lines goes after `key: |`, with every line indented.';
  return { ...defect(`its front matter is not valid YAML (${message})`, remedy), repair };
}

/** For a file in which the agent finds no front matter: why not. */
export function missingFrontMatter(file: SourceFile): Defect {
  if (!file.isLegible) {
    const cause = file.encoding === 'binary' ? 'it is a binary file' : 'it is saved as UTF-16';
    return { range: { start: 0, end: 0 }, cause, remedy: 'Save the file as UTF-8.' };
  }
  const range = file.lineAround(0);
  if (file.hasBareReturns) {
    return { range, cause: 'its lines end in a carriage return alone', remedy: 'Save the file with LF or CRLF.' };
  }
  if (/^\ufeff?---[ \t]*\r?\n/.test(file.text)) {
    return { range, cause: 'its front matter is never closed', remedy: 'End it with a line that contains only `---`.' };
  }
  const late = lateFrontMatter(file);
  if (!late) {
    return {
      range,
      cause: 'it has no front matter',
      remedy: 'Start the file with `name` and `description` between two `---` lines.',
    };
  }
  const before = { start: 0, end: late.start };
  return {
    range,
    cause: 'its front matter does not start on line 1',
    remedy: 'Make `---` the first line.',
    repair: file.slice(before).trim() === '' ? [replaceText(file, before, '')] : undefined,
  };
}

/** Front matter that comes after blank lines, comments or a title, and so is taken for text. */
export function lateFrontMatter(file: SourceFile): (Range & { data: Record<string, unknown> }) | undefined {
  const head = file.text.slice(0, 8192);
  const start = head.search(/(?<=\n)---[ \t]*\r?\n/);
  const lead = head
    .slice(0, start)
    .replace(/<!--.*?-->/gs, '')
    .replace(/^#.*/m, '');
  if (start === -1 || lead.trim() !== '') return undefined;
  const block = /^---[ \t]*\r?\n(.*?\n)---/s.exec(head.slice(start));
  const { data } = parseYaml(block?.[1] ?? '');
  return block && isRecord(data) ? { start, end: start + block[0].length, data } : undefined;
}

/** ` #` starts a comment in YAML, which silently ends an unquoted value. `parsed` is the value that the agent got. */
export function commentCutFault(
  file: SourceFile,
  yaml: Range,
  key: string,
  parsed: string,
  recording: string,
): Fault | undefined {
  const field = findField(file.text, yaml, key);
  const value = field ? file.slice(field.value) : '';
  const hash = /^[^"'|>\r\n]/.test(value) && !value.includes('\n') ? value.indexOf(' #') : -1;
  if (!field || hash === -1 || parsed.length > hash) return undefined;
  const lost = { start: field.value.start + hash + 1, end: field.value.end };
  // `text # remark` reads as a comment on purpose; `issue #12` and `the #general channel` do not.
  const mayBeMeant = /^#\s/.test(file.slice(lost));
  return faultIn(file, lost, {
    kind: 'description-lost',
    cause: `\` #\` starts a YAML comment, which ends \`${key}\` there`,
    remedy: 'Put the value in double quotes.',
    affected: file.slice(lost),
    repair: mayBeMeant ? undefined : [replaceText(file, field.value, JSON.stringify(value))],
    mayBeMeant,
    recording,
  });
}

/** The place of a key, else the first line. */
export function fieldRange(file: SourceFile, key: string): Range {
  const field = file.frontMatter && findField(file.text, file.frontMatter.yaml, key);
  return field ? { start: field.start, end: field.end } : file.lineAround(0);
}

/** For a file that the agent refuses because of one key. */
export function fieldRejection(
  file: SourceFile,
  key: string,
  cause: string,
  remedy: string,
  recording?: string,
): Fault {
  return faultIn(file, fieldRange(file, key), { kind: 'rejected', cause, remedy, recording });
}

const MISSING_FIELD_REMEDIES = {
  name: 'Add `name` to the front matter.',
  description: 'Add one that says what the skill does and when to use it.',
};

/** For a skill without a required key, or with something else than text under it. */
export function textFieldRejection(
  file: SourceFile,
  key: 'name' | 'description',
  value: unknown,
  recording?: string,
): Fault {
  return value === undefined || value === null
    ? fieldRejection(file, key, `it has no \`${key}\``, MISSING_FIELD_REMEDIES[key], recording)
    : fieldRejection(file, key, `\`${key}\` is not a string in YAML`, 'Put the value in double quotes.', recording);
}
