import { type Command, Option } from 'commander';
import type { AuditSettings } from '../audit/options';
import { InputError } from '../errors';
import { TOKENIZER_IDS, type TokenizerId } from '../tokens';
import { locateFolder, openWorkspace } from '../workspace/open';
import { absolutePath, isInside, resolveFrom } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import { EXIT } from './exit';
import { note } from './output';
import { repeatable, wholeNumber } from './parser';

/** The flags of every command that loads a context. */
export interface AuditFlags {
  harness?: string[];
  cwd?: string;
  global: boolean;
  target?: string;
  window?: number;
  tokenizer?: TokenizerId;
  exclude?: string[];
  resident?: string[];
}

/** A repository, opened as the flags ask. */
export interface Session {
  workspace: Workspace;
  cwd: string;
  settings: AuditSettings;
}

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
    .option('--cwd <folder>', 'the folder in which the agent starts')
    .option('--no-global', "leave out user-level files and the agents' variables; read nothing outside the repository")
    .option('--target <model>', "sets window and tokenizer (default: the agent's own model)")
    .option('--window <tokens>', 'the size of the context window', wholeNumber(1))
    .addOption(new Option('--tokenizer <id>', 'count in these tokens').choices(TOKENIZER_IDS))
    .option('--exclude <glob>', 'leave files out of findings and lists; may repeat', repeatable)
    .option('--resident <glob>', 'files that a home-made agent always sends; may repeat', repeatable);
}

/** `--cwd` is tried from the audited folder first, then from where the user stands. */
function startFolder(workspace: Workspace, folder: string, typed: string | undefined): string {
  if (typed === undefined) return folder;
  const candidates = [
    resolveFrom(folder, typed.replaceAll('\\', '/')),
    absolutePath(typed),
    resolveFrom(workspace.root, typed),
  ];
  const cwd = locateFolder(candidates.find((candidate) => workspace.isFolder(candidate)) ?? typed);
  if (!isInside(workspace.root, cwd)) throw new InputError(`--cwd ${typed} is outside the repository`);
  return cwd;
}

/** Opens the repository that holds an absolute folder. */
export function openSession(folder: string, flags: AuditFlags): Session {
  const workspace = openWorkspace(folder, { global: flags.global });
  const { harness: harnesses, target, window, tokenizer, exclude, resident } = flags;
  return {
    workspace,
    cwd: startFolder(workspace, folder, flags.cwd),
    settings: { harnesses, target, window, tokenizer, exclude, resident },
  };
}

/** Names each file that could not be read. Gives the exit code that this calls for. */
export function reportGaps(workspace: Workspace): number {
  const failures = workspace.gaps.filter(({ failed }) => failed);
  for (const { path, reason } of failures) note(`cannot read ${path}: ${reason}`);
  return failures.length > 0 ? EXIT.badInput : EXIT.clean;
}
