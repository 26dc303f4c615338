import { findFields } from '../../markdown/front-matter';
import { isRecord, stringAt } from '../../text/collections';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { defectFault, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import { parseLooseYaml } from '../loose-yaml';
import { checkHeader, type Table } from '../shapes/table';

export type Header = { rejection: Fault } | { rejection?: undefined; data: unknown; faults: Fault[] };

/** The agent cuts the YAML off before its last line break, which a block in the last key therefore lacks. */
function withoutLastLineBreak(file: SourceFile, yaml: Range, data: unknown): unknown {
  const last = findFields(file.text, yaml).at(-1);
  const value = last && stringAt(data, last.key);
  const isCut =
    last && /^[|>]/.test(file.slice(last.value)) && /^[ \t]*\r?\n$/.test(file.text.slice(last.end, yaml.end));
  return isCut && value && isRecord(data) ? { ...data, [last.key]: value.replace(/\n$/, '') } : data;
}

/** The agent checks the type of each key that it knows, and refuses the file over any one of them. */
export function readHeader(file: SourceFile, table: Table): Header {
  const { recording } = table;
  const yaml = file.frontMatter?.yaml;
  if (!yaml) return { rejection: defectFault(file, missingFrontMatter(file), 'rejected', recording) };
  const {
    data,
    errors: [error],
  } = parseLooseYaml(file, file.slice(yaml));
  if (error) return { rejection: defectFault(file, yamlDefect(file, yaml, error), 'rejected', recording) };
  const { faults, refusal } = checkHeader(file, yaml, isRecord(data) ? data : {}, table);
  return refusal ? { rejection: refusal } : { data: withoutLastLineBreak(file, yaml, data), faults };
}
