import { type Command, Option } from 'commander';
import { getTokenizer, TOKENIZER_IDS, type Tokenizer, type TokenizerId } from '../tokens';
import { requireModel } from '../tokens/models';

export interface TokenizerFlags {
  tokenizer?: TokenizerId;
  target?: string;
}

/** For the commands whose budget is counted without an agent in view. */
export function addTokenizerFlags(parser: Command): Command {
  return parser
    .addOption(new Option('--tokenizer <name>', "default: the target's, else claude").choices(TOKENIZER_IDS))
    .option('--target <model>', "count with this model's tokenizer, such as opus or gpt-5.5");
}

export function tokenizerFrom({ tokenizer, target }: TokenizerFlags): Tokenizer {
  const model = target === undefined ? undefined : requireModel(target);
  return getTokenizer(tokenizer ?? model?.tokenizer ?? 'claude');
}
