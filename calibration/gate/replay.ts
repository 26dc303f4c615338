/** Runs the gate on the last commits of each listed repository, each against its parent, and scores its failures. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AuditReport } from '../../src';
import { CLI } from '../bench/timing';
import { readTable } from '../corpus/tsv';

const COMMITS = 50;

interface Failure {
  repository: string;
  commit: string;
  causes: string[];
}

function* replay(folder: string, repository: string, tip: string, home: string): Iterable<Failure> {
  const options = {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    env: { PATH: process.env.PATH, HOME: home },
  } as const;
  const git = (...args: string[]) => execFileSync('git', args, options).trim();
  for (const commit of git('rev-list', '--first-parent', `--max-count=${COMMITS}`, tip).split('\n')) {
    git('checkout', '--quiet', '--force', '--detach', commit);
    const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, '--compare', 'HEAD^', '--json'], options);
    if (status === 0) continue;
    const added = status === 1 ? ((JSON.parse(stdout) as AuditReport).comparison?.new ?? []) : [];
    const causes = added
      .filter(({ severity }) => severity !== 'info')
      .map(({ rule, path, line, message }) => `${rule} ${path}:${line} ${message}`);
    yield { repository, commit, causes: status === 1 ? causes : [stderr.trim()] };
  }
}

const [clones] = process.argv.slice(2);
if (!clones) throw new Error('usage: npm run replay -- FOLDER, which has a clone named OWNER+NAME for each repository');
const COMMIT_OF = { repo: /^[\w.-]+\/[\w.-]+$/, commit: /^[\da-f]{40}$/ };
const repositories = readTable(join(__dirname, 'repositories.tsv'), COMMIT_OF);
const labelled = readTable(join(__dirname, 'labels.tsv'), { ...COMMIT_OF, label: ['deserved', 'undeserved'] });
const labels = new Map(labelled.map(({ commit, label }) => [commit, label]));
const home = mkdtempSync(join(tmpdir(), 'ctxtare-replay-'));
const tally = new Map<string, number>();
try {
  for (const { repo, commit: tip } of repositories) {
    for (const failure of replay(join(clones, repo.replace('/', '+')), repo, tip, home)) {
      const label = labels.get(failure.commit) ?? 'unlabelled';
      tally.set(label, (tally.get(label) ?? 0) + 1);
      console.log(JSON.stringify({ ...failure, label }));
    }
  }
} finally {
  rmSync(home, { recursive: true });
}
console.error(`${repositories.length * COMMITS} commits; failures: ${JSON.stringify(Object.fromEntries(tally))}`);
