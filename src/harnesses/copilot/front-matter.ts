import { findFields } from '../../markdown/front-matter';
import { isRecord, stringAt, valueAt } from '../../text/collections';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { defectFault, fieldRejection, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import { parseLooseYaml } from '../loose-yaml';

interface Shape {
  accepts(value: unknown): boolean;
  /** Completes "is not …". */
  noun: string;
  remedy: string;
}

const isText = (value: unknown) => typeof value === 'string';
const isTextList = (value: unknown) => Array.isArray(value) && value.every(isText);

export const SHAPES = {
  text: { accepts: isText, noun: 'a string in YAML', remedy: 'Put the value in double quotes.' },
  optionalText: {
    accepts: (value) => value === null || isText(value),
    noun: 'a string in YAML',
    remedy: 'Put the value in double quotes.',
  },
  flag: {
    accepts: (value) => typeof value === 'boolean',
    noun: 'a boolean',
    remedy: 'Write true or false, without quotes.',
  },
  names: {
    accepts: (value) => isText(value) || isTextList(value),
    noun: 'a string or a list of strings',
    remedy: 'List the names, or remove the key.',
  },
  list: { accepts: isTextList, noun: 'a list', remedy: 'Write it as [a, b].' },
  map: { accepts: isRecord, noun: 'a map', remedy: 'Write it as indented `key: value` lines.' },
} satisfies Record<string, Shape>;

export type Header = { rejection: Fault } | { rejection?: undefined; data: unknown };

/** The agent cuts the YAML off before its last line break, which a block in the last key therefore lacks. */
function withoutLastLineBreak(file: SourceFile, yaml: Range, data: unknown): unknown {
  const last = findFields(file.text, yaml).at(-1);
  const value = last && stringAt(data, last.key);
  const isCut =
    last && /^[|>]/.test(file.slice(last.value)) && /^[ \t]*\r?\n$/.test(file.text.slice(last.end, yaml.end));
  return isCut && value && isRecord(data) ? { ...data, [last.key]: value.replace(/\n$/, '') } : data;
}

/** The agent checks the type of each key that it knows, and refuses the file over any one of them. */
export function readHeader(file: SourceFile, shapes: Record<string, Shape>, recording: string): Header {
  const yaml = file.frontMatter?.yaml;
  if (!yaml) return { rejection: defectFault(file, missingFrontMatter(file), 'rejected', recording) };
  const {
    data,
    errors: [error],
  } = parseLooseYaml(file, file.slice(yaml));
  if (error) return { rejection: defectFault(file, yamlDefect(file, yaml, error), 'rejected', recording) };
  for (const [key, { accepts, noun, remedy }] of Object.entries(shapes)) {
    const value = valueAt(data, key);
    if (value === undefined || accepts(value)) continue;
    return {
      rejection:
        value === null
          ? fieldRejection(file, key, `\`${key}\` has no value`, 'Give it one, or remove the key.', recording)
          : fieldRejection(file, key, `\`${key}\` is not ${noun}`, remedy, recording),
    };
  }
  return { data: withoutLastLineBreak(file, yaml, data) };
}
