import { findFrontMatter } from '../../markdown/front-matter';
import { stringAt } from '../../text/collections';
import { decodeText } from '../../workspace/decode';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { commentCutFault, defectFault, missingFrontMatter, textFieldRejection } from '../front-matter-faults';
import { parseLooseYaml } from '../loose-yaml';

export type SkillFile =
  { rejection: Fault } | { rejection?: undefined; name: string; description: string; faults: Fault[] };

type Fields = { name?: string; description?: string };

function unquote(text: string): string {
  return /^(["']).*\1$/s.test(text) ? text.slice(1, -1) : text;
}

/** What the agent makes of front matter that is not YAML: the last line of each key, and what continues a description. */
function readLines(source: string): Fields {
  const fields: Fields = {};
  let open: { indent: number; parts: string[] } | undefined;
  let parts: string[] | undefined;
  for (const line of source.split(/\r?\n/)) {
    const [lead = '', indent = '', key] = /^([ \t]*)(?:([\w-]+)[ \t]*:)?/.exec(line) ?? [];
    const value = line.slice(lead.length).trim();
    const known = key?.toLowerCase();
    if (known === 'description') {
      parts = /^[>|][-+]?$/.test(value) ? [] : [value];
      open = { indent: indent.length, parts };
    } else if (known === 'name') {
      fields.name = unquote(value);
      open = undefined;
    } else if (open && /^[^#]/.test(line.trim()) && (!key || indent.length > open.indent)) open.parts.push(line.trim());
    else open = undefined;
  }
  return { ...fields, description: parts && unquote(parts.filter(Boolean).join(' ')) };
}

export function readSkillFile(file: SourceFile): SkillFile {
  const text = file.encoding === 'utf-8' ? file.text : decodeText(file.bytes);
  const yaml = findFrontMatter(text)?.yaml;
  if (!yaml) return { rejection: defectFault(file, missingFrontMatter(file), 'rejected', 'skills-yaml') };
  const source = text.slice(yaml.start, yaml.end);
  const { data, errors } = parseLooseYaml(file, source);
  const parsed = { name: stringAt(data, 'name'), description: stringAt(data, 'description') };
  const isYaml = errors.length === 0 && parsed.name !== undefined && parsed.description !== undefined;
  const { name, description } = isYaml ? parsed : readLines(source);
  if (description === undefined)
    return { rejection: textFieldRejection(file, 'description', undefined, 'skills-frontmatter') };
  if (name === undefined) return { rejection: textFieldRejection(file, 'name', undefined, 'skills-frontmatter') };
  const cut = isYaml && text === file.text && commentCutFault(file, yaml, 'description', description, 'skills-yaml');
  return { name: name.replace(/[:\\/<>*?"|]/g, '-'), description, faults: cut ? [cut] : [] };
}
