import { type Audit, runAudit } from '../audit/run/audit';
import type { Comparison, GrowthLimit } from '../audit/run/comparison';
import type { AuditSettings } from '../config/settings';
import { InputError } from '../errors';
import { atRevision, resolveRevision } from '../workspace/git/revision';
import { isInput, readInput } from '../workspace/input';
import { childOf } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { parseBaseline, toBaseline } from './baseline';
import { assertComparable, compare } from './compare';

/** Audits, and holds the result against a baseline file or, if there is no such file, a git revision. */
export function auditAgainst(
  workspace: Workspace,
  cwd: string,
  settings: AuditSettings,
  against: string,
  maxGrowth?: GrowthLimit,
): { audit: Audit; comparison: Comparison } {
  const isGitCheckout = workspace.exists(childOf(workspace.root, '.git'));
  const commit = isGitCheckout && !isInput(against) ? resolveRevision(workspace.root, against) : undefined;
  if (commit) {
    const audit = runAudit(workspace, cwd, settings);
    const harnesses = audit.inUse.map(({ harness }) => harness.id);
    const earlier = runAudit(atRevision(workspace, commit), cwd, { ...settings, harnesses });
    return { audit, comparison: compare(toBaseline(earlier), audit, against, maxGrowth) };
  }
  if (!isInput(against)) {
    const advice = /\.json$/.test(against) ? 'record it with --baseline' : 'a shallow clone must fetch it first';
    throw new InputError(`the baseline ${against} is missing: there is no such file or git revision; ${advice}`);
  }
  const baseline = parseBaseline(readInput(against), against);
  const harnesses = settings.harnesses ?? baseline.agents.map(({ harness }) => harness);
  const audit = runAudit(workspace, cwd, { ...settings, harnesses });
  assertComparable(baseline, audit, against);
  return { audit, comparison: compare(baseline, audit, against, maxGrowth) };
}
