import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { measureAgents } from '../../src/audit/run/audit';
import { describeError, InputError } from '../../src/errors';
import { type PatchOptions, planPatch } from '../../src/patch';
import { table } from '../../src/reporters/table';
import { formatNumber, plural } from '../../src/text/words';
import { folderOf, LIST, type Repository, readRepositories } from '../corpus/repositories';
import { auditFolder, brokenPromises, TOOLS, type Tool } from './check';
import { median, percent } from './labels';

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

function measure(corpus: string, repositories: Repository[]): number {
  const results = repositories.map((repository) => {
    const folder = folderOf(corpus, repository);
    const [fix, demote] = [false, true].map((demote) => tryPatch(folder, { demote })) as [Outcome, Outcome];
    return { ...repository, fix, demote, failures: [...fix.failures, ...demote.failures] };
  });
  const rows = results.map(({ repo, fix, demote, failures }) => [
    repo,
    formatNumber(fix.before),
    percent(fix.saving),
    percent(demote.saving),
    failures.join('; ') || 'pass',
  ]);
  console.log(table([['Repository', 'Tokens', '--fix', '--demote', 'Checks'], ...rows], 'lrrrl').join('\n'));
  const counted = results.filter(({ kind, fix }) => kind === 'app' && fix.before >= LEAST_TOKENS);
  const [fix, demote] = (['fix', 'demote'] as const).map((kind) =>
    percent(median(counted.map((own) => own[kind].saving))),
  );
  const passed = results.filter(({ failures }) => failures.length === 0).length;
  console.log(`\n${passed} of ${results.length} repositories pass every check.`);
  console.log(
    `Median saving over ${plural(counted.length, 'application')} with at least ${formatNumber(LEAST_TOKENS)} tokens: --fix ${fix}, --fix --demote ${demote}.`,
  );
  return passed === results.length ? 0 : 1;
}

function main(): number {
  const parser = new Command('patches')
    .description(
      'Applies both kinds of patch to a copy of each repository, with git apply and with patch, and checks them',
    )
    .argument('<corpus>', 'the folder that `npm run corpus` filled')
    .argument('[repository...]', 'only these, as owner/name')
    .option('--list <file>', 'the table of repositories', LIST)
    .parse();
  const [corpus = '', ...picked] = parser.args;
  const { list } = parser.opts<{ list: string }>();
  const all = readRepositories(list);
  const unknown = picked.find((name) => !all.some(({ repo }) => repo === name));
  if (unknown !== undefined) throw new InputError(`${unknown} is not in ${list}`);
  return measure(corpus, picked.length > 0 ? all.filter(({ repo }) => picked.includes(repo)) : all);
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`patches: ${describeError(error)}`);
  process.exitCode = 2;
}
