import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const PROJECT = resolve(__dirname, '../..');
export const CLI = join(PROJECT, 'dist/cli.cjs');

export function writeTree(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof content === 'string' || content instanceof Uint8Array) writeFileSync(path, content);
    else symlinkSync(content.link, path);
  }
}

/**
 * A git repository and a throw-away HOME, removed when the test ends.
 * A file is text, a Buffer or `{ link: target }`; a name that starts with `~/` goes into HOME.
 */
export function sandbox(files = {}) {
  const base = realpathSync.native(mkdtempSync(join(tmpdir(), 'ctxtare-test-')));
  onTestFinished(() => rmSync(base, { recursive: true, force: true }));
  const root = join(base, 'repo');
  const home = join(base, 'home');
  for (const folder of [root, home]) mkdirSync(folder);
  const env = { PATH: process.env.PATH, HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' };

  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      if (name.startsWith('~/')) writeTree(home, { [name.slice(2)]: content });
      else writeTree(root, { [name]: content });
    }
  };
  const spawn = (program, args, options = {}) =>
    spawnSync(program, args, {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      ...options,
      cwd: resolve(root, options.cwd ?? '.'),
      env: { ...env, ...options.env },
    });
  const git = (...args) => {
    const result = spawn('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args]);
    if (result.status !== 0) throw new Error(`git ${args.join(' ')}: ${result.stderr}`);
    return result.stdout;
  };
  /** Runs the built command line; gives `status`, `stdout` and `stderr`. */
  const run = (args = [], options = {}) => spawn(process.execPath, [CLI, ...args], options);
  const json = (args = [], options = {}) => JSON.parse(run([...args, '--json'], options).stdout);

  git('init', '--quiet', '--template=', '--initial-branch=main');
  write(files);
  return { base, root, home, env, write, spawn, git, run, json };
}
