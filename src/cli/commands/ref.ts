import { InputError } from '../../errors';
import { type Reference, referenceTo } from '../../outline/reference';
import { referenceJson, referenceText } from '../../reporters/reference';
import { EXIT } from '../exit';
import { print } from '../output';
import { createParser, parse, wholeNumber } from '../parser';
import { addTokenizerFlags, type TokenizerFlags, tokenizerFrom } from '../tokenizer-flags';

interface Flags extends TokenizerFlags {
  budget?: number;
  keep?: string[];
  json?: boolean;
}

export function run(args: string[]): number {
  const parser = createParser('ref')
    .argument('[file...]', 'files to outline')
    .option('--budget <tokens>', 'shrink the outlines until the output fits', wholeNumber(1))
    .option('--keep <file...>', 'files to print whole');
  const { flags, operands } = parse<Flags>(addTokenizerFlags(parser).option('--json', 'print JSON'), args);
  const { budget, keep = [] } = flags;
  if (operands.length + keep.length === 0)
    throw new InputError('name at least one file, as in: ctxtare ref src/app.ts');

  const tokenizer = tokenizerFrom(flags);
  const weigh = (tried: Reference) => tokenizer.count(referenceText(tried));
  const reference = referenceTo(operands, { keep, budget, weigh });
  print(flags.json ? referenceJson(reference, tokenizer, budget) : referenceText(reference));
  return EXIT.clean;
}
