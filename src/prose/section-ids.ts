import { InputError } from '../errors';
import type { Section } from '../markdown/document';
import { addTo } from '../text/collections';
import { type Range, trimRanges } from '../text/ranges';
import { maskSecrets } from '../text/secrets';
import { didYouMean } from '../text/suggest';
import { listOf, plural } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import { sectionsUp, titleOf } from './passage';

/** Whole lines of a file, the first and the last with text. */
export interface Span extends Range {
  line: number;
  endLine: number;
}

/** An id taken apart: `FILE`, `FILE#Parent/Heading` or `FILE:FIRST-LAST`. */
export interface SectionAddress {
  path: string;
  heading?: string;
  lines?: [first: number, last: number];
}

const MOST_HEADINGS_LISTED = 12;

/** A path and a heading may both hold `#` and `:`, so the path is the longest head that exists. */
export function parseSectionId(id: string, exists: (path: string) => boolean): SectionAddress {
  if (exists(id)) return { path: id };
  const marks = [...id.matchAll(/#/g)].map(({ index }) => index);
  const mark = marks.findLast((index) => index > 0 && exists(id.slice(0, index)));
  const [, path, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/s.exec(id) ?? [];
  if (path !== undefined && (exists(path) || marks.length === 0)) return { path, lines: [Number(first), Number(last)] };
  const at = mark ?? marks[0];
  return at === undefined ? { path: id } : { path: id.slice(0, at), heading: id.slice(at + 1) };
}

/** A heading without its case and punctuation. */
export function headingKey(heading: string): string {
  return (
    heading
      .normalize()
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  ).join('-');
}

/** "Heading", "Parent/Heading" and so on. */
function chainsOf(section: Section, nameOf: (section: Section) => string): string[] {
  const names = sectionsUp(section).map(nameOf).reverse();
  return names.map((_, index) => names.slice(-1 - index).join('/'));
}

const asWritten = ({ heading }: Section) => heading.content.replaceAll('\n', ' ');

/** The sections by chain of headings: as written, then in any case and punctuation, then also without numbering. */
function indexSections(file: SourceFile) {
  const index = (nameOf: (section: Section) => string, keyOf: (chain: string) => string) => {
    const sections = new Map<string, Section[]>();
    for (const section of file.markdown.sections) {
      for (const key of new Set(chainsOf(section, nameOf).map(keyOf))) if (key !== '') addTo(sections, key, section);
    }
    return (typed: string) => sections.get(keyOf(typed));
  };
  return [index(asWritten, (chain) => chain.normalize()), index(asWritten, headingKey), index(titleOf, headingKey)];
}

function sectionsCalled(file: SourceFile, typed: string): Section[] {
  const named = file
    .memo(indexSections)
    .map((find) => find(typed))
    .find(Boolean);
  return named ?? file.markdown.sections.filter(({ heading }) => `L${heading.line}` === typed);
}

/** The lines with text that a range touches; undefined when it has none. */
export function spanOf(file: SourceFile, range: Range): Span | undefined {
  const [text] = trimRanges(file.text, [range]);
  if (!text || text.start >= text.end) return undefined;
  const [line, endLine] = [file.lines.lineAt(text.start), file.lines.lineAt(text.end - 1)];
  return { ...file.lines.rangeOf(line, endLine), line, endLine };
}

export function idOfLines(file: SourceFile, { line, endLine }: Pick<Span, 'line' | 'endLine'>): string {
  return `${file.path}:${line}-${endLine}`;
}

/** The heading with as many of its parents as make it unique, or else the section's lines. */
export function idOfSection(file: SourceFile, section: Section): string {
  const chain = chainsOf(section, asWritten).find((typed) => {
    const [only, ...others] = sectionsCalled(file, typed);
    return only === section && others.length === 0 && !/^#+ /.test(typed) && maskSecrets(typed) === typed;
  });
  return chain === undefined ? idOfLines(file, spanOf(file, section) ?? section.heading) : `${file.path}#${chain}`;
}

function findSection(file: SourceFile, typed: string): Section {
  const wanted = typed.replace(/^#+ /, '').trim();
  const [only, ...others] = sectionsCalled(file, wanted);
  if (only && others.length === 0) return only;
  if (only) {
    const ids = [only, ...others].map((section) => `"${idOfSection(file, section)}"`);
    throw new InputError(
      `${file.path} has more than one heading "${wanted}": ${listOf(ids, MOST_HEADINGS_LISTED)}; name one of them`,
    );
  }
  const headings = file.markdown.sections.map((section) => maskSecrets(asWritten(section)));
  const all = listOf(
    headings.map((heading) => `"${heading}"`),
    MOST_HEADINGS_LISTED,
  );
  const hint = didYouMean(wanted, headings) || `; it has ${all || 'none at all'}`;
  throw new InputError(`${file.path} has no heading "${wanted}"${hint}`);
}

function rangeAt(file: SourceFile, { heading, lines }: SectionAddress): Range {
  if (heading !== undefined) return findSection(file, heading);
  if (!lines) return file.body;
  const [first, last] = lines;
  if (first >= 1 && first <= last && last <= file.lines.count) return file.lines.rangeOf(first, last);
  throw new InputError(`${file.path} has no lines ${first}-${last}; it has ${plural(file.lines.count, 'line')}`);
}

/** The text that an address names in its file. A file alone means all that follows its front matter. */
export function findSpan(file: SourceFile, address: SectionAddress): Span {
  if (!file.isLegible) throw new InputError(`${file.path} is not UTF-8 text; save it as UTF-8`);
  if (file.hasBareReturns)
    throw new InputError(`the lines of ${file.path} end in a carriage return alone; save it with LF or CRLF`);
  const span = spanOf(file, rangeAt(file, address));
  if (!span) throw new InputError(`${file.path} has no text there`);
  return span;
}

/** Whether a section is the one heading over all the file, which names the project and no subject. */
export function isFileTitle(file: SourceFile, section: Section): boolean {
  return section === file.markdown.sections[0] && section.end === file.text.length && section.heading.level === 1;
}
