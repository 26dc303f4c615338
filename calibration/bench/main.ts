import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { percentile } from '../../src/text/statistics';
import { typeInto } from './editor';
import { GROWTHS, plantGrowth } from './growth-trees';
import { HOSTILE_TREES } from './hostile-trees';
import { benchmarksIn, installedPeer, jobRow, PEER } from './jobs';
import { held } from './limits';
import { CLI, medianTimes, runOnce } from './timing';

const USAGE =
  'usage: npm run bench -- CORPUS_DIR [--clone DIR] [--turns N] [--only jobs|editor|growth|hostile] [--peer FOLDER | --no-peer]';
const EDITS = 1000;
const MOST_EDIT_TIME = 2;
const MOST_MEMORY_GROWTH = 1.1;
const MOST_GROWTH = 12;
const MOST_HOSTILE_MS = 5000;

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    clone: text,
    turns: text,
    only: text,
    peer: text,
    'no-peer': { type: 'boolean' },
    isolated: { type: 'boolean' },
  },
});
const turns = Number(options.turns ?? 21);
const fewTurns = Math.ceil(turns / 4);

function printTable(header: string[], rows: Iterable<string[]>): void {
  console.log(`\n| ${header.join(' | ')} |\n|---${'|--:'.repeat(header.length - 1)}|`);
  for (const row of rows) console.log(`| ${row.join(' | ')} |`);
}

/** Memory is compared between the second and the last quarter of the edits, once the heap has settled. */
async function editorRow(root: string, home: string): Promise<string[]> {
  const { latencies, bare, megabytes } = await typeInto(root, home, EDITS);
  const [start, quarter] = [percentile(bare, 0.5), EDITS / 4];
  const [early = 0, late = 0] = [1, 3].map((index) =>
    percentile(megabytes.slice(index * quarter, (index + 1) * quarter), 0.5),
  );
  return [
    `${start.toFixed(0)} ms`,
    `${(percentile(latencies, 0.5) / start).toFixed(1)}×`,
    held(percentile(latencies, 0.95) / start, MOST_EDIT_TIME, '×'),
    `${early.toFixed(0)} MB`,
    held(late, early * MOST_MEMORY_GROWTH, ' MB'),
  ];
}

function* growthRows(scratch: string, home: string): Iterable<string[]> {
  for (const [name, growth] of Object.entries(GROWTHS)) {
    const { size, args } = growth;
    const jobs = [size, size * 10].map((count) => {
      const cwd = mkdtempSync(join(scratch, 'growth-'));
      plantGrowth(cwd, growth, count);
      return { args: [CLI, ...args], cwd };
    });
    const [small = 0, large = 0] = medianTimes(jobs, home, fewTurns);
    yield [`${size} to ${size * 10} ${name}`, held(large / small, MOST_GROWTH, '×')];
  }
}

function* hostileRows(scratch: string, home: string): Iterable<string[]> {
  for (const [name, build] of Object.entries(HOSTILE_TREES)) {
    const cwd = mkdtempSync(join(scratch, 'hostile-'));
    build(cwd);
    const cells = [[], ['--json']].map((args) => {
      const { ms, stdout, stderr } = runOnce({ args: ['--max-old-space-size=512', CLI, ...args], cwd }, home);
      const hasReport = stdout !== '' && !stderr.includes('internal error');
      if (!hasReport) process.exitCode = 1;
      return held(ms, MOST_HOSTILE_MS, ' ms') + (hasReport ? '' : ', no report');
    });
    yield [name, ...cells];
  }
}

/** Installs the peer outside the checkout, then starts again in a network namespace with nothing in it. */
function runIsolated(scratch: string): void {
  const peer = resolve(options.peer ?? join(scratch, 'peer'));
  if (!options.peer)
    execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', peer, PEER], {
      stdio: 'inherit',
    });
  const asRoot = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1), '--peer', peer, '--isolated'];
  const { status, error } = spawnSync('unshare', [...asRoot, '--net', ...again], { stdio: 'inherit' });
  if (error)
    throw new Error('the peer runs only without a network, which needs `unshare` on Linux; --no-peer leaves it out');
  process.exitCode = status ?? 1;
}

async function main(corpus: string | undefined, scratch: string): Promise<void> {
  if (!corpus || !(turns >= 1)) throw new Error(USAGE);
  const clone = options.clone && resolve(options.clone);
  const wants = (part: string) => (options.only ?? part) === part;
  if (wants('jobs') && !options['no-peer'] && !options.isolated) {
    runIsolated(scratch);
    return;
  }
  const home = join(scratch, 'home');
  mkdirSync(home);
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  if (wants('jobs')) {
    const peer = options.peer ? `${PEER} ${installedPeer(options.peer).version}` : PEER;
    const rows = benchmarksIn(resolve(corpus), clone).map((job) => jobRow(job, home, turns, options.peer));
    printTable(['Job', '`node -e 0`', 'Text', 'JSON', peer, 'Peak memory'], rows);
  }
  if (wants('editor')) {
    const header = ['`node -e 0`', 'Edit, median', '95th percentile', 'Memory, early', 'Memory, late'];
    printTable(header, [await editorRow(clone ?? resolve(corpus, 'vercel+ai'), home)]);
  }
  if (wants('growth')) printTable(['Ten times the input', 'Time'], growthRows(scratch, home));
  if (wants('hostile')) printTable(['Hostile input, 512 MB heap', 'Text', 'JSON'], hostileRows(scratch, home));
}

const scratch = mkdtempSync(join(tmpdir(), 'ctxtare-bench-'));
main(positionals[0], scratch)
  .catch((error) => {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 2;
  })
  .finally(() => rmSync(scratch, { recursive: true, force: true }));
