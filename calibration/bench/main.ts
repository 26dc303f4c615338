import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { GROWTHS, writeFiles } from './growth-trees';
import { HOSTILE_TREES } from './hostile-trees';
import { CLI, type Job, medianTimes, peakMemory, runOnce } from './timing';

const USAGE = 'usage: npm run bench -- CORPUS_DIR [--turns N] [--only jobs|growth|hostile] [--peer FOLDER | --no-peer]';
const PEER = '@yawlabs/ctxlint';

const JOBS = [
  {
    name: 'One skill',
    repository: 'anthropics+skills',
    args: ['skills/mcp-builder/SKILL.md'],
    peerArgs: ['skills/mcp-builder'],
    most: 3.5,
    megabytes: 100,
  },
  { name: 'Application', repository: '0-AI-UG+cate', args: [], peerArgs: [], most: 6, megabytes: 100 },
  { name: 'Monorepo of 8,000 files', repository: 'vercel+ai', args: [], peerArgs: [], most: 10, megabytes: 100 },
  {
    name: '768 skills',
    repository: 'affaan-m+everything-claude-code',
    args: ['--registry'],
    peerArgs: [],
    most: 60,
    megabytes: 200,
  },
];
const MOST_GROWTH = 12;
const MOST_HOSTILE_MS = 5000;

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { turns: text, only: text, peer: text, 'no-peer': { type: 'boolean' }, isolated: { type: 'boolean' } },
});
const turns = Number(options.turns ?? 21);
const fewTurns = Math.ceil(turns / 4);

function printTable(header: string[], rows: Iterable<string[]>): void {
  console.log(`\n| ${header.join(' | ')} |\n|---${'|--:'.repeat(header.length - 1)}|`);
  for (const row of rows) console.log(`| ${row.join(' | ')} |`);
}

/** Shows a figure beside its limit, and makes the run fail when it is over. */
function held(value: number, most: number, unit: string): string {
  if (!(value <= most)) process.exitCode = 1;
  return `${value.toFixed(unit === '×' ? 1 : 0)}${unit}${value <= most ? '' : ` (over ${most})`}`;
}

function installedPeer(folder: string): { program: string; version: string } {
  const manifest = join(folder, 'node_modules', PEER, 'package.json');
  const { bin, version } = JSON.parse(readFileSync(manifest, 'utf8'));
  return { program: join(dirname(manifest), typeof bin === 'string' ? bin : bin.ctxlint), version };
}

function* corpusRows(corpus: string, home: string): Iterable<string[]> {
  for (const { name, repository, args, peerArgs, most, megabytes } of JOBS) {
    const cwd = join(corpus, repository);
    if (!existsSync(cwd)) throw new Error(`${cwd} is missing; docs/speed.md says how to get the corpus`);
    const own: Job = { args: [CLI, ...args], cwd };
    const peer = options.peer ? [{ args: [installedPeer(options.peer).program, ...peerArgs], cwd }] : [];
    const [bare = 0, ms = 0, peerMs] = medianTimes(
      [{ args: ['-e', '0'], cwd }, own, ...peer],
      home,
      most > 10 ? fewTurns : turns,
    );
    const peerRatio = peerMs === undefined ? 'not run' : `${(peerMs / bare).toFixed(1)}×`;
    yield [
      name,
      `${bare.toFixed(0)} ms`,
      held(ms / bare, most, '×'),
      peerRatio,
      held(peakMemory(own, home), megabytes, ' MB'),
    ];
  }
}

function* growthRows(scratch: string, home: string): Iterable<string[]> {
  for (const [name, { size, args, files }] of Object.entries(GROWTHS)) {
    const jobs = [size, size * 10].map((count) => {
      const cwd = mkdtempSync(join(scratch, 'growth-'));
      writeFiles(cwd, files(count));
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

function main(corpus: string, scratch: string): void {
  const wants = (part: string) => (options.only ?? part) === part;
  if (wants('jobs') && !options['no-peer'] && !options.isolated) {
    runIsolated(scratch);
    return;
  }
  const home = join(scratch, 'home');
  mkdirSync(home);
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}`);
  if (wants('jobs'))
    printTable(
      [
        'Job',
        '`node -e 0`',
        'ctxtare',
        options.peer ? `${PEER} ${installedPeer(options.peer).version}` : PEER,
        'Peak memory',
      ],
      corpusRows(resolve(corpus), home),
    );
  if (wants('growth')) printTable(['Ten times the input', 'Time'], growthRows(scratch, home));
  if (wants('hostile')) printTable(['Hostile input, 512 MB heap', 'Text', 'JSON'], hostileRows(scratch, home));
}

const scratch = mkdtempSync(join(tmpdir(), 'ctxtare-bench-'));
try {
  if (!positionals[0] || !(turns >= 1)) throw new Error(USAGE);
  main(positionals[0], scratch);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
