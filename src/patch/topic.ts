import type { Section } from '../markdown/document';
import { sectionsUp, titleOf } from '../prose/passage';
import { isFileTitle } from '../prose/section-ids';
import { contains, type Range } from '../text/ranges';
import { listOf } from '../text/words';
import { basename } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';

/** What moved text is about, in the words of its headings. */
export interface Topic {
  /** For a reader who sees the headings around it. */
  heading: string;
  /** For one who does not. */
  title: string;
  /** For a new file or skill, best first. */
  names: [string, ...string[]];
}

const LONGEST_NAME = 48;
/** A heading as short as "Usage" or "Quick example" leans on the one above it. */
const MOST_LEANING_WORDS = 2;
const MOST_LABEL_WORDS = 4;
const MOST_TITLES = 4;
/** On a disk that ignores case, an agent would take such a file for its own. Windows forbids the last four. */
const RESERVED_NAME = /^(?:agents|claude|gemini|skill|readme|memory|con|nul|aux|prn)$/;

function wordsIn(title: string): string[] {
  const plain = title
    .normalize()
    .toLowerCase()
    .replace(/['’]|\ufe0f/g, '');
  return plain.match(/[\p{L}\p{N}][\p{L}\p{Mc}\p{N}\p{Mn}]*/gu) ?? [];
}

function nameOf(words: readonly string[]): string {
  let name = '';
  for (const word of words) {
    if (name !== '' && name.length + word.length >= LONGEST_NAME) break;
    name += (name && '-') + [...word].slice(0, LONGEST_NAME).join('');
  }
  return RESERVED_NAME.test(name) ? `${name}-notes` : name || 'notes';
}

/** A section and those around it, innermost first. */
function sectionsAround(file: SourceFile, offset: number): Section[] {
  return sectionsUp(file.markdown.sections.findLast(({ start }) => start <= offset));
}

/** The innermost section that holds all the text, or else its longest piece. */
export function homeOf(file: SourceFile, ranges: readonly Range[]): Section | undefined {
  const whole = sectionsAround(file, ranges[0]?.start ?? 0).find(({ end }) => end >= (ranges.at(-1)?.end ?? 0));
  if (whole && (whole.parent || whole.heading.level > 1)) return whole;
  const [longest] = ranges.toSorted((a, b) => b.end - b.start - (a.end - a.start));
  return sectionsAround(file, longest?.start ?? 0)[0];
}

/** A title without a remark in brackets, such as a date or "(optional)". */
function subjectOf(section: Section | undefined): string {
  const title = titleOf(section).replaceAll('\n', ' ');
  return title.replace(/(?<=\S) ?[(（][^()（）]*[)）]$/, '').trim();
}

/** Whether a heading names a subject, and is no remark or the name of a file. */
function isLabel(file: SourceFile, section: Section): boolean {
  const subject = subjectOf(section);
  return !isFileTitle(file, section) && wordsIn(subject).length <= MOST_LABEL_WORDS && !/\.\w/.test(subject);
}

/** The sections whose headings the text needs in a new file: its own, those within its home, and a label that it leans on. */
export function sectionsOver(file: SourceFile, ranges: readonly Range[], standsAlone = false): Section[] {
  const home = homeOf(file, ranges);
  const leans = wordsIn(subjectOf(home)).length <= MOST_LEANING_WORDS;
  const frames = (section: Section) => !standsAlone && leans && section === home?.parent && isLabel(file, section);
  const isInner = (section: Section) => !standsAlone && home && contains(home, section) && !isFileTitle(file, section);
  return ranges.flatMap(({ start }) =>
    sectionsAround(file, start).filter((section, depth) => depth === 0 || isInner(section) || frames(section)),
  );
}

export function topicOf(file: SourceFile, ranges: readonly Range[]): Topic {
  const home = homeOf(file, ranges);
  const stem = basename(file.path).replace(/(?<=.)\..*/, '');
  const own = subjectOf(home) || stem;
  const parent = home?.parent && isLabel(file, home.parent) ? subjectOf(home.parent) : '';
  const words = wordsIn(own);
  const added = wordsIn(parent).filter((word) => !words.includes(word));
  const [short, long] = [nameOf(words), nameOf([...added.slice(0, 3), ...words])];
  const leans = added.length > 0 && words.length <= MOST_LEANING_WORDS;

  const isMoved = (section: Section | undefined) => section && ranges.some((range) => contains(range, section.heading));
  const outermost = file.markdown.sections.filter(
    (section) => isMoved(section) && !isMoved(section.parent) && !section.heading.content.includes('\n'),
  );
  const isSeveral = outermost.length > 1 && (ranges.length === 1 || (home !== undefined && outermost.includes(home)));
  const heading = isSeveral ? listOf(outermost.map(subjectOf), MOST_TITLES) : own;
  return {
    heading,
    title: leans && !isSeveral ? `${parent} / ${own}` : heading,
    names: leans ? [long] : [short, ...(long === short ? [] : [long])],
  };
}
