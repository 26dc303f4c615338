import type { Audit } from '../audit/run/audit';
import type { Comparison, GrowthLimit } from '../audit/run/comparison';
import { isAtLeast } from '../audit/run/findings';
import { InputError } from '../errors';
import { type Baseline, toBaseline } from './baseline';

/** Why two runs cannot be held against each other. */
function mismatch(before: Baseline, after: Baseline): string | undefined {
  const list = ({ agents }: Baseline, key: 'harness' | 'tokenizer') =>
    agents
      .toSorted((a, b) => (a.harness < b.harness ? -1 : 1))
      .map((agent) => agent[key])
      .join(', ');
  for (const key of ['harness', 'tokenizer'] as const) {
    if (list(before, key) !== list(after, key))
      return `with another ${key}: ${list(before, key) || 'none'}, where this run has ${list(after, key)}`;
  }
  if (before.scope !== after.scope)
    return `for another kind of audit: ${before.scope}, where this run has ${after.scope}`;
  return before.cwd === after.cwd
    ? undefined
    : `from another working folder: ${before.cwd}, where this run has ${after.cwd}`;
}

export function assertComparable(baseline: Baseline, audit: Audit, name: string): void {
  const problem = mismatch(baseline, toBaseline(audit));
  if (problem) throw new InputError(`the baseline ${name} was made ${problem}`);
}

export function compare(before: Baseline, audit: Audit, against: string, maxGrowth?: GrowthLimit): Comparison {
  const after = toBaseline(audit);
  const agents = after.agents.map(({ harness, resident }) => {
    const earlier = before.agents.find((agent) => agent.harness === harness)?.resident ?? 0;
    const allowed = maxGrowth && (maxGrowth.unit === 'tokens' ? maxGrowth.amount : (earlier * maxGrowth.amount) / 100);
    return {
      harness,
      before: earlier,
      after: resident,
      saved: earlier - resident,
      overLimit: allowed !== undefined && resident - earlier > allowed,
    };
  });
  const known = new Map(before.findings.map(({ fingerprint, severity }) => [fingerprint, severity]));
  const current = new Set(after.findings.map(({ fingerprint }) => fingerprint));
  const added = after.findings.filter(({ fingerprint, severity }) => {
    const earlier = known.get(fingerprint);
    return earlier === undefined || !isAtLeast(earlier, severity);
  });
  const { before: tokensBefore = 0, after: tokensAfter = 0, saved = 0 } = agents[0] ?? {};
  return {
    against,
    before: tokensBefore,
    after: tokensAfter,
    saved,
    agents,
    maxGrowth,
    new: added,
    fixed: before.findings.filter(({ fingerprint }) => !current.has(fingerprint)),
    unchanged: after.findings.length - added.length,
    compliance:
      before.compliance === undefined || after.compliance === undefined
        ? undefined
        : { before: before.compliance, after: after.compliance },
  };
}
