import { findField } from '../../markdown/front-matter';
import { stringAt, valueAt } from '../../text/collections';
import { formatNumber, shorten } from '../../text/words';
import { replaceText } from '../../workspace/edits';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { commentCutFault, fieldRejection } from '../front-matter-faults';
import type { Table } from '../shapes/table';
import { type Header, readHeader } from './front-matter';
import { skillHeader } from './shapes';

export interface SkillFields {
  name: string;
  description: string;
  /** True when only the user can start it. */
  isManual: boolean;
  faults: Fault[];
}

export type SkillFile = { rejection: Fault } | ({ rejection?: undefined } & SkillFields);

const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;
const FALLBACK_LINES = 3;
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&apos;' };
const HEADER: Table = { shape: skillHeader, recording: 'skill-yaml', firstChecked: /./ };

function describeByBody(file: SourceFile): string {
  const lines = file
    .slice(file.body)
    .split('\n')
    .map((line) => line.trim());
  return lines
    .filter((line) => /^[^#]/.test(line))
    .slice(0, FALLBACK_LINES)
    .join(' ')
    .slice(0, LONGEST_DESCRIPTION);
}

/** `argument-hint: [file]` is meant as text, and YAML reads a list. */
function withHintRepair(file: SourceFile, fault: Fault): Fault {
  const field = file.frontMatter && findField(file.text, file.frontMatter.yaml, 'argument-hint');
  const value = field && field.start === fault.range?.start ? file.slice(field.value) : '';
  return field && /^\[.*\]$/.test(value)
    ? { ...fault, repair: [replaceText(file, field.value, JSON.stringify(value))] }
    : fault;
}

/** A command needs no front matter. */
export function readSkillFile(file: SourceFile, defaultName: string, kind: 'skill' | 'command'): SkillFile {
  const isBare = kind === 'command' && !file.text.trimStart().startsWith('---');
  const header: Header = isBare ? { data: {}, faults: [] } : readHeader(file, HEADER);
  if (header.rejection) return { rejection: withHintRepair(file, header.rejection) };
  const reject = (key: string, cause: string, remedy: string) => ({
    rejection: fieldRejection(file, key, cause, remedy, 'skill-frontmatter'),
  });
  const name = (stringAt(header.data, 'name') ?? defaultName).trim();
  const written = stringAt(header.data, 'description');
  if (name.length > LONGEST_NAME)
    return reject('name', `its name has ${name.length} characters, over the ${LONGEST_NAME} allowed`, 'Shorten it.');
  if (!/^[A-Za-z0-9][\w .:-]*$/.test(name)) {
    return reject(
      'name',
      `its name "${shorten(name, 40)}" is not allowed`,
      'Use ASCII letters, digits and hyphens, and start with a letter or a digit.',
    );
  }
  if (written && written.length > LONGEST_DESCRIPTION) {
    const cause = `its description has ${formatNumber(written.length)} characters, over the ${formatNumber(LONGEST_DESCRIPTION)} allowed`;
    return reject('description', cause, 'Shorten it, and say first when the skill applies.');
  }
  const cut =
    written &&
    file.frontMatter &&
    commentCutFault(file, file.frontMatter.yaml, 'description', written, 'skill-frontmatter');
  return {
    name: name.replace(/ +/g, '-'),
    description: written ?? describeByBody(file),
    isManual: valueAt(header.data, 'disable-model-invocation') === true,
    faults: cut ? [cut] : [],
  };
}

export function skillEntry({ name, description }: SkillFields, location: string): string {
  const escaped = description.replace(/[&<>"']/g, (character) => ENTITIES[character] as string);
  return `<skill>\n  <name>${name}</name>\n  <description>${escaped}</description>\n  <location>${location}</location>\n</skill>\n`;
}
