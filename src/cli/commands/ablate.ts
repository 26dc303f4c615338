import { Option } from 'commander';
import { detectHarnesses } from '../../audit/run/select-agents';
import { InputError } from '../../errors';
import { type AblationCut, cutByPatch, cutTarget } from '../../probes/ablation/cut';
import { draftProbes } from '../../probes/ablation/draft';
import { type AblationPlan, planAblation } from '../../probes/ablation/plan';
import { probeFilesIn, readProbes, renderProbe } from '../../probes/ablation/probe';
import { runAblation } from '../../probes/ablation/run';
import { commandRunner, presetRunner, type Runner } from '../../probes/ablation/runner';
import { baselineFile } from '../../probes/ablation/stored-answers';
import { ablationFolderFor, resolveTarget } from '../../probes/ablation/target';
import { AGENTS, agentNamed } from '../../probes/agents';
import { renderAblation, renderProgress } from '../../reporters/ablation';
import { inertLine } from '../../reporters/terminal';
import { plural } from '../../text/words';
import { locateFolder, openWorkspace } from '../../workspace/open';
import { absolutePath, join } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { confirm } from '../consent';
import { EXIT } from '../exit';
import { note, print, resultColors } from '../output';
import { createParser, parse, wholeNumber } from '../parser';
import { seconds } from '../probe-flags';
import { createFile, replaceFile } from '../save';

interface Flags {
  probes: string;
  patch?: string;
  init?: boolean;
  harness?: string;
  program?: string;
  model?: string;
  runner?: string;
  cwd?: string;
  repeat: number;
  jobs: number;
  timeout: number;
  baseline?: string;
  json?: boolean;
  yes?: boolean;
}

const EXIT_CODES = { safe: 0, signal: 1, inconclusive: 2 } as const;
const MOST_REPEATS = 1000;

function parser() {
  const ownRunner = new Option(
    '--runner <command>',
    'any command: it starts in the copy, prompt on stdin, answer on stdout',
  );
  return createParser('ablate')
    .argument('[target]', 'a context file or folder, or one section: FILE#Heading or FILE:FIRST-LAST')
    .requiredOption('--probes <dir>', 'the folder of probes')
    .option('--patch <file>', 'test a patch, such as one from --fix, instead of a target')
    .option('--init', 'draft probes from the target into the folder, and run nothing')
    .option('--harness <name>', `the agent to ask: ${AGENTS.map(({ id }) => id).join(', ')}`)
    .option('--program <path>', "the agent's program, if it is not on PATH")
    .option('--model <id>', 'the model that the agent should use')
    .addOption(ownRunner.conflicts(['program', 'model']))
    .option('--cwd <dir>', 'the folder that the agent starts in (default: this one)')
    .option('--repeat <n>', 'calls per probe, with and without', wholeNumber(1), 3)
    .option('--jobs <n>', 'calls at a time', wholeNumber(1), 1)
    .option('--timeout <seconds>', 'the time allowed for one call', seconds, 300)
    .option('--baseline <dir>', 'keep the answers given with the target there, and reuse them')
    .option('--json', 'print the report as JSON')
    .option('-y, --yes', 'make the calls without asking')
    .addHelpText('after', '\nExit codes: 0 safe, 1 signal, 2 inconclusive or a wrong call.');
}

function cutOf(workspace: Workspace, typed: string | undefined, flags: Flags): AblationCut {
  const { probes, baseline, patch } = flags;
  const own = workspace.exists(absolutePath(probes)) ? probeFilesIn(probes) : [];
  if (baseline) own.push(baselineFile(baseline));
  const hidden = [...own, ...(patch ? [patch] : [])].map(absolutePath);
  if (patch && typed === undefined) return cutByPatch(workspace, patch, hidden);
  if (typed && patch === undefined)
    return cutTarget(workspace, resolveTarget(workspace, locateFolder('.'), typed), hidden);
  throw new InputError('name one thing to cut: a FILE, a FILE#Heading, or --patch FILE');
}

function defaultAgent(workspace: Workspace, cwd: string): string {
  const shown = detectHarnesses(workspace, cwd).map(({ id }) => id);
  return shown.find((id) => AGENTS.some((agent) => agent.id === id)) ?? shown[0] ?? 'claude';
}

function runnerOf(workspace: Workspace, cwd: string, flags: Flags): Runner {
  if (flags.runner === undefined) return presetRunner(agentNamed(flags.harness ?? defaultAgent(workspace, cwd)), flags);
  return commandRunner(flags.runner);
}

function writeDrafts(workspace: Workspace, cut: AblationCut, flags: Flags): number {
  const drafts = draftProbes(cut, flags.patch ? undefined : cut.label);
  let written = 0;
  for (const draft of drafts) {
    const file = join(flags.probes, `${draft.name}.md`);
    if (workspace.exists(absolutePath(file))) {
      note(`kept ${file}, which exists already`);
      continue;
    }
    createFile(file, renderProbe(draft));
    print(inertLine(file));
    written++;
  }
  note(`drafted ${plural(written, 'probe')}; make each prompt a real task, and check its markers`);
  return EXIT.clean;
}

function askFirst({ calls, probes, repeat, runner }: AblationPlan, yes: boolean): Promise<void> {
  const reused = probes.length * repeat * 2 - calls.length;
  const sum = `${plural(probes.length, 'probe')}, ${plural(repeat, 'time')} with and without the target`;
  const less = reused > 0 ? `, less ${reused} in the baseline` : '';
  const heading = `will make ${plural(calls.length, 'call')} (${sum}${less}), which may cost money. Each runs this in a temporary copy:`;
  return confirm(heading, [runner.description], yes);
}

export async function run(args: string[]): Promise<number> {
  const { flags, operands } = parse<Flags>(parser(), args);
  if (flags.repeat > MOST_REPEATS) throw new InputError(`--repeat can be ${MOST_REPEATS} at most`);
  const [typed] = operands;
  const folder = locateFolder(flags.cwd ?? '.');
  const cwd = typed && !flags.cwd ? ablationFolderFor(folder, typed) : folder;
  const workspace = openWorkspace(cwd);
  const cut = cutOf(workspace, typed, flags);
  if (flags.init) return writeDrafts(workspace, cut, flags);

  const { repeat, jobs, baseline } = flags;
  const store = baseline ? { folder: baseline, write: replaceFile } : undefined;
  const probes = readProbes(flags.probes);
  const runner = runnerOf(workspace, cwd, flags);
  const plan = planAblation({ workspace, cwd, cut, probes, runner, repeat, store });
  for (const caution of plan.notes) note(caution);
  await askFirst(plan, flags.yes === true);

  const onProgress = (done: number) =>
    process.stderr.write(renderProgress(done, plan.calls.length, process.stderr.isTTY));
  onProgress(0);
  const report = await runAblation(plan, { jobs, timeoutMs: flags.timeout * 1000, onProgress });
  print(flags.json ? JSON.stringify(report, null, 2) : renderAblation(report, resultColors()));
  return EXIT_CODES[report.verdict];
}
