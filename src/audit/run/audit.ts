import type { AuditSettings } from '../../config/settings';
import type { Workspace } from '../../workspace/workspace';
import { checkLibrary } from '../library/check';
import { findingsOfOtherFolders } from '../views/folders';
import { checkFiles } from './check-files';
import { bySeverity, type Finding, toFindings } from './findings';
import { type MeasuredAgents, measureAgents } from './measure-agents';
import { runRules } from './run-rules';

export { measureAgents };

export interface Audit extends MeasuredAgents {
  workspace: Workspace;
  cwd: string;
  settings: AuditSettings;
  findings: Finding[];
}

export function runAudit(workspace: Workspace, cwd: string, settings: AuditSettings = {}): Audit {
  const { focus } = settings;
  const common = { workspace, cwd, settings };
  if (focus?.on === 'files') return { ...common, ...workspace.asInputs(() => checkFiles(workspace, focus, settings)) };
  if (focus?.on === 'library')
    return { ...common, ...workspace.asInputs(() => checkLibrary(workspace, focus.folder, settings)) };

  const { agents, inUse } = measureAgents(workspace, cwd, settings);
  const findings = toFindings(
    runRules(
      inUse.map((measurement) => ({ measurement, peers: inUse })),
      settings,
    ),
  );
  const elsewhere = focus ? findingsOfOtherFolders(workspace, cwd, settings, findings) : [];
  return { ...common, agents, inUse, findings: [...findings, ...elsewhere].sort(bySeverity) };
}
