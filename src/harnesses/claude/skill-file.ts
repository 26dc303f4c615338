import { findField } from '../../markdown/front-matter';
import { formatNumber, shorten } from '../../text/words';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { encodingFault, faultIn } from '../faults';
import {
  commentCutFault,
  defectFault,
  fieldRange,
  lateFrontMatter,
  missingFrontMatter,
  yamlDefect,
} from '../front-matter-faults';
import { frontMatterOf, scalarText, scopeOf } from './front-matter';
import { isSwitchedOn } from './settings';

/** What the agent reads from one skill or command. */
export interface SkillFile {
  /** The listing's text for it, cut to the limit. */
  description: string;
  /** Whether the front matter says what it is for; if not, the first line stands in. */
  isDescribed: boolean;
  /** The `name` field, if the listing could show it. */
  alias?: string;
  isManual: boolean;
  globs?: string[];
  /** Set when the file does not load at all. */
  rejection?: Fault;
  faults: Fault[];
}

export const LONGEST_DESCRIPTION = 1536;
const LONGEST_STAND_IN = 100;
const LARGEST_FILE = 1_000_000;

/** Joiners and variation selectors stay where emoji and other scripts need them. */
function withoutInvisibles(text: string): string {
  // Nothing in these ranges is a format character, and the pattern below is slow to build.
  if (/^[\n -~\u00c0-\u024f\u2010-\u2027\u2190-\u21ff]*$/.test(text)) return text.replace(/\n+/g, ' ');
  return text.replace(/(?:(?!\u200c|\u200d)[\p{Cc}\p{Cf}\u2028\u2029]|(?<=[A-Za-z])(?:\u200c|\u200d|\ufe0f))+/gu, ' ');
}

function asListed(text: string): string {
  return withoutInvisibles(text).replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function firstLine(file: SourceFile, kind: 'skill' | 'command'): string {
  const line = /\S.*/.exec(file.slice(frontMatterOf(file).body))?.[0].trim();
  const text = line?.replace(/^#+\s+/, '') ?? (kind === 'skill' ? 'Skill' : 'Custom command');
  return text.length > LONGEST_STAND_IN ? `${text.slice(0, LONGEST_STAND_IN - 3)}...` : text;
}

/** Why a description that the author wrote does not reach the listing. */
function lostDescription(file: SourceFile, standIn: string): Fault | undefined {
  const { yaml, error } = frontMatterOf(file);
  const lost = (fault: Fault): Fault => ({
    ...fault,
    cause: file.isLegible ? `${fault.cause}, so it is listed as "${shorten(standIn, 40)}"` : fault.cause,
    affected: file.slice(fieldRange(file, 'description')),
  });
  if (!yaml) {
    const meantOne = !file.isLegible || lateFrontMatter(file) !== undefined || /^\ufeff?---\s*\n\w+:/.test(file.text);
    return meantOne
      ? lost(defectFault(file, missingFrontMatter(file), 'description-lost', 'skills-frontmatter'))
      : undefined;
  }
  if (error) return lost(defectFault(file, yamlDefect(file, yaml, error), 'description-lost', 'skills-yaml-repair'));
  const field = findField(file.text, yaml, 'description');
  if (!field || file.slice(field.value).replace(/["'\s|>]/g, '') === '') return undefined;
  const defect = {
    range: field,
    cause: '`description` is not a string in YAML',
    remedy: 'Put the value in double quotes.',
  };
  return lost(defectFault(file, defect, 'description-lost', 'skills-frontmatter'));
}

/** Three dashes inside the front matter end it. */
function dashesFault(file: SourceFile): Fault | undefined {
  const end = frontMatterOf(file).yaml?.end;
  const meantEnd = file.frontMatter?.yaml.end;
  if (end === undefined || meantEnd === undefined || end >= meantEnd) return undefined;
  return faultIn(
    file,
    { start: end, end: end + 3 },
    {
      kind: 'description-lost',
      cause: 'the first `---` ends the front matter, even in the middle of a line',
      remedy: 'Use another dash.',
      affected: file.text.slice(end, meantEnd),
      recording: 'skills-frontmatter',
    },
  );
}

export function readSkillFile(file: SourceFile, kind: 'skill' | 'command', longest = LONGEST_DESCRIPTION): SkillFile {
  const { data, yaml } = frontMatterOf(file);
  const written = scalarText(data.description);
  const whenToUse = scalarText(Array.isArray(data.when_to_use) ? data.when_to_use.join() : data.when_to_use);
  const stated = written ?? firstLine(file, kind);
  const full = asListed(whenToUse ? `${stated} - ${whenToUse}` : stated);
  const isManual = isSwitchedOn(data['disable-model-invocation']);

  const faults = [
    dashesFault(file) ??
      (written && yaml
        ? commentCutFault(file, yaml, 'description', written, 'skills-frontmatter')
        : lostDescription(file, stated)),
    file.isLegible ? encodingFault(file, 'encodings') : undefined,
  ];
  if (full.length > longest && !isManual) {
    const lost = full.slice(longest - 1);
    faults.push(
      faultIn(file, fieldRange(file, 'description'), {
        kind: 'description-cut',
        cause: `it has ${formatNumber(full.length)} characters${whenToUse ? ' with `when_to_use`' : ''} and the limit is ${formatNumber(longest)}; the lost part starts with "${shorten(lost, 40)}"`,
        remedy: 'Shorten it, and say first when the skill applies.',
        affected: lost,
        recording: 'skills-long-description',
      }),
    );
  }
  const name = scalarText(data.name);
  const tooLarge = `it has ${formatNumber(file.bytes.length)} bytes, and a file over ${formatNumber(LARGEST_FILE)} is skipped`;
  return {
    description: full.length > longest ? `${full.slice(0, longest - 1)}…` : full,
    isDescribed: written !== undefined || whenToUse !== undefined,
    alias: name && !/[\s/\\()[\]<>]/.test(name) ? name : undefined,
    isManual,
    globs: kind === 'skill' ? scopeOf(data.paths) : undefined,
    rejection:
      file.bytes.length > LARGEST_FILE
        ? faultIn(file, file.lineAround(0), {
            kind: 'rejected',
            cause: tooLarge,
            remedy: 'Move most of it into files next to it.',
          })
        : undefined,
    faults: faults.filter((fault) => fault !== undefined),
  };
}

/** A skill's line. Without a description it is what remains when the listing is over its budget. */
export function listingLine(name: string, alias: string | undefined, description?: string): string {
  const names = asListed(`- ${name}${alias === undefined ? '' : ` (${alias})`}`);
  return description === undefined ? names : `${names}: ${description}`;
}
