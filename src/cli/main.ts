import { CommanderError } from 'commander';
import { describeError, errorCode, InputError } from '../errors';
import { isCommandName } from './catalogue';
import { EXIT } from './exit';
import { note } from './output';

interface CommandModule {
  run(args: string[]): number | Promise<number>;
}

function reportFailure(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return EXIT.clean;
  if (error instanceof CommanderError) note(describeError(error).replace(/^error: /, ''));
  else if (error instanceof InputError) note(error.message);
  else if (error instanceof Error && errorCode(error)) note(error.message);
  else note(`internal error: ${describeError(error)}`);
  if (process.env.CTXTARE_DEBUG) console.error(error);
  return EXIT.badInput;
}

export async function main(args: string[]): Promise<number> {
  const [first, ...rest] = args;
  const named = isCommandName(first);
  try {
    const command: CommandModule = await import(`./commands/${named ? first : 'audit'}.ts`);
    return await command.run(named ? rest : args);
  } catch (error) {
    return reportFailure(error);
  }
}
