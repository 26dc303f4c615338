import { Command } from 'commander';
import { runAudit } from '../../src/audit/run/audit';
import type { Finding } from '../../src/audit/run/findings';
import { describeError } from '../../src/errors';
import { MARKETPLACE } from '../../src/harnesses/claude/plugins/plugin';
import type { Context } from '../../src/harnesses/context';
import { sentText } from '../../src/harnesses/sent-text';
import { AGENTS } from '../../src/probes/agents';
import type { Installation } from '../../src/probes/agents/capture';
import { runProgram } from '../../src/probes/process/run';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { uniqueBy } from '../../src/text/collections';
import { listOf } from '../../src/text/words';
import { locateFolder, openWorkspace } from '../../src/workspace/open';
import { basename } from '../../src/workspace/paths';
import { programOf, provideAgents } from '../record/install';
import { isIsolated, runIsolated } from '../record/isolation';
import { type Recording, requestFor } from '../record/recording';
import { casesOf } from './copy';
import { auditCase } from './judge';

/** The errors and warnings that rest on a table or on the check of a plugin. */
function newFindings(folder: string): Finding[] {
  const workspace = openWorkspace(folder, { global: false });
  const audits = [runAudit(workspace, folder), runAudit(workspace, folder, { focus: { on: 'library', folder } })];
  const findings = audits
    .flatMap((audit) => audit.findings)
    .filter(({ rule, severity, since }) => /^(?:load|plugin)\//.test(rule) && severity !== 'info' && since);
  return uniqueBy(findings, ({ fingerprint }) => fingerprint);
}

/** Where the prediction and the real request differ in the start, a witness, or a listed name. */
function differences(context: Context, request: string | undefined): string[] {
  const starts = !context.faults.some(({ kind, isFatal }) => kind === 'stops-agent' || isFatal);
  if (starts !== (request !== undefined)) return [starts ? 'it does not start' : 'it starts'];
  if (request === undefined) return [];
  const predicted = sentText(context.entries);
  const listed = context.entries.flatMap((entry) =>
    entry.class === 'resident' && /^(?:skill|command|agent)-listing$/.test(entry.kind) ? (entry.name ?? []) : [],
  );
  const ofPlugins = [...request.matchAll(/\\n- ([\w.-]+(?::[\w.-]+)+)(?=: | \(|\\n)/g)].map(([, name = '']) => name);
  const subagents = context.entries.filter((entry) => entry.class === 'resident' && entry.kind === 'agent-listing');
  // The whole entry shows a stock description and a limit on tools that is not read.
  const reworded = subagents.filter(
    ({ text }) => /\(Tools: |Agent from /.test(text) && !request.includes(JSON.stringify(text.trimEnd()).slice(1, -1)),
  );
  const offered = [...request.matchAll(/<subagent>\\n\s*<name>([^<]+)/g)].map(([, name = '']) => name);
  const refused = context.entries.filter(({ kind, class: own }) => kind === 'agent' && own === 'dropped');
  return [
    ...reworded.map(({ name }) => `${name} is listed in other words`),
    ...refused
      .map(({ path }) => basename(path, '.md'))
      .filter((name) => offered.includes(name) && !listed.includes(name))
      .map((name) => `${name} is listed`),
    ...['ZQ0001', 'ZQ0002'].filter((marker) => predicted.includes(marker) !== request.includes(marker)),
    ...listed.filter((name) => !request.includes(name)).map((name) => `${name} is not listed`),
    ...ofPlugins.filter((name) => !predicted.includes(name)).map((name) => `${name} is listed`),
  ];
}

/** What `claude plugin validate` calls errors in a marketplace and its plugins. */
function validate({ files }: Recording, { program }: Installation): Promise<string[]> {
  return withThrowAwayFolder(async (sandbox) => {
    for (const [name, text] of Object.entries(files)) if (name.startsWith('repo/')) sandbox.write(name, String(text));
    const env = { PATH: process.env.PATH, HOME: sandbox.makeFolder('home'), DISABLE_AUTOUPDATER: '1' };
    const launch = { command: program, args: ['plugin', 'validate', '.'], cwd: sandbox.makeFolder('repo'), env };
    const run = await runProgram(launch, { timeoutMs: 60_000 });
    if (!run.ok) return [`it ${run.reason}`];
    const errors = run.stdout.match(/Found \d+ errors?:\n\n(?:.+\n)+/g) ?? [];
    return errors.flatMap((block) => block.split('\n').slice(2, -1)).map((line) => line.trim());
  });
}

/** Gives whether every agent did as predicted. */
async function confirm(folder: string, installationOf: (id: string) => Installation): Promise<boolean> {
  console.log(`\n${folder}`);
  for (const { severity, rule, path, line, message } of newFindings(folder))
    console.log(`  ${severity} ${rule} ${path}:${line} ${message}`);
  let agrees = true;
  for (const recording of casesOf(openWorkspace(folder, { global: false }))) {
    const { harness, files } = recording;
    const found = await requestFor(recording, installationOf(harness)).then(
      (request) => differences(auditCase(recording).context, request),
      (error) => [describeError(error)],
    );
    console.log(`  ${harness}: ${found.length > 0 ? `DIFFERS: ${listOf(found, 8)}` : 'as predicted'}`);
    agrees &&= found.length === 0;
    if (harness !== 'claude' || !files[`repo/${MARKETPLACE}`]) continue;
    for (const line of await validate(recording, installationOf(harness))) console.log(`  validate: ${line}`);
  }
  return agrees;
}

async function main(): Promise<number> {
  const parser = new Command('tsx calibration/slips/confirm.ts')
    .description(
      'Lists the findings about configs and plugins in real repositories, and holds the prediction against the real agents',
    )
    .argument('<repositories...>')
    .option('--agents <folder>', 'use the agents installed there, and install nothing')
    .parse();
  requireCleanTemporaryRoot();
  const ids = AGENTS.map(({ id }) => id);
  const agents = provideAgents(ids, parser.opts().agents);
  if (!isIsolated()) return runIsolated([...process.execArgv, ...process.argv.slice(1), '--agents', agents]);
  return withThrowAwayFolder(async (cache) => {
    const installationOf = (id: string) => ({ program: programOf(agents, id), cache: cache.path });
    let agreed = 0;
    for (const folder of parser.args) agreed += Number(await confirm(locateFolder(folder), installationOf));
    console.log(`\n${agreed} of ${parser.args.length} repositories load as predicted`);
    return agreed === parser.args.length ? 0 : 1;
  });
}

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    console.error(`confirm: ${describeError(error)}`);
    process.exitCode = 2;
  },
);
