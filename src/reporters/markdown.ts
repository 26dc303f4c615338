import type { Audit } from '../audit/run/audit';
import type { Comparison, KnownFinding } from '../audit/run/comparison';
import type { Finding } from '../audit/run/findings';
import type { Outcome } from '../audit/views/outcome';
import { residentItems } from '../audit/views/weights';
import { maskSecrets } from '../text/secrets';
import { formatNumber, listOf, shorten } from '../text/words';
import { changesTable, comparisonTable } from './comparison/tables';
import { growthFailures, NEWER_RULES, remarksOf } from './comparison/wording';
import { agentLabel, type TextOptions } from './figures';
import { code, prose } from './markdown-text';
import { adviceOf, basisOf, findingsThatCount, headlineOf, unmeasuredGroups, verdictOf } from './overview';
import { type Cell, matrixTable, type Table, tablesOf } from './overview-tables';

/** Characters for each part. With all tables and lists, they add up to under 55,000; a GitHub comment holds 65,536. */
const ROOM = { table: 2_500, findings: 14_000, fixed: 3_000, unmeasured: 3_000, remarks: 2_000 };
const LONGEST_TEXT = 300;
const SEVERITY_LABELS = { error: 'Error', warn: 'Warning', info: 'Note' };

/** A credential that is cut in two is no longer recognised, so masking comes first. */
function brief(text: string): string {
  return shorten(maskSecrets(text), LONGEST_TEXT);
}

/** The first items that fit the room, and a count of the rest. */
function within<Item>(room: number, items: readonly Item[], render: (item: Item) => string): string[] {
  const lines: string[] = [];
  let used = 0;
  for (const item of items) {
    const line = render(item);
    used += line.length + 1;
    if (used > room)
      return [...lines, '', `And ${formatNumber(items.length - lines.length)} more; \`--json\` has all.`];
    lines.push(line);
  }
  return lines;
}

function cellText(cell: Cell): string {
  if (typeof cell === 'string') return cell;
  return 'name' in cell ? code(brief(cell.name), true) : prose(brief(cell.prose), true);
}

function tableLines({ align, columns, rows, note }: Table): string[] {
  const row = (cells: Cell[]) => `| ${cells.map(cellText).join(' | ')} |`;
  const rule = row([...align].map((side) => (side === 'r' ? '--:' : '---')));
  return [row(columns), rule, ...within(ROOM.table, rows, row), ...(note ? ['', note] : [])];
}

function folded(title: string, lines: string[]): string[] {
  return [`<details><summary>${title}</summary>`, '', ...lines, '', '</details>'];
}

function heaviestTable({ agents: [agent] }: Audit, top: number): Table {
  return {
    title: `Heaviest for ${agentLabel(agent.harness)}`,
    align: 'lr',
    columns: ['Resident', 'Tokens'],
    rows: residentItems(agent)
      .slice(0, top)
      .map(({ label, tokens }) => [{ prose: label }, formatNumber(tokens)]),
  };
}

function findingLine({ severity, rule, path, line, message }: KnownFinding): string {
  return `- **${SEVERITY_LABELS[severity]}** at ${code(`${brief(path)}:${line}`)}: ${prose(brief(message))} (${code(brief(rule))})`;
}

function findingLines(audit: Audit, finding: Finding): string {
  return `${findingLine(finding)}\n  - Help: ${prose(brief(adviceOf(finding)))} (${basisOf(audit, finding)})`;
}

function figureTables(outcome: Outcome, top: number): Table[] {
  const { audit, comparison, files, library, folders } = outcome;
  const isFocused = files || library || folders;
  if (comparison) return [comparisonTable(comparison), ...(isFocused ? tablesOf(outcome) : [])];
  if (isFocused) return tablesOf(outcome);
  const detail = audit.settings.harnesses?.includes('all') ? matrixTable(audit) : heaviestTable(audit, top);
  return [...tablesOf(outcome), detail];
}

function changeBlocks(comparison: Comparison): string[][] {
  const changes = changesTable(comparison);
  return [
    changes.rows.length > 0 ? tableLines(changes) : [],
    ...remarksOf(comparison).map(({ title, sentences }) => [
      `**${title}**`,
      '',
      ...within(ROOM.remarks, sentences, (sentence) => `- ${prose(brief(sentence))}`),
    ]),
  ];
}

/** A comment for a pull request: the tokens first, then what to act on. */
export function renderMarkdown(outcome: Outcome, { top }: TextOptions): string {
  const { audit, comparison } = outcome;
  const [first, ...others] = figureTables(outcome, top).filter(({ rows }) => rows.length > 0);
  const { fixed = [], fromNewerRules: newer = [] } = comparison ?? {};
  const unmeasured = within(
    ROOM.unmeasured,
    unmeasuredGroups(audit),
    ({ names, reason }) =>
      `- For ${listOf(
        names.map((name) => code(brief(name))),
        6,
      )}: ${prose(brief(reason))}`,
  );
  const blocks = [
    [`### ctxtare: ${headlineOf(outcome)}`],
    first ? tableLines(first) : [],
    comparison ? [`Compared with ${code(brief(comparison.against))}.`] : [],
    within(ROOM.remarks, growthFailures(comparison), (failure) => `- **Too much growth.** ${prose(brief(failure))}`),
    ...(comparison ? changeBlocks(comparison) : []),
    [`**${verdictOf(outcome)}**`],
    within(ROOM.findings, findingsThatCount(outcome), (finding) => findingLines(audit, finding)),
    newer.length > 0
      ? folded(NEWER_RULES.title, [NEWER_RULES.advice, '', ...within(ROOM.fixed, newer, findingLine)])
      : [],
    fixed.length > 0 ? folded('Fixed findings', within(ROOM.fixed, fixed, findingLine)) : [],
    unmeasured.length > 0 ? ['**Unmeasured, and not in the figures**', '', ...unmeasured] : [],
    ...others.map((table) => folded(table.title, tableLines(table))),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
