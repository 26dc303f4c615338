import type { Severity } from '../../rules/rule';
import type { Finding } from '../audit/run/findings';
import { groupBy } from '../text/collections';
import { findSecrets, maskSecrets } from '../text/secrets';
import { displayWidth } from '../text/width';
import { listOf, plural, shorten } from '../text/words';
import { type Colors, inertLine } from './terminal';

const WIDEST_EXCERPT = 96;
const MOST_IN_FULL = 6;
const MOST_OF_A_RULE = 2;
const MOST_IN_BRIEF = 6;
const NOUNS: Record<Severity, string> = { error: 'error', warn: 'warning', info: 'note' };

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

function inFull(finding: Finding, colors: Colors): string[] {
  const { rule, severity, path, line, endLine, column, tokens, source } = finding;
  const color = paint(severity, colors);
  const gutter = ' '.repeat(String(line).length);
  const bar = (lead: string) => colors.dim(`${lead} |`);
  const lines = [
    `${color(colors.bold(`${severity}[${rule}]`))} ${colors.bold(inertLine(finding.message))}`,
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
  return [
    ...lines,
    ...(finding.onlyFrom
      ? [`${gutter} ${colors.dim('=')} only when the agent starts in ${inertLine(listOf(finding.onlyFrom, 3))}`]
      : []),
    `${gutter} ${colors.dim('=')} help: ${inertLine(finding.help)}`,
    colors.dim(`${gutter} = ${plural(tokens, 'token')}${basis}; source: ${source.title}`),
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

/** The gravest findings in full and the next a line each, so that a report fits a screen; `verbose` gives all in full. */
export function renderFindings(findings: readonly Finding[], colors: Colors, verbose: boolean): string[] {
  const grave = findings.filter(({ severity }) => severity !== 'info');
  const notes = findings.filter(({ severity }) => severity === 'info').sort((a, b) => b.tokens - a.tokens);
  // A rule that fires many times needs explaining only once or twice.
  const examples = new Set(
    [...groupBy(grave, ({ rule }) => rule).values()].flatMap((own) => own.slice(0, MOST_OF_A_RULE)),
  );
  const full = new Set(
    verbose || findings.length <= 2
      ? [...grave, ...notes]
      : grave.filter((finding) => examples.has(finding)).slice(0, MOST_IN_FULL),
  );
  const rest = [...grave, ...notes].filter((finding) => !full.has(finding));
  const briefCount = Math.max(MOST_IN_BRIEF, Math.min(grave.length - full.size, 3 * MOST_IN_BRIEF));
  const brief = rest.slice(0, briefCount).map((finding) => inBrief(finding, colors));
  const hidden = rest.slice(briefCount);
  const more = hidden.length > 0 ? `${countFindings(hidden)} more. ` : '';
  return [
    ...[...full].flatMap((finding) => inFull(finding, colors)),
    ...(brief.length > 0 ? [...brief, colors.dim(`${more}--verbose shows every finding in full.`), ''] : []),
  ];
}
