import {
  type Evidence,
  type Problem,
  type Rule,
  SEVERITIES,
  type Severity,
  type Source,
  type Subject,
} from '../../../rules/rule';
import type { Harness } from '../../harnesses/harness';
import type { Proposal } from '../../prose/proposal';
import { groupBy } from '../../text/collections';
import { shortHash } from '../../text/hash';
import { type Range, textOf } from '../../text/ranges';
import { maskForFingerprint, maskSecrets } from '../../text/secrets';
import { compareText, listOf } from '../../text/words';
import type { SourceFile } from '../../workspace/source-file';

/** A finding as the JSON report gives it. */
export interface ReportedFinding {
  rule: string;
  severity: Severity;
  evidence: Evidence;
  harnesses: string[];
  path: string;
  line: number;
  endLine: number;
  column: number;
  /** Just past the last character. */
  endColumn: number;
  tokens: number;
  message: string;
  help: string;
  source: Source;
  /** The same after lines move, and in any checkout folder. */
  fingerprint: string;
  /** The one thing to fix, in the same words in every finding that it causes. */
  sharedCause?: string;
  /** With `--cwd all`: the working folders from which alone it arises. */
  onlyFrom?: string[];
}

export interface Finding extends ReportedFinding {
  file?: SourceFile;
  range?: Range;
  proposal?: Proposal;
  formerRule?: string;
  since?: number;
  lostIn?: Problem['lostIn'];
}

/** A problem as one rule raised it for one agent. */
export interface Raised {
  rule: Rule;
  subject: Subject;
  problem: Problem;
  severity: Severity;
}

export function pathOf({ at }: Problem): string {
  return typeof at === 'string' ? at : at.path;
}

export function isAtLeast(severity: Severity, threshold: Severity): boolean {
  return SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);
}

/** The text that a proposal would take out of the resident context. */
export function removedRanges({ proposal, range }: Pick<Problem, 'proposal' | 'range'>): Range[] {
  if (!proposal || 'edits' in proposal) return [];
  return proposal.ranges ?? (range ? [range] : []);
}

function labelOf({ label, evidence }: Harness): string {
  return evidence === 'documented' ? `${label} (documented)` : label;
}

function messageOf({ message }: Problem, agents: string): string {
  return typeof message === 'string' ? message : message(agents);
}

function positionOf(file: SourceFile | undefined, range: Range | undefined) {
  if (!file || !range) return { line: 1, endLine: 1, column: 1, endColumn: 1 };
  const end = range.start + file.slice(range).trimEnd().length;
  const line = file.lines.lineAt(range.start);
  const endLine = file.lines.lineAt(Math.max(range.start, end - 1));
  const columnOf = (offset: number, ofLine: number) =>
    Math.max(1, offset - file.lines.startOf(ofLine) + (ofLine === 1 && file.hasBom ? 0 : 1));
  return { line, endLine, column: columnOf(range.start, line), endColumn: columnOf(end, endLine) };
}

function tokensOf({ problem, subject }: Raised, file: SourceFile | undefined): number {
  const { affected, range } = problem;
  if (affected !== undefined) return typeof affected === 'number' ? affected : subject.count(affected, file);
  const removed = removedRanges(problem);
  return file && range ? subject.count(textOf(file.text, removed.length > 0 ? removed : [range]), file) : 0;
}

function merge(group: Raised[]): Finding {
  const gravest = group.reduce((worst, next) => (isAtLeast(worst.severity, next.severity) ? worst : next));
  const { rule, problem, severity } = gravest;
  const file = typeof problem.at === 'string' ? undefined : problem.at;
  const harnesses = [...new Set(group.map(({ subject }) => subject.harness))];
  const identity = problem.key ?? (file && problem.range ? file.slice(problem.range) : '');
  return {
    rule: rule.name,
    severity,
    evidence: problem.evidence ?? rule.evidence,
    harnesses: harnesses.map(({ id }) => id),
    path: pathOf(problem),
    ...positionOf(file, problem.range),
    tokens: tokensOf(gravest, file),
    message: maskSecrets(messageOf(problem, listOf(harnesses.map(labelOf)))),
    help: maskSecrets(problem.help),
    source: problem.source ?? rule.source,
    // A hash of a credential could be guessed against, so it is masked first.
    fingerprint: [
      problem.formerRule ?? rule.name,
      pathOf(problem),
      maskForFingerprint(identity).trim().split(/\s+/).join(' '),
    ]
      .join('\n')
      .normalize(),
    ...(problem.sharedCause && { sharedCause: maskSecrets(problem.sharedCause) }),
    formerRule: problem.formerRule,
    since: problem.since ?? rule.since,
    lostIn: problem.lostIn,
    file,
    range: problem.range,
    proposal: problem.proposal,
  };
}

export function bySeverity(a: Finding, b: Finding): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}

function byPlace(a: Finding, b: Finding): number {
  return (
    compareText(a.path, b.path) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule) ||
    compareText(a.message, b.message)
  );
}

/** Merges what several agents share, and gives each finding its fingerprint. The gravest come first, then by place. */
export function toFindings(raised: readonly Raised[]): Finding[] {
  const sameFinding = ({ rule, problem }: Raised) =>
    [rule.name, pathOf(problem), problem.range?.start, messageOf(problem, '')].join('\n');
  const findings = [...groupBy(raised, sameFinding).values()].map(merge).sort(byPlace);
  for (const [identity, twins] of groupBy(findings, ({ fingerprint }) => fingerprint)) {
    for (const [ordinal, finding] of twins.entries()) finding.fingerprint = shortHash(`${identity}\n${ordinal}`);
  }
  return findings.sort(bySeverity);
}
