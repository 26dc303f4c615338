import { groupBy } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import { type Labels, lineKey } from './labels';
import { hashOfLine, type ResidentLine } from './lines';
import { claimedRanges, type Observed } from './observe';
import { shareOf } from './precision';

const HEADING = /^#{1,6}\s/;

export interface Found {
  lines: number;
  found: number;
}

export interface Recall {
  /** Of the redundant lines, the share found; null without one. */
  recall: number | null;
  redundant: Found;
  byKind: Record<string, Found>;
  /** Here a line is also found when a `scope/` rule would move it. */
  redundantOrMoved: Found;
  notRedundant: Found;
}

export function keyOfLine(resident: ResidentLine): string {
  return lineKey({
    repo: resident.repo,
    path: resident.file.path,
    line: `${resident.line}`,
    hash: hashOfLine(resident),
  });
}

/** A heading counts with its section, since a patch drops a heading that it has emptied. */
export function isClaimed({ repo, file, line }: ResidentLine, findings: readonly Observed[]): boolean {
  const { lines } = file;
  const ranges = findings.flatMap(({ finding, ...own }) =>
    own.repo === repo && finding.path === file.path ? claimedRanges(finding) : [],
  );
  const isCovered = (number: number) => {
    const start = lines.startOf(number);
    return ranges.some((range) => range.start < start + lines.textOf(number).length && range.end > start);
  };
  if (isCovered(line)) return true;
  if (!HEADING.test(lines.textOf(line))) return false;
  const section: number[] = [];
  for (let next = line + 1; next <= lines.count && !HEADING.test(lines.textOf(next)); next++) {
    if (lines.textOf(next).trim()) section.push(next);
  }
  return section.length > 0 && section.every(isCovered);
}

export function recallOf(drawn: readonly ResidentLine[], findings: readonly Observed[], labels: Labels): Recall {
  const ofRules = (names: RegExp) =>
    findings.filter(({ run, finding }) => run === 'default' && names.test(finding.rule));
  const foundIn = (lines: ResidentLine[], by = ofRules(/^redundant\//)) => ({
    lines: lines.length,
    found: lines.filter((line) => isClaimed(line, by)).length,
  });
  const labelOf = (line: ResidentLine) => labels.lines.get(keyOfLine(line));
  const lines = drawn.filter((line) => labelOf(line)?.verdict === 'redundant');
  const kinds = [...groupBy(lines, (line) => `${labelOf(line)?.kind}`)].sort(([a], [b]) => compareText(a, b));
  const redundant = foundIn(lines);
  return {
    recall: shareOf(redundant.found, redundant.lines),
    redundant,
    byKind: Object.fromEntries(kinds.map(([kind, own]) => [kind, foundIn(own)])),
    redundantOrMoved: foundIn(lines, ofRules(/^(?:redundant|scope)\//)),
    notRedundant: foundIn(drawn.filter((line) => labelOf(line)?.verdict === 'not-redundant')),
  };
}
