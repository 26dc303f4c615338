import type { AuditSettings } from '../../config/settings';
import type { Workspace } from '../../workspace/workspace';
import { type Measurement, measure } from './measure';
import { selectHarnesses } from './select-agents';

export interface MeasuredAgents {
  /** The first is reported in full. */
  agents: [Measurement, ...Measurement[]];
  /** Those that the repository shows signs of, or that were named. Findings speak only of these. */
  inUse: Measurement[];
}

/** What each selected agent loads, without running any rule. */
export function measureAgents(workspace: Workspace, cwd: string, settings: AuditSettings): MeasuredAgents {
  const { harnesses, inUse } = selectHarnesses(workspace, cwd, settings);
  const agents = harnesses.map((harness) => measure(workspace, cwd, harness, settings)) as MeasuredAgents['agents'];
  return { agents, inUse: agents.filter(({ harness }) => inUse.includes(harness)) };
}
