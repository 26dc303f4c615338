import type { Audit } from '../audit/run/audit';
import type { Comparison } from '../audit/run/comparison';
import type { Outcome, Views } from '../audit/views/outcome';
import { type Report, toReport } from '../audit/views/report';

/** What `--json` prints, and what the library's `audit` gives. Only `runtime` varies between runs on one tree. */
export interface AuditReport extends Report, Views {
  /** The first agent's resident tokens before and after the patch of `--fix`. */
  projection: { before: number; after: number };
  comparison?: Comparison;
  runtime: { ms: number };
}

function projectionOf(audit: Audit): AuditReport['projection'] {
  if (audit.findings.some(({ proposal }) => proposal))
    return (require('../patch') as typeof import('../patch')).project(audit);
  const resident = audit.agents[0].total('resident');
  return { before: resident, after: resident };
}

/** `startedAt` is a reading of `performance.now()`. */
export function toAuditReport({ audit, projection, ...views }: Outcome, startedAt: number): AuditReport {
  return {
    ...toReport(audit),
    projection: projection ?? projectionOf(audit),
    ...views,
    runtime: { ms: Math.round(performance.now() - startedAt) },
  };
}
