import type { Load } from '../patch/carry';
import { namesFile } from './sites';
import type { Target } from './targets';

/** The text of some targets in one file. Where the owner names its subject, the headings above it stay behind. */
export function loadOf(targets: readonly [Target, ...Target[]]): Load {
  const ranges = targets.map(({ span }) => span).sort((a, b) => a.start - b.start);
  const isTitled = targets.some(({ choice }) => choice.heading !== undefined);
  const isNamed = targets.some(({ choice }) => namesFile(choice.to));
  return { file: targets[0].file, ranges, repairs: [], headings: isTitled ? 'none' : isNamed ? 'nearest' : undefined };
}

/** The owner's heading for a target, at the rank that fits above its text. */
export function ownHeading({ file, span, choice }: Target, ranksUp = 0): string | undefined {
  const first = file.markdown.sections.find(({ start }) => start >= span.start && start < span.end)?.heading;
  const level = Math.max(1, (first?.level ?? 1) - ranksUp);
  return choice.heading && `${'#'.repeat(level)} ${choice.heading.replace(/^#+ /, '').replace(/\s+/g, ' ').trim()}\n`;
}
