import type { Audit } from '../audit/run/audit';
import { isAtLeast, removedRanges } from '../audit/run/findings';
import type { Section } from '../markdown/document';
import { isFileTitle } from '../prose/section-ids';
import { groupBy } from '../text/collections';
import { clipRanges, contains, mergeRanges, overlaps, type Range, subtractRanges, textOf } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import { isMove, type Proposed } from './change';
import { wholeLines } from './cut';
import { isHistory, isTour } from './plain-sections';
import { pointedPath } from './pointer';

/** About 200 tokens, in bytes, which are the same for every agent. Less is not worth a file and a tool call. */
const LEAST_BYTES = 500;

/** The outermost sections that a finding touches and that can go as they are. */
function plainSections(audit: Audit, finding: Proposed, file: SourceFile): Section[] {
  const { rule, proposal } = finding;
  if (rule !== 'redundant/file-tour' && proposal.action !== 'archive') return [];
  const ranges = mergeRanges(removedRanges(finding));
  // In a document, a false line would no longer be reported.
  const faults = audit.findings.filter(
    (found) =>
      found.file === file &&
      (found.rule.startsWith('stale/') || (isAtLeast(found.severity, 'warn') && !found.proposal)),
  );
  const plain = file.markdown.sections.filter(
    (section) =>
      clipRanges(ranges, section).length > 0 &&
      !isFileTitle(file, section) &&
      Buffer.byteLength(file.slice(section)) >= LEAST_BYTES &&
      !faults.some(({ range }) => range && contains(section, range)) &&
      (proposal.action === 'archive' ? isHistory(file, section) : isTour(file, section, audit.workspace.tree)),
  );
  return plain.filter((section) => !plain.some((outer) => outer !== section && contains(outer, section)));
}

function saysMoreThanPointers(file: SourceFile, going: readonly Range[]): boolean {
  return file.markdown.blocks.some(
    (block) =>
      block.type !== 'heading' &&
      block.type !== 'rule' &&
      !going.some((range) => contains(range, block)) &&
      !pointedPath(block.content),
  );
}

/** Each finding takes its first such section. It arises again for the next, in the next round. */
function movesIn(audit: Audit, file: SourceFile, findings: readonly Proposed[]): Proposed[] {
  const going: Range[] = [];
  return findings.flatMap((finding) => {
    const section = plainSections(audit, finding, file).find(
      (own) => !going.some((range) => overlaps(range, own)) && saysMoreThanPointers(file, [...going, own]),
    );
    if (!section || 'edits' in finding.proposal) return [];
    const last = file.markdown.blocks.findLast((block) => contains(section, block) && block.type !== 'rule');
    const range = { start: section.start, end: last?.end ?? section.end };
    going.push(range);
    const place = { line: section.heading.line, endLine: file.lines.lineAt(range.end - 1) };
    return { ...finding, ...place, proposal: { ...finding.proposal, ranges: [range] } };
  });
}

/** What is left of a list, a table or a drawing would read as if it were all. */
function deletionsIn(file: SourceFile, findings: readonly Proposed[]): Proposed[] {
  const linesOf = (finding: Proposed) => mergeRanges(removedRanges(finding).map((own) => wholeLines(file, own) ?? own));
  const going = mergeRanges(findings.flatMap(linesOf));
  const torn = file.markdown.blocks.filter((block) => {
    const own = clipRanges(going, block);
    if (own.length === 0 || !['list', 'table', 'code'].includes(block.type)) return false;
    const rows = block.type === 'table' ? { start: block.children[1]?.start ?? block.start, end: block.end } : block;
    return /[\p{L}\p{N}]/u.test(textOf(file.text, subtractRanges(rows, own)).replace(/^\s*(?:```|~~~).*/gm, ''));
  });
  const whole = findings.filter((finding) => !linesOf(finding).some((range) => clipRanges(torn, range).length > 0));
  return whole.length < findings.length ? deletionsIn(file, whole) : whole;
}

/** The proposals that need no judgement. Of a move, that is a whole section: a tour of real files, or history. */
export function withoutJudgement(audit: Audit, findings: readonly Proposed[]): Proposed[] {
  const sure = findings.filter(({ proposal }) => !proposal.needsChoice);
  return [...groupBy(sure, ({ file }) => file)].flatMap(([file, own]) => {
    if (!file) return own;
    const deletions = own.filter(({ proposal }) => proposal.action === 'delete');
    const repairs = own.filter(({ proposal }) => 'edits' in proposal);
    return [...repairs, ...deletionsIn(file, deletions), ...movesIn(audit, file, own.filter(isMove))];
  });
}
