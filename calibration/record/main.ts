import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Command } from 'commander';
import { describeError, InputError } from '../../src/errors';
import { AGENTS, agentNamed } from '../../src/probes/agents';
import { agentVersion, captureRequest, type Installation } from '../../src/probes/agents/capture';
import { commitCopy } from '../../src/probes/git';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { takeSnapshot, writeSnapshot } from '../../src/probes/sandbox/snapshot';
import { groupBy, uniqueBy } from '../../src/text/collections';
import { listOf } from '../../src/text/words';
import { locateFolder, openWorkspace } from '../../src/workspace/open';
import { relative } from '../../src/workspace/paths';
import { PROJECT, programOf, provideAgents } from './install';
import { isIsolated, runIsolated } from './isolation';
import { changesOf, outcomeOf, type Recording, requestFor } from './recording';

interface Flags {
  agents?: string;
  check?: boolean;
  raw?: string;
  dir?: string;
  model?: string;
}

interface Case {
  id: string;
  file: string;
  recording: Recording;
}

const RECORDINGS = join(PROJECT, 'fixtures/recordings');

function readCase(file: string): Case {
  const recording: Recording = JSON.parse(readFileSync(file, 'utf8'));
  return { id: `${agentNamed(recording.harness).id}/${basename(file, '.json')}`, file, recording };
}

function selectCases(selectors: string[]): Case[] {
  const all = AGENTS.flatMap(({ id }) =>
    readdirSync(join(RECORDINGS, id))
      .sort()
      .map((name) => readCase(join(RECORDINGS, id, name))),
  );
  const chosen = selectors.flatMap((selector) => {
    if (selector.endsWith('.json') && existsSync(selector)) return readCase(selector);
    const matches = all.filter(({ id }) => id.startsWith(selector));
    if (matches.length === 0) throw new InputError(`no recording starts with "${selector}"`);
    return matches;
  });
  return selectors.length > 0 ? uniqueBy(chosen, ({ file }) => file) : all;
}

function saveRaw(folder: string, id: string, request: string): void {
  const file = join(folder, `${id}.json`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(JSON.parse(request), null, 2)}\n`);
}

/** Gives false when `--check` finds a change. */
async function recordCase({ id, file, recording }: Case, installation: Installation, version: string, flags: Flags) {
  const request = await requestFor(recording, installation);
  if (flags.raw && request) saveRaw(flags.raw, id, request);
  const outcome = outcomeOf(recording, request);
  const changes = changesOf(recording, outcome);
  console.log(`${id}: ${changes.length > 0 ? listOf(changes, 6) : 'same'}`);
  if (flags.check) return changes.length === 0 || recording.unstable === true;
  writeFileSync(file, `${JSON.stringify({ ...recording, version, ...outcome }, null, 2)}\n`);
  return true;
}

async function recordCases(cases: Case[], installationOf: (id: string) => Installation, flags: Flags): Promise<number> {
  let failures = 0;
  for (const [harness, own] of groupBy(cases, ({ recording }) => recording.harness)) {
    const installation = installationOf(harness);
    const found = await agentVersion(installation);
    if (!found.ok) throw new InputError(found.reason);
    console.log(`${harness} ${found.version}`);
    for (const one of own) {
      const passed = await recordCase(one, installation, found.version, flags).catch((error) => {
        console.error(`${one.id}: ${describeError(error)}`);
        return false;
      });
      if (!passed) failures++;
    }
  }
  console.log(`${cases.length - failures} of ${cases.length} ${flags.check ? 'unchanged' : 'recorded'}`);
  return failures > 0 ? 1 : 0;
}

/** The request from a committed copy of a real repository, with its hooks and MCP servers off. */
function requestForFolder(typed: string, id: string, installation: Installation, model?: string): Promise<string> {
  const folder = locateFolder(typed);
  return withThrowAwayFolder(async (sandbox) => {
    const home = sandbox.makeFolder('home');
    const workspace = openWorkspace(folder, { home, env: {} });
    const root = writeSnapshot(takeSnapshot(workspace), sandbox, 'repo');
    await commitCopy(root);
    const cwd = join(root, relative(workspace.root, folder));
    const capture = await captureRequest(agentNamed(id), { ...installation, sandbox, cwd, home, model });
    if (!capture.ok) throw new InputError(capture.reason);
    return capture.request.raw.replaceAll(sandbox.path, '{ROOT}');
  });
}

async function main(): Promise<number> {
  const parser = new Command('npm run record --')
    .description('Runs the real agents against a mock model and writes down which markers they send')
    .argument('[cases...]', 'case files, or prefixes such as claude or codex/limit; with --dir, agents')
    .option('--agents <folder>', 'use the agents installed there, and install nothing')
    .option('--check', 'compare without writing; exit 1 on a change')
    .option('--raw <folder>', "save each request there; it holds the vendors' prompts, so keep it out of the checkout")
    .option('--dir <folder>', 'record a real repository from this folder instead of cases; needs --raw')
    .option('--model <id>', 'the model for --dir')
    .parse();
  const flags = parser.opts<Flags>();
  const { dir, raw } = flags;
  if (dir && !raw) throw new InputError('--dir needs --raw, the folder to save the requests in');
  const cases = dir ? [] : selectCases(parser.args);
  const named = dir ? parser.args.map(agentNamed) : cases.map(({ recording }) => agentNamed(recording.harness));
  const ids = [...new Set(named.length > 0 ? named : AGENTS)].map(({ id }) => id);
  requireCleanTemporaryRoot();
  const agents = provideAgents(ids, flags.agents);
  if (!isIsolated()) return runIsolated([...process.execArgv, ...process.argv.slice(1), '--agents', agents]);

  return withThrowAwayFolder(async (cache) => {
    const installationOf = (id: string) => ({ program: programOf(agents, id), cache: cache.path });
    if (!dir || !raw) return recordCases(cases, installationOf, flags);
    for (const id of ids) {
      saveRaw(raw, id, await requestForFolder(dir, id, installationOf(id), flags.model));
      console.log(join(raw, `${id}.json`));
    }
    return 0;
  });
}

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    console.error(`record: ${describeError(error)}`);
    process.exitCode = 2;
  },
);
