import { harnessNamed } from '../../audit/run/select-agents';
import { serve } from '../../lsp/server';
import { commaSeparated, createParser, parse } from '../parser';

export function run(args: string[]): Promise<never> {
  const parser = createParser('lsp')
    .requiredOption('--stdio', 'speak the Language Server Protocol on stdin and stdout')
    .option('--harness <id>', 'the agents to check for, or all (default: those in use)', commaSeparated)
    .option('--no-global', "leave out user-level files and the agents' variables")
    .option('--clientProcessId <id>', 'end when this process has ended');
  const { flags } = parse<{ harness?: string[]; global: boolean }>(parser, args);
  for (const id of flags.harness ?? []) if (id !== 'all') harnessNamed(id);
  serve(process.stdin, process.stdout, { global: flags.global }, { harnesses: flags.harness });
  // The library ends the process, with the code that the protocol asks for.
  return new Promise(() => undefined);
}
