import { rulesWithoutProse } from '../../../rules/registry';
import type { AuditSettings } from '../../config/settings';
import { cached } from '../../text/collections';
import { compareText } from '../../text/words';
import { childOf, isInside, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { excludeMatcher } from '../run/exclude';
import { type Finding, toFindings } from '../run/findings';
import { measureAgents } from '../run/measure-agents';
import { projectFolderOf } from '../run/project-folder';
import { runRules } from '../run/run-rules';
import { agentFiles } from '../run/unread-files';

/** What the agents load when they start in one folder of a monorepo. */
export interface FolderReport {
  cwd: string;
  /** For the first agent. */
  resident: number;
  agents: { harness: string; resident: number; dropped: number }[];
  /** The fingerprints of the findings that arise only when an agent starts here. */
  findings: string[];
}

const RULES_THAT_DEPEND_ON_THE_FOLDER = /^(?:load|budget)\//;

/** `top`, and the folders below it that have instructions of their own. */
function startFolders(workspace: Workspace, top: string, settings: AuditSettings): string[] {
  const isExcluded = excludeMatcher(settings.exclude);
  const folders = agentFiles(workspace)
    .filter(({ kind, path }) => (kind === 'instructions' || kind === 'rule') && !isExcluded(path))
    .map(({ path }) => projectFolderOf(childOf(workspace.root, path), workspace.root))
    .filter(
      (folder) =>
        isInside(top, folder) && !/(?:^|\/)(?:_*fixtures?_*|test[-_]?data)\//.test(`${relative(top, folder)}/`),
    );
  return [...new Set([top, ...folders.sort()])];
}

/** The findings that an agent meets only when it starts in a folder below `top`. */
export function findingsOfOtherFolders(
  workspace: Workspace,
  top: string,
  settings: AuditSettings,
  atTop: readonly Finding[],
): Finding[] {
  const rules = rulesWithoutProse().filter(({ name }) => RULES_THAT_DEPEND_ON_THE_FOLDER.test(name));
  const known = new Set(atTop.map(({ fingerprint }) => fingerprint));
  const found = new Map<string, Finding>();
  for (const cwd of startFolders(workspace, top, settings).slice(1)) {
    settings.onProgress?.(`starting in ${workspace.display(cwd)}`);
    const { inUse } = measureAgents(workspace, cwd, settings);
    const raised = runRules(
      inUse.map((measurement) => ({ measurement, peers: inUse })),
      settings,
      rules,
    );
    for (const finding of toFindings(raised).filter(({ fingerprint }) => !known.has(fingerprint))) {
      cached(found, finding.fingerprint, () => ({ ...finding, onlyFrom: [] })).onlyFrom?.push(workspace.display(cwd));
    }
  }
  return [...found.values()];
}

/** Heaviest first. */
export function describeFolders(
  workspace: Workspace,
  top: string,
  settings: AuditSettings,
  findings: readonly Finding[],
): FolderReport[] {
  const { agents: atTop } = measureAgents(workspace, top, settings);
  return startFolders(workspace, top, settings)
    .map((folder) => {
      const cwd = workspace.display(folder);
      const rank = ({ harness }: { harness: string }) => (harness === atTop[0].harness.id ? 0 : 1);
      const agents = measureAgents(workspace, folder, settings)
        .agents.map((agent) => ({
          harness: agent.harness.id,
          resident: agent.total('resident'),
          dropped: agent.total('dropped'),
        }))
        .sort((a, b) => rank(a) - rank(b));
      const own = findings.filter(({ onlyFrom }) => onlyFrom?.includes(cwd)).map(({ fingerprint }) => fingerprint);
      return { cwd, resident: agents[0]?.resident ?? 0, agents, findings: own };
    })
    .sort((a, b) => b.resident - a.resident || compareText(a.cwd, b.cwd));
}
