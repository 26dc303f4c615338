import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/parser';
import { describeError, InputError } from '../../src/errors';
import { AGENTS, agentNamed } from '../../src/probes/agents';
import type { AgentLauncher } from '../../src/probes/agents/agent';
import { initRepository } from '../../src/probes/git';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { planVerification } from '../../src/probes/verify/plan';
import { Runs, type Verification, verify } from '../../src/probes/verify/verify';
import { colorsFor } from '../../src/reporters/terminal';
import { renderVerification } from '../../src/reporters/verification';
import { groupBy } from '../../src/text/collections';
import { percentile } from '../../src/text/statistics';
import { openWorkspace } from '../../src/workspace/open';
import { programOf, provideAgents } from '../record/install';
import { isIsolated, runIsolated } from '../record/isolation';
import { corpusTrials } from './corpus';
import { mixedTrials } from './mixed';
import type { Trial } from './trial';

interface Flags {
  agents?: string;
  harness?: string;
  subfolders?: boolean;
  mixed: number;
  seed: number;
  only?: string;
  keep?: string;
  jobs: number;
}

interface Outcome {
  trial: Trial;
  /** Undefined when the agent did not start. */
  verification?: Verification;
}

const EMPTY: Trial = {
  name: 'an empty repository',
  group: 'repositories',
  async build(sandbox) {
    const cwd = sandbox.makeFolder('repo');
    await initRepository(cwd);
    return { cwd, home: sandbox.makeFolder('home'), env: {} };
  },
};

function attempt(
  trial: Trial,
  agent: AgentLauncher,
  program: string,
  runs: Runs,
  keep?: string,
): Promise<Verification> {
  return withThrowAwayFolder(async (sandbox) => {
    const { cwd, home, env } = await trial.build(sandbox);
    const workspace = openWorkspace(cwd, { home, env });
    const verification = await verify(planVerification(workspace, cwd, agent, { program, model: trial.model }), runs);
    if (keep && !verification.matches) {
      const copy = resolve(keep, `${agent.id}-${trial.name.replace(/[ /]/g, '-')}`);
      rmSync(copy, { recursive: true, force: true });
      cpSync(sandbox.path, copy, { recursive: true, verbatimSymlinks: true });
      writeFileSync(`${copy}/started-in`, `${relative(sandbox.path, cwd)}\n`);
    }
    return verification;
  });
}

function summarise(id: string, outcomes: Outcome[], empty: Verification): void {
  for (const [group, own] of groupBy(outcomes, ({ trial }) => trial.group)) {
    const ran = own.flatMap(({ verification }) => verification ?? []);
    const matched = ran.filter(({ matches }) => matches).length;
    console.log(`${id}, ${group}: ${matched} of ${own.length} match, ${own.length - ran.length} did not start`);
    if (group !== 'repositories') continue;
    const errors = ran
      .filter(({ entries }) => entries > 0)
      .map(({ tokens }) => Math.abs(tokens.predicted / (tokens.request - empty.tokens.request) - 1));
    if (errors.length === 0) continue;
    const at = (share: number) => `${(percentile(errors, share) * 100).toFixed(1)}%`;
    const figures = `median ${at(0.5)}, 90th percentile ${at(0.9)}, worst ${at(1)}`;
    console.log(`${id}, error of the resident total in the ${errors.length} that load anything: ${figures}`);
  }
}

/** Gives whether every trial matched. */
async function runTrials(
  agent: AgentLauncher,
  trials: Trial[],
  program: string,
  runs: Runs,
  { jobs, keep }: Flags,
): Promise<boolean> {
  const empty = await attempt(EMPTY, agent, program, runs);
  console.log(`${agent.id} ${empty.version}: ${empty.tokens.request} tokens in ${EMPTY.name}`);
  const outcomes: Outcome[] = [];
  const queue = trials.values();
  const work = async () => {
    for (const trial of queue) {
      const verification = await attempt(trial, agent, program, runs, keep).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        console.log(`${agent.id} ${trial.name}: ${error.message}`);
        return undefined;
      });
      outcomes.push({ trial, verification });
      if (!verification) continue;
      const { matches, tokens } = verification;
      const sizes = `predicted ${tokens.predicted}, added ${tokens.request - empty.tokens.request}`;
      console.log(`${agent.id} ${trial.name}: ${matches ? 'matches' : 'DIFFERS'}; ${sizes}`);
      if (!matches) console.log(`${renderVerification(verification, colorsFor(process.stdout))}\n`);
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  summarise(agent.id, outcomes, empty);
  return outcomes.every(({ verification }) => verification?.matches);
}

async function main(): Promise<number> {
  const parser = new Command('npm run agreement --')
    .description(
      'Runs `ctxtare verify` with the real agents over many trees, and measures the error of the resident total',
    )
    .argument('[corpus]', 'a folder of git repositories')
    .option('--agents <folder>', 'use the agents installed there, and install nothing')
    .option('--harness <ids>', 'the agents, parted by commas (default: all five)')
    .option('--subfolders', "also start in each repository's deepest folder with instructions")
    .option('--mixed <count>', 'also try this many generated trees', wholeNumber(0), 0)
    .option('--seed <number>', 'the seed of the first generated tree', wholeNumber(0), 1)
    .option('--only <pattern>', 'only the trees whose names match this regular expression')
    .option('--keep <folder>', 'copy each tree that differs there')
    .option('--jobs <count>', 'trees at a time', wholeNumber(1), 1)
    .parse();
  const flags = parser.opts<Flags>();
  const [corpus] = parser.args;
  if (!corpus && flags.mixed === 0) throw new InputError('name a corpus folder, or ask for --mixed trees');
  const agents = flags.harness?.split(',').map(agentNamed) ?? AGENTS;
  requireCleanTemporaryRoot();
  const folder = provideAgents(
    agents.map(({ id }) => id),
    flags.agents,
  );
  if (!isIsolated()) return runIsolated([...process.execArgv, ...process.argv.slice(1), '--agents', folder]);

  const real = corpus ? corpusTrials(resolve(corpus), flags.subfolders === true) : [];
  return withThrowAwayFolder(async (cache) => {
    const runs = new Runs({ cache: cache.path });
    let code = 0;
    for (const agent of agents) {
      const trials = [...real, ...mixedTrials(agent.id, flags.seed, flags.mixed)];
      const chosen = trials.filter(({ name }) => new RegExp(flags.only ?? '').test(name));
      if (!(await runTrials(agent, chosen, programOf(folder, agent.id), runs, flags))) code = 1;
    }
    return code;
  });
}

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    console.error(`agreement: ${describeError(error)}`);
    process.exitCode = 2;
  },
);
