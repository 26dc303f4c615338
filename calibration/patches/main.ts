import { cpSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { measureAgents } from '../../src/audit/audit';
import { describeError, InputError } from '../../src/errors';
import { type PatchOptions, planPatch } from '../../src/patch';
import { table } from '../../src/reporters/table';
import { uniqueBy } from '../../src/text/collections';
import { formatNumber } from '../../src/text/words';
import { readInput } from '../../src/workspace/input';
import { auditFolder, brokenPromises, TOOLS, type Tool } from './check';
import { exhibitsOf } from './review';

interface Flags {
  index?: string;
  review?: boolean;
}

interface Outcome {
  before: number;
  /** The share of Claude Code's resident tokens that the patch saves. */
  saving: number;
  failures: string[];
}

/** Smaller contexts have little to save, and are left out of the median. */
const LEAST_TOKENS = 1500;

function withCopy<Result>(folder: string, use: (copy: string) => Result): Result {
  const copy = mkdtempSync(join(tmpdir(), 'ctxtare-patch-'));
  try {
    cpSync(realpathSync(folder), copy, { recursive: true, verbatimSymlinks: true });
    return use(copy);
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}

function tryPatch(folder: string, options: PatchOptions): Outcome {
  const audit = auditFolder(folder);
  const patch = planPatch(audit, options);
  const tools = patch.diff().length > 0 ? (Object.keys(TOOLS) as Tool[]) : [];
  const failures = tools.flatMap((tool) =>
    withCopy(folder, (copy) => brokenPromises(audit, patch, options, copy, tool)),
  );
  // A repository without signs of Claude Code gets the patch that its own agents call for.
  const [before = 0, after = 0] = [audit, patch.outcome].map(({ workspace, cwd }) =>
    measureAgents(workspace, cwd, { harnesses: ['claude'] }).agents[0].total('resident'),
  );
  return { before, saving: before > 0 ? 1 - after / before : 0, failures: [...new Set(failures)] };
}

/** The folder names of the applications in a table with the columns `repo` and `kind`. */
function applicationsIn(index: string): Set<string> {
  const [header = [], ...rows] = readInput(index)
    .toString()
    .split(/\r?\n/)
    .map((line) => line.split('\t'));
  const [repo, kind] = [header.indexOf('repo'), header.indexOf('kind')];
  if (repo === -1 || kind === -1) throw new InputError(`${index} needs the columns repo and kind`);
  return new Set(rows.flatMap((row) => (row[kind] === 'app' ? (row[repo]?.replace('/', '+') ?? []) : [])));
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

function percent(share: number): string {
  return `${(share * 100).toFixed(1)}%`;
}

function measure(corpus: string, names: string[], { index }: Flags): number {
  const applications = index === undefined ? new Set(names) : applicationsIn(index);
  const results = names.map((name) => {
    const [fix, demote] = [false, true].map((demote) => tryPatch(join(corpus, name), { demote })) as [Outcome, Outcome];
    return { name, fix, demote, failures: [...fix.failures, ...demote.failures] };
  });
  const rows = results.map(({ name, fix, demote, failures }) => [
    name,
    formatNumber(fix.before),
    percent(fix.saving),
    percent(demote.saving),
    failures.join('; ') || 'pass',
  ]);
  console.log(table([['Repository', 'Tokens', '--fix', '--demote', 'Checks'], ...rows], 'lrrrl').join('\n'));
  const counted = results.filter(({ name, fix }) => applications.has(name) && fix.before >= LEAST_TOKENS);
  const [fix, demote] = (['fix', 'demote'] as const).map((kind) =>
    percent(median(counted.map((own) => own[kind].saving))),
  );
  const passed = results.filter(({ failures }) => failures.length === 0).length;
  console.log(`\n${passed} of ${results.length} repositories pass every check.`);
  console.log(
    `Median saving over ${counted.length} with at least ${formatNumber(LEAST_TOKENS)} tokens: --fix ${fix}, --fix --demote ${demote}.`,
  );
  return passed === results.length ? 0 : 1;
}

function review(corpus: string, names: string[]): number {
  for (const name of names) {
    const audit = auditFolder(join(corpus, name));
    const exhibits = [false, true].flatMap((demote) => exhibitsOf(name, planPatch(audit, { demote })));
    for (const exhibit of uniqueBy(exhibits, ({ id }) => id)) console.log(JSON.stringify(exhibit));
  }
  return 0;
}

function main(): number {
  const parser = new Command('patches')
    .description(
      'Applies both kinds of patch to a copy of each repository, with git apply and with patch, and checks them',
    )
    .argument('<corpus>', 'a folder of repositories')
    .argument('[repository...]', 'only these')
    .option('--index <file>', 'a table with the columns repo and kind; the median is then over the kind "app"')
    .option('--review', 'instead print every deleted line and every move, as JSON Lines with stable ids')
    .parse();
  const [corpus = '', ...picked] = parser.args;
  const all = readdirSync(corpus).filter((name) => statSync(join(corpus, name)).isDirectory());
  const names = picked.length > 0 ? picked : all.sort();
  const flags = parser.opts<Flags>();
  return flags.review ? review(corpus, names) : measure(corpus, names, flags);
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`patches: ${describeError(error)}`);
  process.exitCode = 2;
}
