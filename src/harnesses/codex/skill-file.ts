import { findFields } from '../../markdown/front-matter';
import { parseYaml, type YamlError } from '../../markdown/yaml';
import { isRecord, valueAt } from '../../text/collections';
import { formatNumber, shorten } from '../../text/words';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { bomFault, faultIn } from '../faults';
import { commentCutFault, defectFault, fieldRange, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import { parseLooseYaml } from '../loose-yaml';

export type SkillFile =
  | { rejection: Fault }
  /** `descriptionFaults` matter only where descriptions are sent. */
  | { rejection?: undefined; name: string; description: string; descriptionFaults: Fault[] };

const LONGEST_NAME = 64;
const LONGEST_DESCRIPTION = 1024;
const KEYS_READ = ['name', 'description', 'metadata'];
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters that YAML forbids
const UNPRINTABLE = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;

/** After a failure the agent quotes one-line values that hold a colon or open like a list, and tries again. */
function repair(source: string): string {
  let blockIndent = Number.POSITIVE_INFINITY;
  return source
    .split(/\r?\n/)
    .map((line) => {
      const indent = line.search(/\S/);
      if (indent === -1 || indent > blockIndent) return line;
      blockIndent = Number.POSITIVE_INFINITY;
      const [, lead, rest] = /^(\s*(?:- )?[\w-]+:[ \t]+)(\S.*)$/.exec(line) ?? [];
      if (rest === undefined) return line;
      const value = rest.replace(/ #.*/, '').trimEnd();
      if (/^[|>]/.test(value)) blockIndent = indent;
      const isInFlow = /^(?:"[^"]*|'[^']*|\{[^}]*|\[[^\]]*)$/.test(value);
      if (isInFlow || /^["'|>]/.test(value)) return line;
      const isBrokenFlow = /^[[{@`]/.test(value) && parseYaml(`key: ${value}`).errors.length > 0;
      return value.includes(': ') || isBrokenFlow ? lead + JSON.stringify(value) : line;
    })
    .join('\n');
}

function parse(file: SourceFile, source: string): { data: unknown; error?: YamlError } {
  const { data, errors } = parseLooseYaml(file, source);
  const fields = errors.some(({ code }) => code === 'DUPLICATE_KEY')
    ? findFields(source, { start: 0, end: source.length })
    : [];
  const keysRead = new Set(fields.filter(({ key }) => KEYS_READ.includes(key)).map(({ start }) => start));
  return { data, error: errors.find(({ code, offset }) => code !== 'DUPLICATE_KEY' || keysRead.has(offset)) };
}

function oneLine(value: unknown): string {
  return String(value ?? '')
    .trim()
    .split(/\s+/)
    .join(' ');
}

export function readSkillFile(file: SourceFile, folderName: string): SkillFile {
  const reject = (key: string, cause: string, remedy: string, recording = 'skills-frontmatter') => ({
    rejection: faultIn(file, fieldRange(file, key), { kind: 'rejected', cause, remedy, recording }),
  });
  if (file.encoding === 'legacy') {
    const range = file.lineAround(file.text.indexOf('\ufffd'));
    const defect = { range, cause: 'it is not valid UTF-8', remedy: 'Save the file as UTF-8.' };
    return { rejection: defectFault(file, defect, 'rejected', 'skills-yaml') };
  }
  const yaml = file.frontMatter?.yaml;
  if (!yaml) return { rejection: defectFault(file, missingFrontMatter(file), 'rejected', 'skills-yaml') };
  if (file.hasBom) return { rejection: bomFault(file, 'rejected', 'which hides its front matter', 'skills-yaml') };

  const unprintable = UNPRINTABLE.exec(file.slice(yaml));
  if (unprintable) {
    const code = unprintable[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    const defect = {
      range: file.lineAround(yaml.start + unprintable.index),
      cause: `its front matter contains the unprintable character U+${code}, which YAML forbids`,
      remedy: 'Remove the character.',
    };
    return { rejection: defectFault(file, defect, 'rejected', 'skills-control-characters') };
  }

  const first = parse(file, file.slice(yaml));
  const { data, error } = first.error ? parse(file, repair(file.slice(yaml))) : first;
  if (first.error && error)
    return { rejection: defectFault(file, yamlDefect(file, yaml, first.error), 'rejected', 'skills-yaml') };

  const notText = ['name', 'description'].find((key) => valueAt(data, key) instanceof Object);
  if (notText)
    return reject(notText, `\`${notText}\` is not a string in YAML`, 'Put the value in double quotes.', 'skills-yaml');
  if (!isRecord(valueAt(data, 'metadata') ?? {})) {
    return reject(
      'metadata',
      '`metadata` is not a map',
      'Write it as indented `key: value` lines.',
      'skills-yaml-repair',
    );
  }
  if (valueAt(data, 'metadata', 'short-description') instanceof Object) {
    const remedy = 'Put the value in double quotes.';
    return reject('metadata', '`short-description` is not a string in YAML', remedy, 'skills-yaml-nested');
  }
  const name = oneLine(valueAt(data, 'name')) || folderName;
  const description = oneLine(valueAt(data, 'description'));
  if (description === '')
    return reject(
      'description',
      'it has no `description`',
      'Add one that says what the skill does and when to use it.',
    );
  const nameLength = [...name].length;
  if (nameLength > LONGEST_NAME)
    return reject('name', `its name has ${nameLength} characters, over the ${LONGEST_NAME} allowed`, 'Shorten it.');

  const characters = [...description];
  const comment = commentCutFault(file, yaml, 'description', description, 'skills-yaml-described');
  const descriptionFaults = comment ? [comment] : [];
  if (characters.length <= LONGEST_DESCRIPTION) return { name, description, descriptionFaults };
  const kept = characters.slice(0, LONGEST_DESCRIPTION - 3).join('');
  const lost = description.slice(kept.length);
  descriptionFaults.push(
    faultIn(file, fieldRange(file, 'description'), {
      kind: 'description-cut',
      cause: `it has ${formatNumber(characters.length)} characters and the limit is ${formatNumber(LONGEST_DESCRIPTION)}; the lost part starts with "${shorten(lost, 40)}"`,
      remedy: 'Shorten it, and say first when the skill applies.',
      affected: lost,
      recording: 'skills-long-description',
    }),
  );
  return { name, description: `${kept}...`, descriptionFaults };
}
