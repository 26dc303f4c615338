import { RULES } from '../../../rules';
import type { Audit } from '../../audit/run/audit';
import type { KnownFinding } from '../../audit/run/comparison';
import type { Finding } from '../../audit/run/findings';
import type { Outcome } from '../../audit/views/outcome';
import { groupBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, plural, shorten } from '../../text/words';
import { NEWER_RULES } from '../comparison/wording';
import { adviceOf, basisOf, findingsThatCount, verdictOf } from '../overview';
import { maskedLine } from './file-text';
import type { ListedFiles } from './listed-files';
import { type Content, type Html, html } from './page';
import { folded, leftOut, linked, sentence, severityBadge } from './parts';

const MOST_UNGROUPED = 8;
const MOST_OF_A_RULE = 100;
const LONGEST_EXCERPT = 160;

function card(audit: Audit, finding: Finding, files: ListedFiles): Html {
  const { severity, message, file, range, path, line, rule, source } = finding;
  const link = files.linkTo(file, line);
  const excerpt = link && range && file?.isLegible ? shorten(maskedLine(file, line), LONGEST_EXCERPT) : '';
  return html`<li class="finding ${severity}">
    <p>${severityBadge(severity)} <strong>${sentence(message)}</strong></p>
    <p class="place">${linked(link, html`<code>${maskSecrets(path)}:${line}</code>`)} ${/\w/.test(excerpt) && html`<code class="excerpt">${excerpt}</code>`}</p>
    <p>${sentence(adviceOf(finding))}</p>
    <p class="muted"><code>${rule}</code> · ${basisOf(audit, finding)} · source: ${linked(source.url.startsWith('https://') ? source.url : undefined, source.title)}</p>
    </li>`;
}

function cards(audit: Audit, findings: Finding[], files: ListedFiles, isUnlimited: boolean): Content {
  const list = (own: Finding[]) =>
    own.length > 0 && html`<ul class="findings">${own.map((finding) => card(audit, finding, files))}</ul>`;
  if (findings.length <= MOST_UNGROUPED) return list(findings);
  return [...groupBy(findings, ({ rule, severity }) => `${rule} ${severity}`).values()].map((own) => {
    const [{ rule, severity }] = own as [Finding];
    const shown = isUnlimited ? own : own.slice(0, MOST_OF_A_RULE);
    const { summary = '', limits = '' } = RULES.find(({ name }) => name === rule) ?? {};
    return html`<details class="file"${severity === 'error' && own.length <= 3 && html` open`}>
      <summary>${severityBadge(severity)} ${sentence(summary)} <span class="badges"><code class="muted">${rule}</code><span class="badge">${formatNumber(own.length)}</span></span></summary>
      <p class="muted">${sentence(limits)}</p>${list(shown)}${leftOut(own.length - shown.length)}
      </details>`;
  });
}

function fixedList(fixed: KnownFinding[], isUnlimited: boolean): Content {
  const shown = isUnlimited ? fixed : fixed.slice(0, MOST_OF_A_RULE);
  const item = ({ path, line, rule, message }: KnownFinding) =>
    html`<li><code>${maskSecrets(path)}:${line}</code> ${sentence(message)} <code class="muted">${rule}</code></li>`;
  return [html`<ul>${shown.map(item)}</ul>`, leftOut(fixed.length - shown.length)];
}

export function renderHtmlFindings(outcome: Outcome, files: ListedFiles, isUnlimited: boolean): Content {
  const { audit, comparison } = outcome;
  const counted = new Set(findingsThatCount(outcome));
  const fromNewerRules = new Set(comparison?.fromNewerRules.map(({ fingerprint }) => fingerprint));
  const newer = audit.findings.filter(({ fingerprint }) => fromNewerRules.has(fingerprint));
  const known = audit.findings.filter((finding) => !counted.has(finding) && !fromNewerRules.has(finding.fingerprint));
  const fixed = comparison?.fixed ?? [];
  return [
    html`<p class="muted">${verdictOf(outcome)}</p>`,
    cards(audit, [...counted], files, isUnlimited),
    newer.length > 0 &&
      folded(NEWER_RULES.title, [html`<p>${NEWER_RULES.advice}</p>`, cards(audit, newer, files, isUnlimited)]),
    fixed.length > 0 && folded(plural(fixed.length, 'fixed finding'), fixedList(fixed, isUnlimited)),
    known.length > 0 && folded(plural(known.length, 'known finding'), cards(audit, known, files, isUnlimited)),
  ];
}
