import { existsSync } from 'node:fs';
import { InputError } from '../errors';
import { closest } from '../text/suggest';
import { COMMANDS, type CommandName, isCommandName } from './catalogue';
import * as audit from './commands/audit';
import { reportFailure } from './failure';

interface CommandModule {
  run(args: string[]): number | Promise<number>;
}

const LOADERS: Record<CommandName, () => Promise<CommandModule>> = {
  audit: async () => audit,
  show: () => import('./commands/show'),
  why: () => import('./commands/why'),
  count: () => import('./commands/count'),
  verify: () => import('./commands/verify'),
  shrink: () => import('./commands/shrink'),
  plan: () => import('./commands/plan'),
  score: () => import('./commands/score'),
  fleet: () => import('./commands/fleet'),
  usage: () => import('./commands/usage'),
  prune: () => import('./commands/prune'),
  ref: () => import('./commands/ref'),
  ablate: () => import('./commands/ablate'),
  lsp: () => import('./commands/lsp'),
};

function refuseMistypedCommand(word = ''): void {
  if (!/^[a-z]+$/i.test(word) || existsSync(word)) return;
  const meant = closest(word, Object.keys(COMMANDS), word.length > 4 ? 2 : 1);
  if (meant) throw new InputError(`no command, file or folder is called "${word}"; did you mean "${meant}"?`);
}

export async function main(args: string[]): Promise<number> {
  const [first, ...rest] = args;
  const named = isCommandName(first);
  try {
    if (!named) refuseMistypedCommand(first);
    const command = await LOADERS[named ? first : 'audit']();
    return await command.run(named ? rest : args);
  } catch (error) {
    return reportFailure(error);
  }
}
