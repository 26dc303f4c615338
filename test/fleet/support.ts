import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sandbox, writeTree } from '../support/sandbox';

export const notes = (count) =>
  Array.from({ length: count }, (_, index) => `- Table t${index} is append-only.\n`).join('');

/** A folder `code` of repositories, each given by its files. Commands run beside it, outside any repository. */
export function fleetOf(repos, homeFiles = {}) {
  const box = sandbox(homeFiles);
  const write = (name, files) => writeTree(join(box.base, 'code', name), files);
  for (const [name, files] of Object.entries(repos)) write(name, { '.git/HEAD': 'ref: refs/heads/main\n', ...files });
  const run = (args = ['code'], options = {}) => box.run(['fleet', ...args], { cwd: box.base, ...options });
  const json = (args = ['code'], options = {}) => {
    const { stdout, stderr, status } = run([...args, '--json'], options);
    return { ...JSON.parse(stdout), status, stderr };
  };
  const history = join(box.base, 'history.jsonl');
  const lines = () =>
    readFileSync(history, 'utf8')
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
  const record = (...args) => json(['code', '--history', history, ...args]);
  return { box, write, run, json, history, lines, record };
}
