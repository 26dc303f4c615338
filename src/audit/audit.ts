import type { Subject } from '../../rules/rule';
import type { Workspace } from '../workspace/workspace';
import { runRules } from './check';
import { type Finding, toFindings } from './findings';
import { type Measurement, measure } from './measure';
import type { AuditSettings } from './options';
import { selectHarnesses } from './selection';

export interface Audit {
  workspace: Workspace;
  cwd: string;
  settings: AuditSettings;
  /** The first is reported in full. */
  agents: [Measurement, ...Measurement[]];
  /** Those that the repository shows signs of, or that were named. Findings speak only of these. */
  inUse: Measurement[];
  findings: Finding[];
}

export function subjectOf(
  measurement: Measurement,
  agents: Subject['agents'],
  settings: AuditSettings,
  isPublished = false,
): Subject {
  const { workspace, cwd, harness, context, tokenizer } = measurement;
  const residentTokens = measurement.total('resident');
  return {
    workspace,
    cwd,
    harness,
    context,
    agents,
    isPublished,
    residentTokens,
    options: settings,
    count: tokenizer.count,
  };
}

/** What each selected agent loads, without running any rule. */
export function measureAgents(
  workspace: Workspace,
  cwd: string,
  settings: AuditSettings,
): Pick<Audit, 'agents' | 'inUse'> {
  const { harnesses, inUse } = selectHarnesses(workspace, cwd, settings);
  const agents = harnesses.map((harness) => measure(workspace, cwd, harness, settings)) as Audit['agents'];
  return { agents, inUse: agents.filter(({ harness }) => inUse.includes(harness)) };
}

export function runAudit(workspace: Workspace, cwd: string, settings: AuditSettings = {}): Audit {
  const { agents, inUse } = measureAgents(workspace, cwd, settings);
  const subjects = inUse.map((measurement) => subjectOf(measurement, inUse, settings));
  return { workspace, cwd, settings, agents, inUse, findings: toFindings(runRules(subjects, settings)) };
}
