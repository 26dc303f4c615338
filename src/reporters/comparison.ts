import type { Audit } from '../audit/run/audit';
import { type Comparison, type GrowthLimit, newFindings, type TokenChange } from '../audit/run/comparison';
import { harnessNamed } from '../audit/run/select-agents';
import { formatNumber, plural } from '../text/words';
import { agentLabel, indent, percentOf, type TextOptions } from './figures';
import { countFindings, inBrief, renderFindings } from './findings';
import { table } from './table';
import { inertLine } from './terminal';

const MOST_FIXED = 8;

export function describeLimit({ amount, unit }: GrowthLimit): string {
  return unit === 'percent' ? `${amount}%` : plural(amount, 'token');
}

/** "saved 120 (3.0%)", "grew by 40 (1.0%)" or "no change". */
export function describeChange({ before, saved }: TokenChange): string {
  if (saved === 0) return 'no change';
  const share = before > 0 ? ` (${percentOf(Math.abs(saved), before)})` : '';
  return `${saved > 0 ? 'saved' : 'grew by'} ${formatNumber(Math.abs(saved))}${share}`;
}

export function renderComparison(comparison: Comparison, audit: Audit, { colors, verbose }: TextOptions): string[] {
  const { against, agents, maxGrowth, fixed, unchanged, compliance } = comparison;
  const rows = agents.map((agent) => {
    const change = (agent.saved > 0 ? colors.green : String)(describeChange(agent));
    const limit = agent.overLimit && maxGrowth ? colors.red(`, past the limit of ${describeLimit(maxGrowth)}`) : '';
    const { tokenizer } = audit.inUse.find(({ harness }) => harness.id === agent.harness) ?? audit.agents[0];
    const counted = colors.dim(`${tokenizer.label}, ${tokenizer.exact ? 'exact' : 'estimated'}`);
    return [
      agentLabel(harnessNamed(agent.harness)),
      formatNumber(agent.before),
      formatNumber(agent.after),
      change + limit,
      counted,
    ];
  });
  const added = newFindings(audit, comparison);
  const fixedLines = (verbose ? fixed : fixed.slice(0, MOST_FIXED)).map((finding) => inBrief(finding, colors));
  const summary = added.length > 0 ? `New: ${countFindings(added)}.` : colors.green('No new findings.');
  return [
    colors.bold(`Resident tokens against ${inertLine(against)}`),
    ...indent(table([['', 'before', 'after'].map(colors.dim), ...rows], 'lrrll')),
    ...(compliance ? indent([`Compliance: ${compliance.before} before, ${compliance.after} after, of 100`]) : []),
    '',
    ...(added.length > 0
      ? [colors.bold('New findings'), ...renderFindings(added, colors, verbose || added.length <= 2 * MOST_FIXED)]
      : []),
    ...(fixed.length > 0 ? [colors.bold('Fixed findings'), ...indent(fixedLines), ''] : []),
    `${summary} ${formatNumber(fixed.length)} fixed, ${formatNumber(unchanged)} known and unchanged.`,
  ];
}
