import { Command, InvalidArgumentError } from 'commander';
import { describeError, InputError } from '../errors';
import { COMMANDS, type CommandName } from './catalogue';
import { Finished } from './exit';
import { write } from './output';

/** A parser that throws instead of exiting, so that `main` prints every error as one line. */
export function createParser(name: CommandName): Command {
  return new Command(name === 'audit' ? 'ctxtare' : `ctxtare ${name}`)
    .description(COMMANDS[name])
    .exitOverride((error) => {
      throw error.exitCode === 0 ? new Finished() : new InputError(describeError(error).replace(/^error: /, ''));
    })
    .configureOutput({ writeOut: (text) => write('stdout', text), outputError: () => undefined });
}

export function parse<Flags>(parser: Command, args: string[]): { flags: Flags; operands: string[] } {
  parser.parse(args, { from: 'user' });
  return { flags: parser.opts() as Flags, operands: parser.args };
}

/** A flag's value as a whole number of at least `least`. */
export function wholeNumber(least: number): (value: string) => number {
  return (value) => {
    const number = /^\d+$/.test(value) ? Number(value) : Number.NaN;
    if (Number.isSafeInteger(number) && number >= least) return number;
    throw new InvalidArgumentError(`Expected a whole number of at least ${least}.`);
  };
}

/** Collects a flag that may be given more than once. */
export function repeatable(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Like `repeatable`, and one value may hold several. */
export function commaSeparated(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())];
}
