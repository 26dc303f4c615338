import type { Audit } from '../audit/run/audit';
import { filesByAgent, type MatrixCell } from '../audit/views/matrix';
import { formatNumber } from '../text/words';
import { indent, type TextOptions } from './figures';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const MOST_ROWS = 16;

function cellText(cell: MatrixCell | undefined, colors: Colors): string {
  if (!cell) return colors.dim('-');
  const { resident, onDemand, dropped } = cell;
  const loss = colors.red('!');
  if (resident > 0) return formatNumber(resident) + (dropped > 0 ? loss : '');
  return dropped > 0 && onDemand === 0
    ? colors.red('dropped')
    : colors.dim(`(${formatNumber(onDemand)})`) + (dropped > 0 ? loss : '');
}

/** The table of files against agents. */
export function renderMatrix({ agents, inUse }: Audit, { colors, verbose }: TextOptions): string[] {
  const all = filesByAgent(agents, !verbose);
  const shown = verbose ? all : all.slice(0, MOST_ROWS);
  const rows = [
    ['', ...agents.map(({ harness }) => colors.bold(harness.id))],
    ...shown.map(({ label, cells }) => [inertLine(label), ...cells.map((cell) => cellText(cell, colors))]),
    ...(all.length > shown.length ? [[colors.dim(`${all.length - shown.length} more; --verbose lists them`)]] : []),
    [colors.bold('resident'), ...agents.map((agent) => colors.bold(formatNumber(agent.total('resident'))))],
    ['tokens', ...agents.map(({ tokenizer }) => `${tokenizer.exact ? '' : '~'}${tokenizer.id}`)].map(colors.dim),
    ['basis', ...agents.map(({ harness }) => harness.evidence)].map(colors.dim),
    ['in use here', ...agents.map((agent) => (inUse.includes(agent) ? 'yes' : 'no'))].map(colors.dim),
  ];
  const legend = 'Resident tokens; (n) loads on demand; ! a part is dropped; - not read; ~ estimated.';
  return [
    colors.bold('Who loads what'),
    ...indent([...table(rows, `l${'r'.repeat(agents.length)}`), colors.dim(legend)]),
    '',
  ];
}
