import type { Finding } from '../../audit/run/findings';
import type { CountedEntry, Measurement } from '../../audit/run/measure';
import { groupBy, sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, plural } from '../../text/words';
import { agentLabel, CLASS_LABELS } from '../figures';
import { countFindings } from '../findings';
import { renderFileText } from './file-text';
import type { ListedFile, ListedFiles } from './listed-files';
import { type Content, type Html, html } from './page';
import { folded, sentence } from './parts';

/** Past this many, the rest of the list is folded away, so that the keyboard can get by. */
const MOST_UNFOLDED = 24;
const MOST_OPEN = 3;

function byClass(entries: CountedEntry[]) {
  return [...groupBy(entries, (entry) => entry.class)].map(([loadClass, own]) => ({
    loadClass,
    label: `${formatNumber(sum(own.map(({ tokens }) => tokens)))} ${CLASS_LABELS[loadClass]}`,
    reason: own[0]?.reason ?? '',
  }));
}

function readerLine(agent: Measurement, entries: CountedEntry[], strips: boolean): Html {
  const parts = byClass(entries).map(({ label, reason }) => `${label} (${reason})`);
  const stripped = strips ? ['a part is stripped on purpose'] : [];
  return html`<li><strong>${agentLabel(agent.harness)}:</strong> ${sentence([...parts, ...stripped].join('; '))}</li>`;
}

function missingText({ file, shownLines }: ListedFile): Content {
  if (!file.isLegible) return html`<p class="muted">It is not UTF-8 text, so it is not shown.</p>`;
  const rest = file.lines.count - shownLines;
  return (
    rest > 0 &&
    html`<p class="muted">${plural(rest, 'line')} left out to keep the page small; <code>--verbose</code> shows all.</p>`
  );
}

function renderFile(listed: ListedFile, first: Measurement, added: ReadonlySet<Finding>, isOpen: boolean): Html {
  const { file, id, readers, findings, shownLines } = listed;
  const [[reader, entries] = [first, []]] = readers;
  const badges = [
    reader !== first && html`<span class="muted">${agentLabel(reader.harness)}</span>`,
    byClass(entries).map(({ loadClass, label }) => html`<span class="badge ${loadClass}">${label}</span>`),
    findings[0] && html`<span class="badge outline ${findings[0].severity}">${countFindings(findings)}</span>`,
  ];
  return html`<details class="file" id="${id}"${isOpen && html` open`}>
    <summary><code>${maskSecrets(file.path)}</code> <span class="badges">${badges}</span></summary>
    ${readers.size > 0 && html`<ul class="muted">${[...readers].map(([agent, own]) => readerLine(agent, own, listed.stripped.has(agent)))}</ul>`}
    ${shownLines > 0 && renderFileText(listed, added)}${missingText(listed)}
    </details>`;
}

/** `counted` are the findings that matter in this run; the first files that hold one start open. */
export function renderFiles(
  { all }: ListedFiles,
  first: Measurement,
  counted: readonly Finding[],
  added: ReadonlySet<Finding>,
): Content {
  const flagged = new Set(counted.map(({ file }) => file));
  const open = all.filter(({ file }) => all.length === 1 || flagged.has(file)).slice(0, MOST_OPEN);
  const items = all.map((listed) => renderFile(listed, first, added, open.includes(listed)));
  const rest = items.slice(MOST_UNFOLDED);
  const own = all.filter(({ file }) => /^(?:~|\.\.)\//.test(file.path));
  return [
    html`<p class="muted">Credentials are masked. ${
      own.length > 0 &&
      html`This page holds the text of ${plural(own.length, 'file')} from outside the repository; to share it without them, run with <code>--no-global</code>.`
    }</p>`,
    items.slice(0, MOST_UNFOLDED),
    rest.length > 0 && folded(plural(rest.length, 'more file'), rest),
  ];
}
