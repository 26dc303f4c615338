import { type Command, Option } from 'commander';
import { type Request, type Session, toSession } from '../audit/request';
import { InputError } from '../errors';
import { TOKENIZER_IDS, type TokenizerId } from '../tokens';
import { openWorkspace } from '../workspace/open';
import type { Workspace } from '../workspace/workspace';
import { EXIT } from './exit';
import { note } from './output';
import { repeatable, wholeNumber } from './parser';

/** The flags of every command that loads a context. */
export interface AuditFlags {
  harness?: string[];
  cwd?: string;
  config?: string;
  global: boolean;
  target?: string;
  window?: number;
  tokenizer?: TokenizerId;
  exclude?: string[];
  resident?: string[];
}

export type { Session };

export function addAuditFlags(parser: Command): Command {
  const commaSeparated = (value: string, earlier: string[] = []) => [
    ...earlier,
    ...value.split(',').map((id) => id.trim()),
  ];
  return parser
    .option(
      '--harness <id>',
      'claude, codex, gemini, cursor, copilot, opencode, generic or all (default: those in use)',
      commaSeparated,
    )
    .option('--cwd <folder>', 'the folder in which the agent starts; an audit also takes `all`')
    .option('--config <file>', 'use this file instead of ctxtare.config.json')
    .option('--no-global', "leave out user-level files and the agents' variables; read nothing outside the repository")
    .option('--target <model>', "sets window and tokenizer (default: the agent's own model)")
    .option('--window <tokens>', 'the size of the context window', wholeNumber(1))
    .addOption(new Option('--tokenizer <id>', 'count in these tokens').choices(TOKENIZER_IDS))
    .option('--exclude <glob>', 'leave files out of findings and lists; may repeat', repeatable)
    .option('--resident <glob>', 'files that a home-made agent always sends; may repeat', repeatable);
}

export function toRequest({ harness, cwd, config, target, window, tokenizer, exclude, resident }: AuditFlags): Request {
  return { harnesses: harness, cwd, config, target, window, tokenizer, exclude, resident };
}

/** Opens the repository that holds an absolute folder, with its config. */
export function openSession(folder: string, flags: AuditFlags): Session {
  if (flags.cwd === 'all') throw new InputError('--cwd all goes with an audit; this command needs one folder');
  return toSession({ workspace: openWorkspace(folder, { global: flags.global }), folder }, toRequest(flags));
}

/** Names each file that could not be read. Gives the exit code that this calls for. */
export function reportGaps(workspace: Workspace): number {
  const failures = workspace.gaps.filter(({ failed }) => failed);
  for (const { path, reason } of failures) note(`cannot read ${path}: ${reason}`);
  return failures.length > 0 ? EXIT.badInput : EXIT.clean;
}
