import { InputError } from '../errors';
import { runProgram } from './process/run';
import { withQuote } from './quote';

const TIMEOUT_MS = 300_000;
/** The threshold makes git write one pack instead of a file per object, which is much quicker to copy. */
const SETTINGS = [
  'user.name=ctxtare',
  'user.email=ctxtare@example.com',
  'core.bigFileThreshold=1',
  'gc.auto=0',
  'maintenance.auto=false',
];

/** Runs git in a throw-away folder, with none of the user's settings, hooks or GIT_ variables. */
async function git(cwd: string, ...args: string[]): Promise<void> {
  // Git for Windows understands this name too, and refuses Node's own name for the null device.
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const launch = { command: 'git', args: [...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], cwd, env };
  const run = await runProgram(launch, { timeoutMs: TIMEOUT_MS });
  if (run.ok && run.exitCode === 0) return;
  throw new InputError(withQuote(`git ${args[0]} ${run.ok ? 'failed' : run.reason}`, run.stderr));
}

export function initRepository(folder: string): Promise<void> {
  return git(folder, 'init', '--quiet', '--template=', '--initial-branch=main');
}

/** Makes a copy a repository of its own with one commit: it shares nothing with the original and has no history. */
export async function commitCopy(folder: string): Promise<void> {
  await initRepository(folder);
  await git(folder, 'add', '--all');
  await git(folder, 'commit', '--quiet', '--allow-empty', '--message', 'Working tree');
}
