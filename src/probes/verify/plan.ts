import { type Measurement, measure } from '../../audit/run/measure';
import { harnessNamed } from '../../audit/run/select-agents';
import { SETTINGS_FOLDERS } from '../../harnesses/names';
import { compareText } from '../../text/words';
import { homeFolder } from '../../workspace/open';
import { isInside } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import type { AgentLauncher } from '../agents/agent';
import { isCredentialFile } from './scrub';
import { TracedFileSystem } from './traced-file-system';

/** What one check will do. Making a plan starts nothing and writes nothing. */
export interface VerifyPlan {
  agent: AgentLauncher;
  /** An absolute path. */
  program: string;
  model: string | undefined;
  workspace: Workspace;
  cwd: string;
  /** What an audit says of the original files. */
  audit: Measurement;
  /** All that this audit looked at. */
  trace: TracedFileSystem;
  /** The real paths of the files that are taken as text, whatever their format. */
  imported: Set<string>;
  /** The files that were read and are not copied, since they may hold credentials. */
  withheld: Set<string>;
  /** False for a repository that holds the home folder: of that, only what the audit read is copied. */
  copiesTree: boolean;
  /** False where the user has told the agent not to trust the folder. */
  trusted: boolean;
  /** The files from outside the working tree that will be copied, as reports show them. */
  userFiles: string[];
}

const CONTEXT_FORMAT = /(?:\.(?:mdc?|jsonc?|toml|yaml)|ignore)$/;

export function planVerification(
  original: Workspace,
  cwd: string,
  agent: AgentLauncher,
  { program, model }: { program: string; model?: string },
): VerifyPlan {
  const trace = new TracedFileSystem(original.fileSystem);
  const workspace = original.on(trace);
  const audit = measure(workspace, cwd, harnessNamed(agent.id), { target: model });
  const imported = new Set(audit.context.entries.flatMap(({ file, ranges }) => (file && ranges ? file.real : [])));
  const home = workspace.home ?? homeFolder(process.env);
  const copiesTree = home === undefined || !isInside(workspace.root, home);
  const trusted = audit.harness.inCopies?.isTrusted?.({ workspace, cwd, settingsFolders: SETTINGS_FOLDERS }) ?? true;
  const isUsers = (path: string) => !(copiesTree && isInside(workspace.root, path));
  // A setting may name any file, to take a key from it.
  const listed = new Set(audit.context.entries.map(({ file }) => file?.real));
  const isUnknown = (path: string) => isUsers(path) && !listed.has(path) && !CONTEXT_FORMAT.test(path);
  const read = [...trace.contents.keys()];
  const withheld = new Set(read.filter((path) => isCredentialFile(path) || isUnknown(path)));
  const userFiles = read
    .filter((path) => isUsers(path) && !withheld.has(path))
    .map((path) => workspace.display(path))
    .sort(compareText);
  return { agent, program, model, workspace, cwd, audit, trace, imported, withheld, copiesTree, trusted, userFiles };
}
