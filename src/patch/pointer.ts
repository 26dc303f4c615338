import { isWithin, type Range } from '../text/ranges';
import { isLatin } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import type { Pointer } from './cut';
import { homeOf, type Topic } from './topic';

const POINTER = /^\W*(?:Read `([^`\n]+)` when .*|[^`\n]+: (?:see |past work, recorded in )?`([^`\n]+)`\.?)\s*$/;
const OWN_FOLDER = /(?:^|\/)(?:docs\/agents|agent-docs)\//;

/** The owner's words as they follow "when": on one line, with no full stop, and without a second "when". */
export function occasionOf(when: string): string {
  return when
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:(?:use|read)(?: it| this)? )?when /i, '')
    .replace(/[.。]$/, '');
}

/** The occasion of text that concerns some files or folders. */
export function workingOn(globs: readonly string[]): string {
  return `you work on ${globs.map((glob) => `\`${glob}\``).join(' or ')}`;
}

/** The sentence that stays in place of moved text. Without an occasion, the heading is the occasion, with English words only in its own script. */
export function pointerTo(path: string, { heading }: Pick<Topic, 'heading'>, when: string | undefined): string {
  if (when !== undefined) return `Read \`${path}\` when ${when}.`;
  return isLatin(heading) ? `${heading}: see \`${path}\`.` : `${heading}: \`${path}\``;
}

export function pointerToArchive(path: string, topic: Topic): string {
  return isLatin(topic.heading)
    ? `${topic.heading}: past work, recorded in \`${path}\`.`
    : pointerTo(path, topic, undefined);
}

/** The path that a line points to, if the line has the form of a pointer. */
export function pointedPath(line: string): string | undefined {
  const match = line.includes('`') ? POINTER.exec(line) : null;
  return match?.[1] ?? match?.[2];
}

export function holdsPointer(text: string): boolean {
  return text.split('\n').some((line) => OWN_FOLDER.test(line) && OWN_FOLDER.test(pointedPath(line) ?? ''));
}

/** Where sentences go that replace some lines: below the heading, which stays so that links to it hold. Within a list they are an item. */
export function placePointer(
  file: SourceFile,
  ranges: readonly Range[],
  paragraphs: readonly string[],
): Pointer | undefined {
  const home = homeOf(file, ranges);
  const block = file.markdown.allBlocks.find(
    ({ type, start, end }, index, all) =>
      start >= (home?.start ?? 0) &&
      isWithin(ranges, start) &&
      isWithin(ranges, end - 1) &&
      (type !== 'heading' || (start !== home?.start && isWithin(ranges, (all[index - 1]?.end ?? 0) - 1))),
  );
  if (!block) return undefined;
  const text = paragraphs.join('\n\n');
  const isInSubsection = home && block.start >= (home.children[0]?.start ?? home.end);
  if (isInSubsection && !isWithin(ranges, home.start)) return { line: home.heading.endLine, text, isBelow: true };
  if (!block.parent) return { line: block.line, text };
  const sentences = text.replace(/(?:^|\s*\n)\s*(?:- )?/g, ' ').trim();
  // A table has no place for a sentence, so the pointer is a row of it.
  if (block.type === 'row') return { line: block.line, text: `| ${sentences.replaceAll('|', '\\|')} |` };
  const lead = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?/.exec(file.lines.textOf(block.line))?.[0] ?? '';
  return { line: block.line, text: lead + sentences };
}
