import type { Fleet, Repo } from '../../fleet';
import { PARTS } from '../../fleet/figures';
import { formatNumber } from '../../text/words';
import { type Content, type Html, html } from '../html/page';
import { PART_LABELS } from './wording';

const SPARK = { width: 120, height: 28, margin: 4 };
/** A sparkline spans at least this share of its peak, so that a change of a few tokens looks as small as it is. */
const LEAST_SPAN = 0.2;

export const CHART_STYLES = `
:root { --instructions: #2f6fd0; --rules: #56b4e9; --userLevel: #e69f00; --memory: #cc79a7; --skillListing: #009e73; --agents: #8d6ad8; --other: #8c959f; }
.legend { display: flex; flex-wrap: wrap; gap: .25rem 1rem; list-style: none; margin: 0 0 1rem; padding: 0; font-size: .875rem; }
.legend i { display: inline-block; width: .75rem; height: .75rem; margin-right: .375rem; border-radius: 2px; vertical-align: -1px; }
.legend .mean, .legend .limit { width: 0; border-radius: 0; }
.mean { border-left: 2px solid currentColor; }
.limit { border-left: 2px dashed var(--red); }
.ranking { list-style: none; margin: 0; padding: 0; }
.ranking li { display: grid; grid-template-columns: minmax(0, 20rem) 1fr 4.5rem; column-gap: .75rem; align-items: center; font-size: .875rem; }
.ranking .name { overflow-wrap: anywhere; }
.ranking .total { text-align: right; font-variant-numeric: tabular-nums; }
.track { position: relative; display: flex; align-self: stretch; align-items: center; min-height: 1.625rem; }
.track i { height: 1rem; print-color-adjust: exact; }
.track b { position: absolute; top: 0; bottom: 0; }
.meter { display: inline-block; width: 4rem; height: .5rem; margin-left: .5rem; border-radius: 2px; background: #8c959f40; overflow: hidden; }
.meter i { display: block; height: 100%; print-color-adjust: exact; }
.spark { vertical-align: middle; margin: -.25rem 0; color: var(--blue); }
.spark.grew { color: var(--red); }
.flags { margin: 0; padding-left: 1.25rem; overflow-wrap: anywhere; }
.flags li + li { margin-top: .25rem; }
@media (max-width: 40rem) {
  .ranking li { grid-template-columns: minmax(0, 1fr) auto; margin-bottom: .375rem; }
  .track { grid-column: 1 / -1; grid-row: 2; min-height: 1.25rem; }
  .track i { height: .75rem; }
  .spark { width: 4.5rem; }
  #trend th, #trend td { padding-inline: .5rem; }
}
`;

function share(value: number, whole: number): string {
  return `${((value / Math.max(1, whole)) * 100).toFixed(2)}%`;
}

/** A bar for each repository, split into its parts, across the lines of the mean and of the limit for outliers. */
export function rankedBars({ repos, mean, standardDeviation }: Fleet, badgesOf: (repo: Repo) => Content): Html {
  const limit = mean + standardDeviation;
  const scale = Math.max(limit, repos[0]?.resident ?? 0);
  const lines = html`<b class="mean" style="left:${share(mean, scale)}"></b><b class="limit" style="left:${share(limit, scale)}"></b>`;
  const row = (repo: Repo) => {
    const parts = PARTS.filter((part) => repo.parts[part] > 0).map((part) => ({
      label: `${PART_LABELS[part]} ${formatNumber(repo.parts[part])}`,
      style: `width:${share(repo.parts[part], scale)};background:var(--${part})`,
    }));
    const summary = parts.map(({ label }) => label).join(', ') || 'nothing resident';
    return html`<li><span class="name">${repo.name}${badgesOf(repo)}</span>
      <span class="track" role="img" aria-label="${summary}">${parts.map(({ label, style }) => html`<i style="${style}" title="${label}"></i>`)}${lines}</span>
      <span class="total">${formatNumber(repo.resident)}</span></li>`;
  };
  const used = PARTS.filter((part) => repos.some(({ parts }) => parts[part] > 0));
  return html`<ul class="legend">
    ${used.map((part) => html`<li><i style="background:var(--${part})"></i>${PART_LABELS[part]}</li>`)}
    <li><i class="mean"></i>mean, ${formatNumber(mean)}</li>
    <li><i class="limit"></i>one standard deviation above, ${formatNumber(limit)}</li>
    </ul><ol class="ranking">${repos.map(row)}</ol>`;
}

/** A small bar beside a figure. `colour` names a variable of the styles. */
export function meter(value: number, whole: number, colour: string): Html {
  return html`<span class="meter" aria-hidden="true"><i style="width:${share(value, whole)};background:var(--${colour})"></i></span>`;
}

/** The resident tokens of the recorded runs and this one, evenly spaced. */
export function sparkline({ trend, resident, growth }: Repo): Html {
  const { width, height, margin } = SPARK;
  const values = [...trend.map((point) => point.resident), resident];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(1, high - low, high * LEAST_SPAN);
  const points = values.map((value, index) => [
    (margin + (index / Math.max(1, values.length - 1)) * (width - 2 * margin)).toFixed(1),
    (height / 2 - ((value - (low + high) / 2) / span) * (height - 2 * margin)).toFixed(1),
  ]);
  const [x, y] = points.at(-1) ?? [];
  const label = values.map(formatNumber).join(' → ');
  return html`<svg class="spark${growth?.overLimit && ' grew'}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img"><title>${label}</title>
    <polyline points="${points.join(' ')}" fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round"/>
    <circle cx="${x}" cy="${y}" r="3" fill="currentColor"/></svg>`;
}
