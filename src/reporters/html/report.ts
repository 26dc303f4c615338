import type { Audit } from '../../audit/run/audit';
import { newFindings } from '../../audit/run/comparison';
import type { Outcome } from '../../audit/views/outcome';
import { maskSecrets } from '../../text/secrets';
import { listOf, plural } from '../../text/words';
import { changesTable, comparisonTable } from '../comparison/tables';
import { remarksOf } from '../comparison/wording';
import type { TextOptions } from '../figures';
import { findingsThatCount, headlineOf, unmeasuredGroups } from '../overview';
import { type Cell, matrixTable, type Table, tablesOf } from '../overview-tables';
import { renderFiles } from './files';
import { renderHtmlFindings } from './findings';
import { ListedFiles } from './listed-files';
import { type Content, dataTable, html, renderPage, section } from './page';
import { folded, sentence } from './parts';
import { REPORT_STYLES } from './report-styles';
import { renderBasis, renderSummary } from './summary';
import { renderTreemap } from './treemap';

type Part = [id: string, title: string, content: Content];

const MOST_UNFOLDED_ROWS = 18;

function cellContent(cell: Cell): Content {
  if (typeof cell === 'string') return cell;
  return 'name' in cell ? html`<code>${maskSecrets(cell.name)}</code>` : sentence(cell.prose);
}

function renderTable({ title, align, columns, rows, note }: Table, isTitled: boolean): Content {
  const table = [
    dataTable(
      `Table: ${title}`,
      align,
      columns,
      rows.map((row) => row.map(cellContent)),
    ),
    note && html`<p class="muted">${note}</p>`,
  ];
  const isLong = isTitled && rows.length > MOST_UNFOLDED_ROWS;
  return [isTitled && html`<h3>${title}</h3>`, isLong ? folded(plural(rows.length, 'row'), table) : table];
}

function tablesPart(outcome: Outcome): Part | undefined {
  const { audit, files, library } = outcome;
  const showsMatrix = !files && !library && audit.agents.length > 1;
  const [first, ...others] = [...tablesOf(outcome), ...(showsMatrix ? [matrixTable(audit)] : [])];
  return first && ['tables', first.title, [renderTable(first, false), others.map((table) => renderTable(table, true))]];
}

function unmeasuredPart(audit: Audit): Part | undefined {
  const items = unmeasuredGroups(audit).map(
    ({ names, reason }) => html`<li><code>${maskSecrets(listOf(names))}</code>: ${sentence(reason)}</li>`,
  );
  const content = html`<p class="muted">These are in none of the figures.</p><ul>${items}</ul>`;
  return items.length > 0 ? ['unmeasured', 'Unmeasured', content] : undefined;
}

function partsOf(outcome: Outcome, isUnlimited: boolean): Part[] {
  const { audit, comparison, files, library, folders } = outcome;
  const [agent] = audit.agents;
  const listed = new ListedFiles(audit, isUnlimited);
  const added = new Set(comparison && newFindings(audit, comparison));
  // A lone listing, of one skill or of a whole library, makes no map.
  const hasMap = agent
    .entriesOf('resident')
    .some(({ ranges, tokens }) => tokens > 0 && (ranges || !(files || library)));
  const map: Part | false = hasMap && ['map', 'What every request carries', renderTreemap(agent, listed)];
  const findings: Part = ['findings', 'Findings', renderHtmlFindings(outcome, listed, isUnlimited)];
  const tables = tablesPart(outcome);
  const change: Part | undefined = comparison && [
    'change',
    'Resident tokens',
    [
      renderTable(comparisonTable(comparison), false),
      comparison.changes.length > 0 && renderTable(changesTable(comparison), false),
      remarksOf(comparison).map(
        ({ title, sentences }) =>
          html`<h3>${title}</h3><ul>${sentences.map((text) => html`<li>${maskSecrets(text)}</li>`)}</ul>`,
      ),
    ],
  ];
  const texts: Part | false = listed.all.length > 0 && [
    'files',
    'Files',
    renderFiles(listed, agent, findingsThatCount(outcome), added),
  ];
  const isFocused = files || library || folders;
  const lead = change ? [change, findings, map, tables] : isFocused ? [tables, map, findings] : [map, findings, tables];
  return [...lead, unmeasuredPart(audit), texts].filter((part) => part !== false && part !== undefined);
}

export function renderHtml(outcome: Outcome, { verbose }: TextOptions): string {
  const headline = headlineOf(outcome);
  const parts = partsOf(outcome, verbose);
  const links = parts.map(([id, title]) => html`<a href="#${id}">${title.split(',')[0]}</a>`);
  return renderPage({
    title: `ctxtare: ${headline}`,
    header: html`<div class="top"><span class="brand">ctxtare</span><nav aria-label="Parts of the report">${links}</nav></div>
      <h1>${headline}</h1>${renderBasis(outcome)}`,
    main: [renderSummary(outcome), parts.map((part) => section(...part))],
    styles: REPORT_STYLES,
  });
}
