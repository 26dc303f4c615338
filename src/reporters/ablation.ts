import type { AblationReport } from '../probes/ablation/run';
import type { AblationVerdict, ProbeResult, Side } from '../probes/ablation/verdict';
import { groupBy } from '../text/collections';
import { formatNumber, listOf, plural } from '../text/words';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const MEANINGS: Record<AblationVerdict, string> = {
  safe: 'the answers hold up without it, as far as these probes can tell.',
  signal: 'the answers depend on what was cut.',
  inconclusive: 'these runs do not show whether the cut is safe.',
};

function paint(verdict: AblationVerdict, colors: Colors): string {
  return { safe: colors.green, signal: colors.red, inconclusive: colors.yellow }[verdict](verdict);
}

function sideCell({ mean, hits }: Side, markers: number): string {
  return mean === null ? 'failed' : `${mean}/${markers} (${hits.map((count) => count ?? 'failed').join(' ')})`;
}

function rowOf(result: ProbeResult, colors: Colors): string[] {
  const { spread, markers } = result;
  return [
    inertLine(result.name),
    sideCell(result.with, markers.length),
    sideCell(result.without, markers.length),
    String(result.drop ?? '-'),
    spread ? `${spread.min} to ${spread.max}` : '-',
    result.severity ?? '-',
    paint(result.verdict, colors),
  ];
}

function detailsOf(result: ProbeResult): string[] {
  const quoted = (markers: string[]) => listOf(markers.map((marker) => `"${marker}"`));
  const lost = result.without.missed.filter((marker) => !result.with.missed.includes(marker));
  const failures = (['with', 'without'] as const).flatMap((side) =>
    [...groupBy(result[side].failures, (reason) => reason)].map(
      ([reason, same]) => `${plural(same.length, 'run')} ${side} the target failed: ${reason}`,
    ),
  );
  const lines = [
    ...(lost.length > 0 ? [`missed only without the target: ${quoted(lost)}`] : []),
    ...(result.with.missed.length > 0 ? [`missed with the target: ${quoted(result.with.missed)}`] : []),
    ...failures,
  ];
  if (lines.length === 0) return [];
  const heading = `${result.name}: ${listOf(result.reasons) || 'it drops one marker'}`;
  return ['', heading, ...lines.map((line) => `  ${line}`)].map(inertLine);
}

export function renderAblation(report: AblationReport, colors: Colors): string {
  const { made, reused } = report.calls;
  const calls = `${plural(made, 'call')}${reused > 0 ? `, ${plural(reused, 'answer')} from the baseline` : ''}`;
  const header = ['probe', 'with', 'without', 'drop', 'spread', 'severity', 'verdict'].map(colors.dim);
  return [
    `${colors.bold(inertLine(report.target))}, asked through ${inertLine(report.runner)} (${calls})`,
    '',
    ...table([header, ...report.probes.map((result) => rowOf(result, colors))], 'lllrlll'),
    ...report.probes.flatMap(detailsOf),
    '',
    `${colors.bold(paint(report.verdict, colors))}: ${MEANINGS[report.verdict]}`,
  ].join('\n');
}

/** On a terminal the line rewrites itself; in a log each step is a line of its own. */
export function renderProgress(done: number, total: number, isTerminal: boolean): string {
  const line = `ctxtare: ${formatNumber(done)} of ${plural(total, 'call')} done`;
  return isTerminal ? `\r${line}${done === total ? '\n' : ''}` : `${line}\n`;
}
