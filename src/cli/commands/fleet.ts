import { Option } from 'commander';
import { InputError } from '../../errors';
import { type Fleet, isFlagged, recordFleet, surveyFleet } from '../../fleet';
import type { UsageRequest } from '../../fleet/usage';
import { fleetCsv } from '../../reporters/fleet/csv';
import { fleetHtml } from '../../reporters/fleet/html';
import { fleetJson } from '../../reporters/fleet/json';
import { fleetText } from '../../reporters/fleet/text';
import { describeFailure } from '../../reporters/fleet/wording';
import { colorsFor } from '../../reporters/terminal';
import { PRICES_EXAMPLE, parsePrices } from '../../transcripts/usage/prices';
import { parseSince } from '../../transcripts/usage/time';
import { addAuditFlags } from '../audit-flags';
import { EXIT } from '../exit';
import { deliver, note } from '../output';
import { guardOutputs } from '../output-guard';
import { createParser, parse, repeatable } from '../parser';
import { Progress } from '../progress';
import { type AuditFlags, toRequest } from '../session';

interface Flags extends AuditFlags {
  format?: keyof typeof RENDERERS;
  json?: boolean;
  output?: string;
  history?: string;
  usage?: boolean;
  transcripts?: string[];
  since?: string;
  prices?: string;
}

const RENDERERS = {
  text: (fleet: Fleet, isToFile: boolean) => fleetText(fleet, colorsFor(isToFile ? {} : process.stdout)),
  json: fleetJson,
  html: fleetHtml,
  csv: fleetCsv,
};

function usageRequest({ usage, transcripts, since, prices, global }: Flags): UsageRequest | undefined {
  if (!usage && !transcripts) {
    if ((since ?? prices) !== undefined) throw new InputError('--since and --prices need --usage or --transcripts');
    return undefined;
  }
  if (!transcripts && !global) {
    throw new InputError(
      'transcripts are user-level files, which --no-global leaves out; name them with --transcripts',
    );
  }
  return {
    paths: transcripts ?? [],
    since: since === undefined ? undefined : parseSince(since, Date.now()),
    prices: prices === undefined ? undefined : parsePrices(prices),
  };
}

export function run(args: string[]): number {
  const parser = createParser('fleet')
    .argument('<dir...>', 'repositories, or folders of them')
    .option('--history <file>', 'compare with this file, then append a line for each repository')
    .addOption(new Option('--format <format>', 'the output format (default: text)').choices(Object.keys(RENDERERS)))
    .option('--json', 'short for --format json')
    .option('--output <file>', 'write to a file instead of stdout')
    .option('--usage', "add the figures of each repository's local transcripts")
    .option('--transcripts <path>', 'add the figures of this transcript, or folder of them; may repeat', repeatable)
    .option('--since <time>', 'use only transcripts since a date, or within a span such as 7d')
    .option('--prices <list>', `for a million tokens, as in ${PRICES_EXAMPLE}`)
    .addHelpText(
      'after',
      '\nExit codes: 0 nothing flagged, 1 a flag, 2 wrong call or something that could not be read.',
    );
  const { flags, operands } = parse<Flags>(addAuditFlags(parser), args);
  const { history, output, global, json, format = json ? 'json' : 'text' } = flags;
  if (json && format !== 'json') throw new InputError(`--json and --format ${format}: give one format`);
  if (flags.cwd === 'all')
    throw new InputError('--cwd all goes with an audit; fleet needs one folder in each repository');
  if (history === '' || history === '-') throw new InputError('--history needs the name of a file');

  const progress = new Progress();
  const onProgress = (done: number, total: number, name: string) => progress.show(`${done} of ${total}: ${name}`);
  const inputs = new Set([flags.config, ...(flags.transcripts ?? [])]);
  let fleet: Fleet;
  try {
    fleet = surveyFleet(operands, {
      request: toRequest(flags),
      global,
      history,
      usage: usageRequest(flags),
      onProgress,
      onInput: (path) => inputs.add(path),
    });
  } finally {
    progress.clear();
  }
  guardOutputs({ output, history }, inputs);
  // The report comes first: a flag is raised only once, so it must not be recorded without having been shown.
  deliver(RENDERERS[format](fleet, output !== undefined), output);
  for (const message of fleet.notes) note(message);
  for (const failure of fleet.errors) note(describeFailure(failure));
  if (history) recordFleet(fleet, history);
  if (fleet.errors.length > 0) return EXIT.badInput;
  return fleet.repos.some(isFlagged) ? EXIT.findings : EXIT.clean;
}
