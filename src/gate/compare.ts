import type { Audit } from '../audit/run/audit';
import type { Comparison, GrowthLimit } from '../audit/run/comparison';
import type { Baseline } from './baseline';
import { sortFindings, withoutExplainedLosses } from './findings';
import { measureGrowth } from './growth';
import { findLoosening } from './loosening';
import { programChanges } from './programs';
import type { Recorded } from './record';

/** The two sides of a comparison, counted with the same tokenizers. */
export interface Sides {
  before: Baseline;
  after: Recorded;
  audit: Audit;
  caveats: string[];
  /** True before the first commit, when there is nothing to grow from. */
  isFirst?: boolean;
}

export function compare(sides: Sides, against: string, limit?: GrowthLimit): { audit: Audit; comparison: Comparison } {
  const { before, after, caveats, isFirst } = sides;
  const findings = withoutExplainedLosses(sides.audit.findings, before);
  const maxGrowth = isFirst ? undefined : limit;
  const growth = measureGrowth(before, after, maxGrowth);
  const { before: tokensBefore = 0, after: tokensAfter = 0, saved = 0 } = growth.agents[0] ?? {};
  const audited = after.agents.map(({ harness }) => harness);
  const comparison = {
    against,
    before: tokensBefore,
    after: tokensAfter,
    saved,
    ...growth,
    maxGrowth,
    programs: before.programs ? programChanges(before.programs, after.programs) : [],
    loosened: before.checks ? findLoosening(before.checks, after.checks, audited) : [],
    caveats,
    ...sortFindings(before, findings),
    compliance:
      before.compliance === undefined || after.compliance === undefined
        ? undefined
        : { before: before.compliance, after: after.compliance },
  };
  return { audit: { ...sides.audit, findings }, comparison };
}
