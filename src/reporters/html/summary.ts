import type { Measurement } from '../../audit/run/measure';
import { measureWaste } from '../../audit/scores/waste';
import type { Outcome } from '../../audit/views/outcome';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, plural } from '../../text/words';
import { growthFailures } from '../comparison/wording';
import { agentLabel, CLASS_LABELS, percentOf } from '../figures';
import { countFindings } from '../findings';
import { countedIn, findingsThatCount } from '../overview';
import { type Content, type Figure, figureCards, type Html, html } from './page';

const MEANINGS = {
  resident: 'sent with every request',
  onDemand: 'sent when needed',
  dropped: 'never sent',
} as const;

function classBars(agent: Measurement): Html {
  const classes = Object.keys(MEANINGS) as (keyof typeof MEANINGS)[];
  const largest = Math.max(1, ...classes.map((loadClass) => agent.total(loadClass)));
  const bars = classes.map((loadClass) => {
    const tokens = agent.total(loadClass);
    return html`<li class="${loadClass}">
      <span><strong>${CLASS_LABELS[loadClass]}</strong> <span class="muted">${MEANINGS[loadClass]}</span></span>
      <strong class="number">${formatNumber(tokens)}</strong>
      <span class="track">${tokens > 0 && html`<span style="width:${((tokens / largest) * 100).toFixed(2)}%"></span>`}</span>
      </li>`;
  });
  return html`<ul class="classes card" aria-label="Tokens of ${agentLabel(agent.harness)}, by class">${bars}</ul>`;
}

function figuresOf(outcome: Outcome): Figure[] {
  const { audit, comparison, files, library } = outcome;
  const [agent] = audit.agents;
  const counted = findingsThatCount(outcome);
  const findings = {
    label: comparison ? 'Findings to act on' : 'Findings',
    value: formatNumber(counted.length),
    note: countFindings(counted) || undefined,
  };
  if (comparison) return [findings, { label: 'Fixed', value: formatNumber(comparison.fixed.length) }];
  if (files || library?.skills === 0) return [findings];
  if (library) {
    const median = (label: string, { median, p95 }: typeof library.body) => ({
      label,
      value: formatNumber(median),
      note: `tokens; ${formatNumber(p95)} at the 95th percentile`,
    });
    const parsed = { label: 'Front matter parses', value: `${library.parseRate.toFixed(1)}%` };
    return [findings, parsed, median('Median listing', library.listing), median('Median body', library.body)];
  }
  const { tokens, percent } = measureWaste(agent, audit.findings);
  const waste = {
    label: 'Waste',
    value: `${percent.toFixed(1)}%`,
    note: `${plural(tokens, 'token')} shown to be removable`,
  };
  return [findings, waste];
}

/** How the figures were got, and of what. */
export function renderBasis({ audit, comparison, files, library, folders }: Outcome): Html {
  const { workspace, cwd } = audit;
  const [agent] = audit.agents;
  const { window } = agent.context.model;
  const where = cwd === workspace.root ? 'the root' : html`<code>${maskSecrets(workspace.display(cwd))}/</code>`;
  const share = html`Started in ${where}, it fills ${percentOf(agent.total('resident'), window)} of its window of ${formatNumber(window)}. `;
  return html`<p class="muted">${comparison && html`Compared with <code>${maskSecrets(comparison.against)}</code>. `}Figures are for ${agentLabel(agent.harness)}, in ${countedIn(agent)}. ${!files && !library && (folders || !comparison) && share}</p>`;
}

export function renderSummary(outcome: Outcome): Content {
  const cards = figureCards(figuresOf(outcome));
  return [
    growthFailures(outcome.comparison).map(
      (failure) => html`<p class="finding error"><strong>${maskSecrets(failure)}</strong></p>`,
    ),
    outcome.library ? cards : html`<div class="summary">${classBars(outcome.audit.agents[0])}${cards}</div>`,
  ];
}
