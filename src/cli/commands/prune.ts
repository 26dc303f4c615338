import { handoffJson, MARKDOWN_HANDOFF } from '../../reporters/handoff';
import { DEFAULT_KEEP_LAST } from '../../transcripts/prune/conversation';
import { writeHandoff } from '../../transcripts/prune/handoff';
import { describeDamage, Transcript } from '../../transcripts/transcript';
import { EXIT } from '../exit';
import { note, print } from '../output';
import { createParser, parse, wholeNumber } from '../parser';
import { addTokenizerFlags, type TokenizerFlags, tokenizerFrom } from '../tokenizer-flags';

interface Flags extends TokenizerFlags {
  budget: number;
  keepLast: number;
  json?: boolean;
}

export function run(args: string[]): number {
  const parser = createParser('prune')
    .argument('<transcript>', "an agent's transcript, or chat messages as JSON; - for standard input")
    .requiredOption('--budget <tokens>', 'the most tokens that the handoff may use', wholeNumber(1))
    .option(
      '--keep-last <exchanges>',
      'how many of the latest exchanges to keep word for word',
      wholeNumber(0),
      DEFAULT_KEEP_LAST,
    );
  addTokenizerFlags(parser).option('--json', "print the handoff with each item's priority, action and tokens");
  const { flags, operands } = parse<Flags>(parser, args);

  const options = { budget: flags.budget, keepLast: flags.keepLast, tokenizer: tokenizerFrom(flags) };
  const transcript = new Transcript(operands[0] as string);
  const handoff = writeHandoff(transcript, options, MARKDOWN_HANDOFF);
  if (transcript.damage.count > 0) handoff.warnings.push(describeDamage(transcript.path, transcript.damage));
  for (const warning of handoff.warnings) note(`warning: ${warning}`);
  print(flags.json ? handoffJson(handoff, options) : handoff.markdown);
  return EXIT.clean;
}
