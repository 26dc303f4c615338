import { basename, childOf, join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { removePrograms } from '../agents/settings';
import { commitCopy } from '../git';
import { withThrowAwayFolder } from '../sandbox/lend-folder';
import { copyFolder, type Snapshot, writeSnapshot } from '../sandbox/snapshot';
import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import { ask, type Runner } from './runner';
import type { Answer } from './verdict';

/** Who is asked, and where. */
export interface Interview {
  workspace: Workspace;
  /** The absolute folder whose copy the runner starts in. */
  cwd: string;
  runner: Runner;
}

/** A tree from which each call gets a copy. */
export async function prepareTree(
  { workspace, cwd, runner }: Interview,
  tree: Snapshot,
  sandbox: ThrowAwayFolder,
): Promise<string> {
  const root = writeSnapshot(tree, sandbox, 'tree');
  const start = sandbox.makeFolder(join(root, relative(workspace.root, cwd)));
  if (runner.agent) removePrograms(runner.agent, { sandbox, cwd: start });
  // The real history would hand the agent the text that was cut.
  if (workspace.exists(childOf(workspace.root, '.git'))) await commitCopy(root);
  return root;
}

/** Every call has a fresh copy, so that nothing that one run leaves behind reaches the next. */
export function askInCopy(
  { workspace, cwd, runner }: Interview,
  tree: string,
  prompt: string,
  timeoutMs: number,
): Promise<Answer> {
  return withThrowAwayFolder((sandbox) => {
    const root = copyFolder(tree, sandbox, join('copy', basename(workspace.root)));
    const provide = (name: string, text: string) => sandbox.write(name, text);
    return ask(runner, { root, provide }, join(root, relative(workspace.root, cwd)), prompt, timeoutMs);
  });
}
