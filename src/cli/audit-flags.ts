import { type Command, Option } from 'commander';
import { HARNESSES } from '../harnesses';
import { TOKENIZER_IDS } from '../tokens';
import { commaSeparated, repeatable, wholeNumber } from './parser';

export function addAuditFlags(parser: Command): Command {
  return parser
    .option(
      '--harness <id>',
      `${HARNESSES.map(({ id }) => id).join(', ')} or all (default: those in use)`,
      commaSeparated,
    )
    .option('--cwd <folder>', 'the folder in which the agent starts; the plain audit also takes `all`')
    .option('--config <file>', 'use this file instead of ctxtare.config.json')
    .option('--no-global', "leave out user-level files and the agents' variables; read nothing outside the repository")
    .option('--target <model>', "sets window and tokenizer (default: the agent's own model)")
    .option('--window <tokens>', 'the size of the context window', wholeNumber(1))
    .addOption(new Option('--tokenizer <id>', 'the tokenizer to count with').choices(TOKENIZER_IDS))
    .option('--exclude <glob>', 'leave files out of findings and lists; may repeat', repeatable)
    .option('--resident <glob>', 'files that a custom agent always sends; may repeat', repeatable);
}
