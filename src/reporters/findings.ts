import type { Severity } from '../../rules/rule';
import type { Finding } from '../audit/run/findings';
import { groupBy, sum } from '../text/collections';
import { findSecrets, maskSecrets } from '../text/secrets';
import { displayWidth } from '../text/width';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import { type Colors, inertLine } from './terminal';

const WIDEST_EXCERPT = 96;
const MOST_IN_FULL = 8;
const MOST_OF_A_RULE = 2;
const MOST_IN_BRIEF = 18;
const MOST_PLACES = 3;
const NOUNS: Record<Severity, string> = { error: 'error', warn: 'warning', info: 'note' };

/** Findings that share a cause. */
type Cause = [Finding, ...Finding[]];

function paint(severity: Severity, colors: Colors): (text: string) => string {
  return { error: colors.red, warn: colors.yellow, info: colors.cyan }[severity];
}

/** The first line of a finding with credentials masked, cut to a window, and the part of it to underline. */
export function excerptOf({
  file,
  range,
  line,
}: Finding): { before: string; marked: string; after: string } | undefined {
  if (!file?.isLegible || !range) return undefined;
  const whole = file.lineAround(file.lines.startOf(line));
  const source = file.slice(whole);
  // A key block's later lines are secret only in the light of its first.
  const holdsSecret = findSecrets(file.text).some(({ start, end }) => start < whole.end && end > whole.start);
  if (holdsSecret) {
    const masked = maskSecrets(source);
    return { before: '', marked: masked === source ? '[masked]' : shorten(masked, WIDEST_EXCERPT), after: '' };
  }
  const start = range.start - whole.start;
  const end = Math.min(range.end, whole.end) - whole.start;
  const from = end > WIDEST_EXCERPT ? Math.max(0, start - 24) : 0;
  const to = from + WIDEST_EXCERPT;
  const piece = (a: number, b: number) => source.slice(a, Math.min(b, to)).replace(/^\ufeff/, '');
  return {
    before: (from > 0 ? '…' : '') + piece(from, start),
    marked: piece(start, end),
    after: piece(end, to) + (source.length > to ? '…' : ''),
  };
}

function tokensOf(findings: readonly Finding[]): number {
  return sum(findings.map(({ tokens }) => tokens));
}

function placesOf(findings: readonly Finding[]): string[] {
  return [...new Set(findings.map(({ path, line }) => `${path}:${line}`))];
}

function headlineOf(cause: Cause): string {
  const [{ message, sharedCause = message }] = cause;
  return cause.length > 1 ? `${sharedCause} (${plural(cause.length, 'finding')})` : message;
}

function inFull(cause: Cause, colors: Colors): string[] {
  const [finding] = cause;
  const { rule, severity, path, line, endLine, column, source } = finding;
  const color = paint(severity, colors);
  const gutter = ' '.repeat(String(line).length);
  const bar = (lead: string) => colors.dim(`${lead} |`);
  const lines = [
    `${color(colors.bold(`${severity}[${rule}]`))} ${colors.bold(inertLine(headlineOf(cause)))}`,
    `${gutter}${colors.dim('-->')} ${inertLine(path)}:${line}:${column}${endLine > line ? colors.dim(` to line ${endLine}`) : ''}`,
  ];
  const excerpt = excerptOf(finding);
  if (excerpt && (excerpt.before + excerpt.marked + excerpt.after).trim() !== '') {
    const [before, marked, after] = [excerpt.before, excerpt.marked, excerpt.after].map(inertLine) as [
      string,
      string,
      string,
    ];
    lines.push(
      `${bar(String(line))} ${before}${marked}${after}`,
      `${bar(gutter)} ${' '.repeat(displayWidth(before))}${color('^'.repeat(Math.max(1, displayWidth(marked))))}`,
    );
  }
  const basis = finding.evidence === 'heuristic' ? ', heuristic' : '';
  const [, ...elsewhere] = placesOf(cause);
  const remarks = [
    ...(cause.length > 1 && finding.sharedCause ? [`here: ${finding.message}`] : []),
    ...(elsewhere.length > 0 ? [`also at ${listOf(elsewhere, MOST_PLACES)}`] : []),
    ...(finding.onlyFrom ? [`only when the agent starts in ${listOf(finding.onlyFrom, MOST_PLACES)}`] : []),
    `help: ${finding.help}`,
  ];
  return [
    ...lines,
    ...remarks.map((remark) => `${gutter} ${colors.dim('=')} ${inertLine(remark)}`),
    colors.dim(`${gutter} = ${plural(tokensOf(cause), 'token')}${basis}; source: ${source.title}`),
    '',
  ];
}

export function inBrief(
  {
    rule,
    severity,
    path,
    line,
    tokens,
    message,
  }: Pick<Finding, 'rule' | 'severity' | 'path' | 'line' | 'tokens' | 'message'>,
  colors: Colors,
): string {
  const size = tokens > 0 ? colors.dim(` (${plural(tokens, 'token')})`) : '';
  return `${paint(severity, colors)(`${severity}[${rule}]`)} ${inertLine(path)}:${line} ${inertLine(shorten(message, 140))}${size}`;
}

/** "1 error and 2 notes". */
export function countFindings(findings: readonly Pick<Finding, 'severity'>[]): string {
  return listOf(
    [...groupBy(findings, ({ severity }) => severity)].map(([severity, own]) => plural(own.length, NOUNS[severity])),
  );
}

/** The findings that one change would fix, the gravest first. */
export function byCause(findings: readonly Finding[]): Cause[] {
  return [
    ...groupBy(findings, ({ sharedCause, rule, message }) => sharedCause ?? `${rule}\n${message}`).values(),
  ] as Cause[];
}

/** Errors and warnings, each cause once. When there are too many to read, the later ones get a line each. */
function renderGrave(causes: readonly Cause[], colors: Colors): string[] {
  // A rule that fires many times needs explaining only once or twice.
  const examples = new Set(
    [...groupBy(causes, ([{ rule }]) => rule).values()].flatMap((own) => own.slice(0, MOST_OF_A_RULE)),
  );
  const full =
    causes.length <= MOST_IN_FULL ? causes : causes.filter((one) => examples.has(one)).slice(0, MOST_IN_FULL);
  const rest = causes.filter((cause) => !full.includes(cause));
  const hidden = rest.slice(MOST_IN_BRIEF).flat();
  return [
    ...full.flatMap((cause) => inFull(cause, colors)),
    ...rest
      .slice(0, MOST_IN_BRIEF)
      .map((cause) => inBrief({ ...cause[0], message: headlineOf(cause), tokens: tokensOf(cause) }, colors)),
    ...(hidden.length > 0 ? [`${countFindings(hidden)} more; --verbose shows them.`] : []),
    ...(rest.length > 0 ? [''] : []),
  ];
}

/** A line for the notes of one rule, which shows the largest. */
function notesInBrief(notes: readonly Finding[], colors: Colors): string {
  const [largest] = notes.toSorted((a, b) => b.tokens - a.tokens) as Cause;
  const others = notes.length > 1 ? colors.dim(`, and ${formatNumber(notes.length - 1)} more of this rule`) : '';
  return inBrief(largest, colors) + others;
}

/** Whether `shrink` offers the change that a finding proposes. */
export function isSuggestion({ evidence, proposal }: Finding): boolean {
  return evidence === 'heuristic' && !!proposal && !('edits' in proposal);
}

/** One line for all that rests on a reading of prose. */
function judgementsInBrief(notes: readonly Finding[], colors: Colors): string {
  const suggestions = notes.filter(isSuggestion);
  const others = notes.length - suggestions.length;
  const shrink = `${plural(tokensOf(suggestions), 'token')} could go or load on demand (see ctxtare shrink)`;
  const parts = [
    ...(suggestions.length > 0 ? [shrink] : []),
    ...(others > 0 ? [`--verbose shows ${suggestions.length > 0 ? 'the rest' : others > 1 ? 'them' : 'it'}`] : []),
  ];
  return `${colors.cyan('info')} ${plural(notes.length, 'note rests', 'notes rest')} only on a reading of the prose: ${parts.join('; ')}`;
}

/**
 * Errors and warnings in full, a line for each rule's notes, and one line for all heuristic notes. `verbose` gives every
 * finding in full at its own place.
 */
export function renderFindings(findings: readonly Finding[], colors: Colors, verbose: boolean): string[] {
  if (verbose) return findings.flatMap((finding) => inFull([finding], colors));
  const notes = findings.filter(({ severity }) => severity === 'info');
  const facts = notes.filter(({ evidence }) => evidence === 'enforced');
  const judgements = notes.filter(({ evidence }) => evidence === 'heuristic');
  return [
    ...renderGrave(byCause(findings.filter(({ severity }) => severity !== 'info')), colors),
    ...[...groupBy(facts, ({ rule }) => rule).values()].map((own) => notesInBrief(own, colors)),
    ...(judgements.length > 0 ? [judgementsInBrief(judgements, colors)] : []),
    ...(notes.length > 0 ? [''] : []),
  ];
}
