import type { AuditSettings } from '../config/settings';
import type { Workspace } from '../workspace/workspace';
import { type Measurement, measure } from './measure';
import { selectHarnesses } from './selection';

export interface Agents {
  /** The first is reported in full. */
  agents: [Measurement, ...Measurement[]];
  /** Those that the repository shows signs of, or that were named. Findings speak only of these. */
  inUse: Measurement[];
}

/** What each selected agent loads, without running any rule. */
export function measureAgents(workspace: Workspace, cwd: string, settings: AuditSettings): Agents {
  const { harnesses, inUse } = selectHarnesses(workspace, cwd, settings);
  const agents = harnesses.map((harness) => measure(workspace, cwd, harness, settings)) as Agents['agents'];
  return { agents, inUse: agents.filter(({ harness }) => inUse.includes(harness)) };
}
