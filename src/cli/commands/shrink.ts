import { Option } from 'commander';
import { type Audit, runAudit } from '../../audit/run/audit';
import { InputError } from '../../errors';
import { describeChange, renderSections } from '../../reporters/shrink';
import { type ChosenPatch, planChoices } from '../../shrink';
import { type Choice, parseChoices, RefusedChoices } from '../../shrink/choices';
import { listSections, withAllTours } from '../../shrink/list';
import { formatNumber, plural } from '../../text/words';
import { splitGlobs } from '../../workspace/globs';
import { readInput } from '../../workspace/input';
import { locateFolder } from '../../workspace/open';
import { addAuditFlags } from '../audit-flags';
import { EXIT } from '../exit';
import { printPatch } from '../fix';
import { deliver, note, resultColors } from '../output';
import { guardOutputs } from '../output-guard';
import { createParser, parse, repeatable, wholeNumber } from '../parser';
import { seconds } from '../probe-flags';
import { type AuditFlags, openSession, reportGaps } from '../session';
import type { AskFlags } from '../shrink-ask';
import { shrinkCall } from '../shrink-call';

interface Flags extends AuditFlags, AskFlags, Pick<Choice, 'when' | 'to' | 'paths' | 'keep' | 'pointer' | 'heading'> {
  json?: boolean;
  choices?: string;
  move?: string;
  output?: string;
}

const MODES = ['json', 'choices', 'move', 'ask', 'runner'];
const NEEDS: [flags: (keyof Flags)[], modes: (keyof Flags)[]][] = [
  [['when', 'to', 'paths', 'keep', 'pointer', 'heading'], ['move']],
  [['program', 'model'], ['ask']],
  [
    ['budget', 'save', 'timeout'],
    ['ask', 'runner'],
  ],
];

function parser() {
  const mode = (flags: string, description: string) => {
    const option = new Option(flags, description);
    return option.conflicts(MODES.filter((name) => name !== option.attributeName()));
  };
  return addAuditFlags(
    createParser('shrink')
      .argument('[path]', 'the folder', '.')
      .addOption(mode('--json', 'print the list as a choices file, ready to edit'))
      .addOption(mode('--choices <file>', 'print the patch for a choices file; - is standard input'))
      .addOption(mode('--move <section>', 'print the patch for one move: FILE#Heading or FILE:FIRST-LAST'))
      .option('--when <text>', 'completes "Read FILE when …" (default: the heading is the occasion)')
      .option('--to <place>', 'document, skill, folder:DIR or the path of a new file')
      .option('--paths <glob>', 'the files that the section concerns; may repeat', repeatable)
      .option('--keep <sentence>', 'a sentence of the section that stays beside the pointer; may repeat', repeatable)
      .option('--pointer <sentence>', 'the whole pointer, with {path} for the new file')
      .option('--heading <text>', 'the heading over the pointer, and the title of the new file')
      .addOption(mode('--ask <agent>', 'have your agent write the choices, with no tool that writes'))
      .addOption(mode('--runner <command>', 'have any command write them: prompt on stdin, answer on stdout'))
      .option('--program <path>', "the agent's program, if it is not on PATH")
      .option('--model <id>', 'the model that the agent should use')
      .option('--budget <tokens>', 'the resident tokens that the agent should aim for', wholeNumber(1))
      .option('--save <file>', "keep the agent's choices in this file")
      .option('--timeout <seconds>', 'the time allowed for one answer (default: 600)', seconds)
      .option('-y, --yes', 'start the agent without asking')
      .option('-o, --output <file>', 'write the list or the patch to this file'),
  );
}

function checkFlags(flags: Flags): void {
  for (const [names, modes] of NEEDS) {
    const stray = names.find((name) => flags[name] !== undefined);
    if (stray && modes.every((name) => flags[name] === undefined))
      throw new InputError(`--${stray} goes with ${modes.map((name) => `--${name}`).join(' or ')}`);
  }
}

async function choicesFrom({
  choices,
  move,
  when,
  to,
  paths,
  keep,
  pointer,
  heading,
}: Flags): Promise<Choice[] | undefined> {
  if (move !== undefined)
    return [{ section: move, action: 'move', when, to, paths: paths?.flatMap(splitGlobs), keep, pointer, heading }];
  if (choices === undefined) return undefined;
  if (choices !== '-') return parseChoices(readInput(choices), choices).choices;
  const { readStandardInput } = await import('../standard-input');
  return parseChoices(await readStandardInput(), 'standard input').choices;
}

function printChosen(audit: Audit, patch: ChosenPatch, { output, budget }: Flags): void {
  printPatch(audit, { ...patch, notes: [...patch.changes.flatMap(describeChange), ...patch.notes] }, output);
  const excess = patch.outcome.agents[0].total('resident') - (budget ?? Number.POSITIVE_INFINITY);
  if (budget && excess > 0) note(`that is ${plural(excess, 'token')} over the budget of ${formatNumber(budget)}`);
}

async function act(path: string, flags: Flags): Promise<number> {
  const choices = await choicesFrom(flags);
  const { workspace, cwd, settings } = openSession(locateFolder(path), flags);
  const audit = runAudit(workspace, cwd, choices ? settings : withAllTours(settings));
  guardOutputs({ output: flags.output, save: flags.save }, [...workspace.inputs, flags.config, flags.choices]);
  if (choices) printChosen(audit, planChoices(audit, choices), flags);
  else if (flags.ask !== undefined || flags.runner !== undefined) {
    const { askAgent } = await import('../shrink-ask');
    const { file, patch } = await askAgent(audit, flags);
    // The answer is paid for, so the patch is printed even if the choices cannot be saved.
    printChosen(audit, patch, flags);
    if (flags.save !== undefined) deliver(JSON.stringify(file, null, 2), flags.save);
  } else {
    const list = listSections(audit);
    const text = flags.json
      ? JSON.stringify(list, null, 2)
      : renderSections(audit, list.choices, shrinkCall(path, flags), resultColors(flags.output));
    deliver(text, flags.output);
  }
  return reportGaps(workspace);
}

export async function run(args: string[]): Promise<number> {
  const { flags, operands } = parse<Flags>(parser(), args);
  checkFlags(flags);
  try {
    return await act(operands[0] ?? '.', flags);
  } catch (error) {
    if (!(error instanceof RefusedChoices)) throw error;
    for (const reason of error.reasons) note(reason);
    return EXIT.badInput;
  }
}
