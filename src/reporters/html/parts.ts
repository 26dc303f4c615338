import type { Severity } from '../../../rules/rule';
import { maskSecrets } from '../../text/secrets';
import { formatNumber } from '../../text/words';
import { type Content, type Html, html } from './page';

const SEVERITY_LABELS = { error: 'error', warn: 'warning', info: 'note' };

export function severityBadge(severity: Severity): Html {
  return html`<span class="badge ${severity}">${SEVERITY_LABELS[severity]}</span>`;
}

/** A sentence that may quote the user, with what it puts in backticks as code. */
export function sentence(text: string): Content {
  return maskSecrets(text)
    .split(/`([^`]{1,200})`/)
    .map((part, index) => (index % 2 === 1 ? html`<code>${part}</code>` : part));
}

export function linked(target: string | undefined, content: Content): Content {
  return target ? html`<a href="${target}">${content}</a>` : content;
}

export function folded(summary: Content, content: Content): Html {
  return html`<details class="fold"><summary>${summary}</summary>${content}</details>`;
}

export function leftOut(count: number): Content {
  return count > 0 && html`<p class="muted">And ${formatNumber(count)} more; <code>--verbose</code> shows all.</p>`;
}
