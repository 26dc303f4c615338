import { describeError, errorCode, InputError } from '../../errors';

const LARGEST_OUTPUT = 2 ** 30;

/** Git sets these for a hook. They would point every call at the hook's repository, whichever one is being read. */
const OTHER_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|\w+_PATHSPECS)$/;

const READ_ONLY = {
  // A partial clone fetches what it lacks. A git that is too old for the first variable is stopped by the second.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: 'none',
  GIT_OPTIONAL_LOCKS: '0',
  LC_ALL: 'C',
};

/** Git is not installed, or cannot be started. */
export class GitUnavailable extends InputError {}

export interface GitOptions {
  input?: string;
  /** Git is stopped once it has printed about this many bytes. */
  mostBytes?: number;
}

export interface GitResult {
  /** Null when git was stopped, and `stdout` is only the start of its output. */
  status: number | null;
  stdout: Buffer;
  /** The line of stderr that says why it failed. */
  complaint: string;
}

/**
 * Runs a git command that only reads. It never fetches.
 * The user's own config stays in force, since `safe.directory`, line endings and the global ignore file are set there.
 */
export function runGit(root: string, args: readonly string[], options: GitOptions = {}): GitResult {
  const { spawnSync } = require('node:child_process') as typeof import('node:child_process');
  const inherited = Object.entries(process.env).filter(([name]) => !OTHER_REPOSITORY.test(name));
  const { error, status, stdout, stderr } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd: root,
    env: { ...Object.fromEntries(inherited), ...READ_ONLY },
    input: options.input,
    maxBuffer: options.mostBytes ?? LARGEST_OUTPUT,
    windowsHide: true,
  });
  const isCut = errorCode(error) === 'ENOBUFS';
  // A git that fails before it has read its input breaks the pipe, and its own complaint says more.
  if (error && !isCut && !status) throw new GitUnavailable(`cannot run git: ${describeError(error)}`);
  const lines = stderr.toString().split('\n');
  const complaint = lines.find((line) => line.startsWith('fatal: ')) ?? lines[0] ?? '';
  return { status: isCut ? null : status, stdout, complaint: complaint.replace(/^fatal: /, '') };
}

/** The output of a command that has to succeed. */
export function gitOutput(root: string, args: readonly string[], options?: GitOptions): Buffer {
  const { status, stdout, complaint } = runGit(root, args, options);
  if (status !== 0) throw new InputError(`git ${args[0]} failed: ${complaint || 'it printed too much'}`);
  return stdout;
}

/** The records of output that was asked for with `-z`. */
export function recordsOf(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}
