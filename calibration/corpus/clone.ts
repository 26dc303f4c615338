import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describeError, InputError } from '../../src/errors';
import { folderOf, type Pinned } from './repositories';

export const GITHUB = 'https://github.com/';

/** Line ends and links change what an agent loads, so the user's settings must not change them. */
const SETTINGS = ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf', '-c', 'core.symlinks=true'];

function git(folder: string, ...args: string[]): string {
  const env = { ...process.env, GIT_TERMINAL_PROMPT: '0', GIT_LFS_SKIP_SMUDGE: '1' };
  const run = spawnSync('git', [...SETTINGS, '-C', folder, ...args], { env, encoding: 'utf8' });
  if (run.status === 0) return run.stdout.trim();
  throw new InputError(`git ${args[0]} failed: ${run.error ? describeError(run.error) : run.stderr.split('\n')[0]}`);
}

/** Fetches the commit from `base` + `owner/name`. A folder that is there already is never changed. */
export function clone(
  corpus: string,
  repository: Pinned,
  base: string,
  { withHistory = false } = {},
): 'cloned' | 'present' {
  const { repo, commit } = repository;
  const folder = folderOf(corpus, repository);
  if (existsSync(folder)) {
    if (existsSync(join(folder, '.git')) && git(folder, 'rev-parse', 'HEAD') === commit) return 'present';
    throw new InputError(`${folder} exists and is not at ${commit}; move it away`);
  }
  mkdirSync(corpus, { recursive: true });
  // A clone that fails half way must not pass for a whole one on the next run.
  const partial = mkdtempSync(join(corpus, '.partial-'));
  try {
    git(partial, 'init', '--quiet', '--template=');
    git(
      partial,
      'fetch',
      '--quiet',
      ...(withHistory ? [] : ['--depth=1']),
      '--',
      `${base.replace(/[^/:]$/, '$&/')}${repo}`,
      commit,
    );
    git(partial, 'checkout', '--quiet', '--detach', commit);
    renameSync(partial, folder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
  return 'cloned';
}
