import type { Audit } from '../audit/audit';
import { formatNumber } from '../text/words';

function describeSaving(before: number, after: number): string {
  if (after === before) return `${formatNumber(before)} resident tokens, as before`;
  const difference = formatNumber(Math.abs(before - after));
  const change =
    after < before ? `${difference} fewer, ${Math.round((1 - after / before) * 100)}%` : `${difference} more`;
  return `${formatNumber(before)} -> ${formatNumber(after)} resident tokens (${change})`;
}

/** A line for each agent in use. */
export function describeProjection(before: Audit, after: Audit): string[] {
  return before.inUse.map((agent, index) => {
    const saving = describeSaving(agent.total('resident'), (after.inUse[index] ?? agent).total('resident'));
    return `${agent.harness.label}: ${agent.tokenizer.exact ? '' : 'about '}${saving}`;
  });
}
