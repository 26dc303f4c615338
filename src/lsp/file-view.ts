import { isPluginPart } from '../audit/library/plugins';
import type { Audit } from '../audit/run/audit';
import { startFolderFor } from '../audit/run/check-files';
import type { Finding } from '../audit/run/findings';
import type { Measurement } from '../audit/run/measure';
import { measureAgents } from '../audit/run/measure-agents';
import type { Range } from '../text/ranges';
import { dirname, isInside } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { OpenFile } from './buffers';
import { Positions, trimmedEnd } from './positions';
import { isInstructionFile, type Projects } from './projects';

/** A finding in the file, with the audit that made it. */
export interface OwnFinding {
  audit: Audit;
  finding: Finding;
  /** As its diagnostic has it. */
  range: Range;
}

/** An open file as the audits see it. */
export interface FileView {
  open: OpenFile;
  file: SourceFile;
  positions: Positions;
  audit: Audit;
  /** The folder in which the agents start. */
  cwd: string;
  /** The agents in use, with all that they load. */
  agents: Measurement[];
  /** False for settings and manifests, whose text no agent sends. */
  isText: boolean;
  findings: OwnFinding[];
}

function findingsIn(projects: Projects, real: string): OwnFinding[] {
  return projects.findings
    .filter((placed) => placed.real === real)
    .map(({ audit, finding }) => {
      const { file, range } = finding;
      return { audit, finding, range: file && range ? trimmedEnd(file, range) : { start: 0, end: 0 } };
    });
}

function isTextOf({ context }: Measurement, real: string): boolean {
  return context.entries.some(({ file, kind, ranges }) => {
    if (file?.real === real) return ranges !== undefined && kind !== 'settings';
    return kind === 'skill' && file !== undefined && isInside(dirname(file.real), real) && real.endsWith('.md');
  });
}

/** Undefined for a file that is none of an agent's business. */
export function viewOf(projects: Projects, open: OpenFile): FileView | undefined {
  const audit = projects.projectOf(open)?.result.audit;
  if (!audit || !open.isAudited) return undefined;
  const { workspace, settings } = audit;
  const cwd = settings.focus?.on === 'files' ? startFolderFor(workspace, open.path, settings.focus) : audit.cwd;
  const { inUse: agents } = measureAgents(workspace, cwd, settings);
  const isText =
    isInstructionFile(open.path) ||
    isPluginPart(workspace, open.path) ||
    agents.some((agent) => isTextOf(agent, open.real));
  const findings = findingsIn(projects, open.real);
  const file = isText || findings.length > 0 ? workspace.read(open.real) : undefined;
  return file && { open, file, positions: new Positions(file.text, open), audit, cwd, agents, isText, findings };
}
