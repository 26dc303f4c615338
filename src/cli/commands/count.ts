import { Option } from 'commander';
import { InputError } from '../../errors';
import { type Counts, countsAsJson, countsAsText } from '../../reporters/count';
import { getTokenizer, TOKENIZER_IDS, type TokenizerId } from '../../tokens';
import { requireModel } from '../../tokens/models';
import { decodeText, detectEncoding } from '../../workspace/decode';
import { readInput } from '../../workspace/input';
import { EXIT } from '../exit';
import { note, print, resultColors } from '../output';
import { createParser, parse } from '../parser';
import { readStandardInput } from '../standard-input';

interface Flags {
  tokenizer?: TokenizerId;
  target?: string;
  json?: boolean;
}

const STANDARD_INPUT = '-';

/** Undefined, after a note that says why, when the input cannot be read. */
async function readText(path: string): Promise<string | undefined> {
  try {
    if (path === STANDARD_INPUT && process.stdin.isTTY) note('reading standard input; end it with Ctrl-D');
    const bytes = path === STANDARD_INPUT ? await readStandardInput() : readInput(path);
    if (detectEncoding(bytes) === 'binary') note(`${path} does not look like text; it is counted as UTF-8`);
    return decodeText(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    note(error.message);
    return undefined;
  }
}

export async function run(args: string[]): Promise<number> {
  const parser = createParser('count')
    .argument('[file...]', 'files to count; without one, or for -, standard input')
    .addOption(new Option('--tokenizer <name>', "default: the target's, else claude").choices(TOKENIZER_IDS))
    .option('--target <model>', "count with this model's tokenizer, such as opus or gpt-5.5")
    .option('--json', 'print JSON');
  const { flags, operands } = parse<Flags>(parser, args);
  const model = flags.target === undefined ? undefined : requireModel(flags.target);
  const tokenizer = getTokenizer(flags.tokenizer ?? model?.tokenizer ?? 'claude');
  const paths = operands.length > 0 ? operands : [STANDARD_INPUT];
  if (paths.indexOf(STANDARD_INPUT) !== paths.lastIndexOf(STANDARD_INPUT)) {
    throw new InputError('standard input (-) can be read only once');
  }

  const files: Counts['files'] = [];
  for (const path of paths) {
    const text = await readText(path);
    if (text !== undefined) files.push({ path, tokens: tokenizer.count(text) });
  }
  const counts = { files, total: files.reduce((sum, { tokens }) => sum + tokens, 0), tokenizer };
  print(flags.json ? countsAsJson(counts) : countsAsText(counts, model, resultColors()));
  return files.length === paths.length ? EXIT.clean : EXIT.badInput;
}
