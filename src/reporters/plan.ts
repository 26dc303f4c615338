import type { Action, Change, Omission } from '../patch';
import { ACTIONS, type Advice, type Plan, savingOf } from '../patch/plan';
import { formatNumber, plural, shorten } from '../text/words';
import { prose } from './markdown-text';
import { type NextCall, renderNextCall } from './shrink';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

/** A titled table, for either format. Its first column is a number of tokens. */
interface Group {
  title: string;
  summary: string;
  columns: string[];
  rows: { cells: string[]; detail: string }[];
}

const TITLES: Record<Action, string> = {
  delete: 'Delete',
  move: 'Move',
  archive: 'Archive',
  repair: 'Repair',
  reference: 'Replace by a reference',
};
const COLUMNS = ['Tokens', 'Type', 'Place', 'Rule', 'Fingerprint'];

export function describeProjection({ label, exact, before, after }: Plan['agents'][number]): string {
  const lead = `${label}: ${exact ? '' : 'about '}${formatNumber(before)}`;
  if (after === before) return `${lead} resident tokens, as before`;
  const difference = formatNumber(Math.abs(before - after));
  const percent = Math.round((1 - after / before) * 100);
  const change = after < before ? `${difference} fewer, ${percent}%` : `${difference} more`;
  return `${lead} -> ${formatNumber(after)} resident tokens (${change})`;
}

function placeOf({ path, line, endLine }: Advice | Change): string {
  return endLine > line ? `${path}:${line}-${endLine}` : `${path}:${line}`;
}

function cellsOf(item: Change | Omission): string[] {
  return [formatNumber(item.tokens), item.type, placeOf(item), item.rule, item.fingerprint];
}

function detailOf({ message, destination }: Change): string {
  if (!destination) return message;
  return `${message}. To ${destination.path}${destination.trigger ? `, read ${destination.trigger}` : ''}`;
}

function groupsOf({ changes, omissions, advice }: Plan): Group[] {
  const byAction = ACTIONS.map((action) => {
    const own = changes.filter((change) => change.action === action);
    return {
      title: TITLES[action],
      summary: `${plural(own.length, 'change')}, ${plural(savingOf(own), 'token')}`,
      columns: [...COLUMNS, 'Why'],
      rows: own.map((change) => ({ cells: cellsOf(change), detail: detailOf(change) })),
    };
  });
  const leftOut = {
    title: 'Left to you',
    summary: 'proposed, but in no patch',
    columns: [...COLUMNS, 'Why not'],
    rows: omissions.map((item) => ({ cells: cellsOf(item), detail: `${item.message}. Left out: ${item.reason}` })),
  };
  const wordy = {
    title: 'Condense',
    summary: 'advice with no patch: long prose that only a writer can shorten',
    columns: ['Tokens', 'Place', 'Section'],
    rows: advice.map((item) => ({
      cells: [formatNumber(item.tokens), placeOf(item), shorten(item.title, 60)],
      detail: '',
    })),
  };
  return [...byAction, leftOut, wordy].filter(({ rows }) => rows.length > 0);
}

function totalOf({ changes, total }: Plan): string {
  if (changes.length === 0) return 'Total: nothing to change';
  const tokens = plural(Math.abs(total), 'token');
  return `Total: ${plural(changes.length, 'change')}, ${total < 0 ? `${tokens} more now loading` : `${tokens} saved`}`;
}

function commandFor({ changes }: Plan): string {
  const moves = changes.some(({ destination }) => destination);
  return `ctxtare --fix${moves ? ' --demote' : ''}`;
}

export function renderPlan(plan: Plan, next: NextCall, colors: Colors): string {
  const lines = groupsOf(plan).flatMap(({ title, summary, rows }) => {
    const width = Math.max(...rows.map(({ cells }) => cells[0]?.length ?? 0));
    const aligned = table(
      rows.map(({ cells }) => cells.map(inertLine)),
      'r',
    );
    const body = rows.flatMap(({ detail }, index) => [
      `  ${aligned[index]}`,
      ...(detail ? [`${' '.repeat(width + 4)}${colors.dim(inertLine(detail))}`] : []),
    ]);
    return [`${colors.bold(title)} ${colors.dim(`(${summary})`)}`, ...body, ''];
  });
  lines.push(colors.bold(totalOf(plan)), ...plan.agents.map((agent) => `  ${describeProjection(agent)}`));
  const hint = `\`${commandFor(plan)}\` prints the patch; --only RULE or --only FINGERPRINT picks a part of it.`;
  return [...lines, '', ...(plan.changes.length > 0 ? [colors.dim(hint)] : []), ...renderNextCall(next)].join('\n');
}

export function renderPlanAsMarkdown(plan: Plan, next: NextCall): string {
  const row = (cells: string[]) => `| ${cells.join(' | ')} |`;
  const sections = groupsOf(plan).flatMap(({ title, summary, columns, rows }) => [
    `## ${title} (${summary})`,
    '',
    row(columns),
    row(columns.map((_, index) => (index === 0 ? '--:' : '---'))),
    ...rows.map(({ cells, detail }) => row([...cells, ...(detail ? [detail] : [])].map((cell) => prose(cell, true)))),
    '',
  ]);
  const agents = plan.agents.map((agent) => `- ${describeProjection(agent)}`);
  const hint = plan.changes.length > 0 ? ['', `\`${commandFor(plan)}\` prints the patch.`] : [];
  return [
    '# Context plan',
    '',
    ...sections,
    `## ${totalOf(plan)}`,
    '',
    ...agents,
    ...hint,
    '',
    'The rest is your choice:',
    '',
    ...renderNextCall(next).map((line) => `    ${line}`),
  ].join('\n');
}
