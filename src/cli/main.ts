import { isCommandName } from './catalogue';
import { reportFailure } from './failure';

interface CommandModule {
  run(args: string[]): number | Promise<number>;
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
