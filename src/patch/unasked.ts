import type { Audit } from '../audit/run/audit';
import { isAtLeast, removedRanges } from '../audit/run/findings';
import { HARNESSES } from '../harnesses';
import type { Block } from '../markdown/document';
import { plainHistory, plainTours } from '../prose/plain-sections';
import { isFileTitle } from '../prose/section-ids';
import { groupBy } from '../text/collections';
import { clipRanges, contains, mergeRanges, overlaps, type Range, subtractRanges, textOf } from '../text/ranges';
import { basename, join } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { isMove, type Proposed } from './change';
import { linesOf, wholeLines } from './cut';
import { pointedPath } from './pointer';
import { readersOf } from './readers';
import { isLeadIn } from './structure';

/** A shorter tour is the reader's orientation, and a pointer with no occasion is a poor trade for it. */
const LEAST_TOUR_TOKENS = 200;
const SHORTEST_REPEAT = 80;
const MOST_REPEATS = 5;

/** The text that a finding touches and that can go as it is. */
function plainSections(audit: Audit, finding: Proposed, file: SourceFile): Range[] {
  const { workspace, findings } = audit;
  const isArchive = finding.proposal.action === 'archive';
  if (!isArchive && finding.rule !== 'redundant/file-tour') return [];
  const ranges = mergeRanges(removedRanges(finding));
  // A false line is to be mended, not put out of sight.
  const faults = findings.filter(
    (found) =>
      found.file === file &&
      (found.rule.startsWith('stale/') || (isAtLeast(found.severity, 'warn') && !found.proposal)),
  );
  // A drawing of a folder that has moved as a whole fits its new place, and so has no finding of its own.
  const showsLostFolder = (own: Range, fault: Range) => {
    const top = /^[\w.-]+\//.exec(file.slice(fault))?.[0];
    return !!top && !workspace.exists(join(workspace.root, top)) && file.slice(own).includes(`\n${top}`);
  };
  const isLong = (own: Range) =>
    readersOf(audit, file).every(({ tokenizer }) => tokenizer.count(file.slice(own)) >= LEAST_TOUR_TOKENS);
  const plain = (isArchive ? file.memo(plainHistory) : plainTours(file, workspace.tree).filter(isLong)).filter(
    (own) => !faults.some(({ range }) => range && (contains(own, range) || showsLostFolder(own, range))),
  );
  // The tours under one heading go together or not at all.
  const leavesSibling = (own: Range) => {
    const { parent } = file.markdown.sections.find(({ start }) => start === own.start) ?? {};
    const siblings = parent && !isFileTitle(file, parent) ? parent.children : [];
    return siblings.some((one) => clipRanges(ranges, one).length > 0 && !plain.some((other) => overlaps(other, one)));
  };
  return plain.filter((own) => clipRanges(ranges, own).length > 0 && (isArchive || !leavesSibling(own)));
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
    const range = plainSections(audit, finding, file).find(
      (own) => !going.some((other) => overlaps(other, own)) && saysMoreThanPointers(file, [...going, own]),
    );
    if (!range || 'edits' in finding.proposal) return [];
    going.push(range);
    const place = linesOf(file, range);
    return { ...finding, ...place, isUnasked: true, proposal: { ...finding.proposal, ranges: [range] } };
  });
}

/** What is left of a list, a table or a drawing would read as if it were all. */
function deletionsIn(file: SourceFile, findings: readonly Proposed[]): Proposed[] {
  const rangesOf = (finding: Proposed) =>
    mergeRanges(removedRanges(finding).map((own) => wholeLines(file, own) ?? own));
  const going = mergeRanges(findings.flatMap(rangesOf));
  const torn = file.markdown.blocks.filter((block) => {
    const own = clipRanges(going, block);
    if (own.length === 0 || !['list', 'table', 'code'].includes(block.type)) return false;
    const rows = block.type === 'table' ? { start: block.children[1]?.start ?? block.start, end: block.end } : block;
    return /[\p{L}\p{N}]/u.test(textOf(file.text, subtractRanges(rows, own)).replace(/^\s*(?:```|~~~).*/gm, ''));
  });
  // So would the other labelled lists of a section.
  for (const { blocks } of file.markdown.sections) {
    const lists = blocks.filter(
      ({ type }, index) => type === 'list' && index > 0 && isLeadIn(blocks[index - 1] as Block),
    );
    if (lists.some((list) => clipRanges(going, list).length === 0)) torn.push(...lists);
  }
  // A repeated section goes whole, or its rest would stand there without what framed it.
  for (const { blocks } of file.markdown.sections) {
    const staysRepeated = (block: Block) =>
      clipRanges(going, block).length === 0 &&
      block.content.length >= SHORTEST_REPEAT &&
      file.text.indexOf(file.slice(block)) < block.start;
    if (blocks.some((block) => clipRanges(going, block).length > 0) && blocks.some(staysRepeated)) torn.push(...blocks);
  }
  const spared = mergeRanges(torn);
  const whole = findings.filter((finding) => !rangesOf(finding).some((range) => clipRanges(spared, range).length > 0));
  return whole.length < findings.length ? deletionsIn(file, whole) : whole;
}

function isMainFile(path: string): boolean {
  return HARNESSES.some(({ places }) => basename(places.instructions[0] ?? '') === basename(path));
}

/** One client may read two agents' main files, while that agent's editor or review bot reads only its own. */
function repeatsAnotherMainFile(audit: Audit, file: SourceFile, finding: Proposed): boolean {
  if (finding.proposal.type !== 'duplicate' || !isMainFile(file.path)) return false;
  const lines = textOf(file.text, removedRanges(finding))
    .split('\n')
    .map((line) => line.trim());
  const longest = lines.reduce((most, line) => (line.length > most.length ? line : most), '');
  if (file.text.indexOf(longest) !== file.text.lastIndexOf(longest)) return false;
  const holders = readersOf(audit, file)
    .flatMap((agent) => agent.entriesOf('resident'))
    .filter((entry) => entry.file !== file && entry.text.includes(longest));
  return (
    holders.length > 0 &&
    holders.every(
      ({ path, via = [] }) =>
        !via.some((place) => place.file === file) && isMainFile(path) && basename(path) !== basename(file.path),
    )
  );
}

/** The proposals that need no judgement. Of a move, that is a whole section: a tour of real files, or history. */
export function withoutJudgement(audit: Audit, findings: readonly Proposed[]): Proposed[] {
  const sure = findings.filter(({ proposal }) => !proposal.needsChoice);
  return [...groupBy(sure, ({ file }) => file)].flatMap(([file, own]) => {
    if (!file) return own;
    const deletions = own.filter(
      (one) => one.proposal.action === 'delete' && !repeatsAnotherMainFile(audit, file, one),
    );
    // So many holes leave a file in pieces, and mostly mean that a tool wrote both copies.
    const repeats = deletions.filter(({ proposal }) => proposal.type === 'duplicate');
    const wanted = repeats.length > MOST_REPEATS ? deletions.filter((one) => !repeats.includes(one)) : deletions;
    const repairs = own.filter(({ proposal }) => 'edits' in proposal);
    return [...repairs, ...deletionsIn(file, wanted), ...movesIn(audit, file, own.filter(isMove))];
  });
}
