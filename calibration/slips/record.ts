import { Command } from 'commander';
import { wholeNumber } from '../../src/cli/parser';
import { describeError, InputError } from '../../src/errors';
import { agentVersion, type Installation } from '../../src/probes/agents/capture';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { groupBy } from '../../src/text/collections';
import { programOf, provideAgents } from '../record/install';
import { isIsolated, runIsolated } from '../record/isolation';
import { outcomeOf, requestFor } from '../record/recording';
import { allowedValuesIn, dataOf, drawSlips, idOf, type SlipCase, setupOf, slipsIn, soundCase } from './generate';
import { caseOf, harnessOf, SETUPS } from './setups';
import { forgetSlips, recordedSlips, storeSlip } from './store';
import { withRemoteServer } from './witnesses';

interface Flags {
  agents?: string;
  seed?: number;
  count: number;
  renew?: boolean;
}

/** A slip can start a program that never answers, for which an agent may wait without end. */
const PATIENCE_MS = 40_000;

async function loadedWith(slip: SlipCase, installation: Installation): Promise<string[] | null> {
  const recording = caseOf(setupOf(slip), dataOf(slip));
  const { loaded, startupError } = outcomeOf(recording, await requestFor(recording, installation));
  return startupError ? null : loaded;
}

async function recordAll(harness: string, slips: SlipCase[], installation: Installation, seed?: number) {
  const found = await agentVersion(installation);
  if (!found.ok) throw new InputError(found.reason);
  let failures = 0;
  for (const slip of slips) {
    const { setup, kind, at, set, unset } = slip;
    try {
      const loaded = await loadedWith(slip, installation);
      storeSlip(harness, { setup, kind, at, set, unset, version: found.version, loaded, seed });
      console.log(`${setup} ${kind} ${at}: ${loaded?.join(' ') ?? 'does not start'}`);
    } catch (error) {
      console.error(`${setup} ${kind} ${at}: ${describeError(error)}`);
      failures++;
    }
  }
  return failures;
}

async function main(): Promise<number> {
  const parser = new Command('tsx calibration/slips/record.ts')
    .description(
      'Makes slips in sound configs, and records what the real agents do about each that is not yet recorded',
    )
    .argument('[setups...]', 'prefixes such as claude or codex/config')
    .option('--agents <folder>', 'use the agents installed there, and install nothing')
    .option('--seed <number>', 'draw slips at random, instead of sweeping every key of the tables', wholeNumber(0))
    .option('--count <number>', 'how many to draw', wholeNumber(1), 200)
    .option('--renew', "first forget these agents' recorded slips, as after a release")
    .parse();
  const { agents: given, seed, count, renew } = parser.opts<Flags>();
  const setups = SETUPS.filter(({ name }) => parser.args.length === 0 || parser.args.some((at) => name.startsWith(at)));
  if (setups.length === 0) throw new InputError(`no set-up starts with ${parser.args.join(' or ')}`);
  const ids = [...new Set(setups.map(harnessOf))];
  requireCleanTemporaryRoot();
  const agents = provideAgents(ids, given);
  if (!isIsolated()) return runIsolated([...process.execArgv, ...process.argv.slice(1), '--agents', agents]);

  if (renew) for (const id of ids) forgetSlips(id);
  const known = new Set(ids.flatMap(recordedSlips).map(idOf));
  const isKnown = (slip: SlipCase) => known.has(idOf(slip));
  const chosen =
    seed === undefined
      ? setups.flatMap((setup) => [...slipsIn(setup).filter(({ isTelling }) => isTelling), ...allowedValuesIn(setup)])
      : drawSlips(setups, seed, count, isKnown);
  const slips = [...setups.map(soundCase), ...chosen].filter((slip) => !isKnown(slip));
  console.log(`${slips.length} to record`);
  return withThrowAwayFolder((cache) =>
    withRemoteServer(async () => {
      let failures = 0;
      for (const [id, own] of groupBy(slips, (slip) => harnessOf(setupOf(slip))))
        failures += await recordAll(
          id,
          own,
          { program: programOf(agents, id), cache: cache.path, timeoutMs: PATIENCE_MS },
          seed,
        );
      return failures > 0 ? 1 : 0;
    }),
  );
}

main().then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    console.error(`slips: ${describeError(error)}`);
    process.exitCode = 2;
  },
);
