import { cached } from '../../text/collections';
import { ignorePattern, parentPrefix } from '../ignore-pattern';
import { childOf, resolveFrom } from '../paths';
import { Workspace } from '../workspace';
import { GitUnavailable, gitOutput, recordsOf, runGit } from './run';

/** Why git would not keep a file that is written at a path. */
export type Loss = 'ignored' | 'submodule' | 'sparse';

/** A relative path and the folders above it, each with its slash, nearest first. */
function withFolders(path: string): string[] {
  return path === '' ? [] : [path, ...withFolders(parentPrefix(path))];
}

/** Tells whether the patterns of a sparse checkout take in a path. The nearest folder that one matches decides. */
function sparseTest(root: string): (path: string) => boolean {
  if (runGit(root, ['config', '--bool', 'core.sparseCheckout']).stdout.toString().trim() !== 'true') return () => true;
  const file = gitOutput(root, ['rev-parse', '--git-path', 'info/sparse-checkout']).toString().trim();
  // A worktree keeps the file outside itself, so this reader has no boundary.
  const text = new Workspace({ root, user: { home: root, env: {} } }).read(resolveFrom(root, file))?.text ?? '/*';
  const patterns = text
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .reverse()
    .map(ignorePattern);
  const verdictOn = (path: string) => {
    const name = path.slice(parentPrefix(path).length).replace(/\/$/, '');
    return patterns.find((pattern) => (pattern.name ?? name) === name && pattern.matches(path, name))?.ignores ?? [];
  };
  return (path) => withFolders(path).flatMap(verdictOn)[0] ?? false;
}

/** What git knows and the tree does not show. */
class GitSettings {
  readonly submodules = new Set<string>();
  readonly tracked = new Set<string>();
  readonly skipped = new Set<string>();
  readonly isInSparseSet: (path: string) => boolean;
  private readonly excluded = new Map<string, boolean>();

  constructor(
    private readonly root: string,
    index: Buffer,
  ) {
    for (const record of recordsOf(index)) {
      const path = record.slice(record.indexOf('\t') + 1);
      this.tracked.add(path);
      if (record.startsWith('160000', 2)) this.submodules.add(`${path}/`);
      else if (record[0] === 'S') this.skipped.add(path);
    }
    this.isInSparseSet = sparseTest(root);
  }

  /** Whether `.git/info/exclude` or the global ignore file ignores a path. */
  excludes(path: string): boolean {
    return cached(this.excluded, path, () => {
      const { stdout } = runGit(this.root, ['check-ignore', '--verbose', '-z', '--stdin'], { input: `./${path}\0` });
      const [source, , pattern] = recordsOf(stdout);
      const isInTree = source !== undefined && /^(?!\/|[A-Za-z]:)(?:.*\/)?\.gitignore$/.test(source);
      return pattern !== undefined && !pattern.startsWith('!') && !isInTree;
    });
  }
}

const settingsByRoot = () => new Map<string, GitSettings | undefined>();

/** Undefined where there is no git to lose anything: none is installed, or it does not take this for a repository. */
function gitSettingsOf(workspace: Workspace): GitSettings | undefined {
  const { root } = workspace;
  if (!workspace.exists(childOf(root, '.git'))) return undefined;
  return cached(workspace.lastingMemo(settingsByRoot), root, () => {
    try {
      const { status, stdout } = runGit(root, ['--git-dir=.git', 'ls-files', '-z', '-t', '--stage']);
      return status === 0 ? new GitSettings(root, stdout) : undefined;
    } catch (error) {
      if (error instanceof GitUnavailable) return undefined;
      throw error;
    }
  });
}

/** Why `git add` would not take a file at a relative path, which need not exist. It starts git, so ask about few paths. */
export function whyGitWouldLose(workspace: Workspace, path: string): Loss | undefined {
  const git = gitSettingsOf(workspace);
  const folders = withFolders(parentPrefix(path));
  const isOtherCheckout = (folder: string) =>
    git?.submodules.has(folder) || workspace.exists(childOf(workspace.root, `${folder}.git`));
  if (folders.some(isOtherCheckout)) return 'submodule';
  if (workspace.tree.isIgnored(path) || git?.excludes(path)) return 'ignored';
  return git && (git.skipped.has(path) || !git.isInSparseSet(path)) ? 'sparse' : undefined;
}

/** Whether a file stays out of every commit. One that git tracks does not, whatever the ignore files say. */
export function isKeptOutOfGit(workspace: Workspace, path: string): boolean {
  return !gitSettingsOf(workspace)?.tracked.has(path) && whyGitWouldLose(workspace, path) === 'ignored';
}
