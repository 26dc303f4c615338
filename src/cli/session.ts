import { type Request, type Session, toSession } from '../audit/run/request';
import type { AuditSettings } from '../config/settings';
import { InputError } from '../errors';
import type { TokenizerId } from '../tokens';
import { openWorkspace } from '../workspace/open';
import type { Workspace } from '../workspace/workspace';
import { EXIT } from './exit';
import { note } from './output';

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
  only?: string[];
}

export interface ProbeFlags {
  mcpProbe?: boolean;
  hookProbe?: boolean;
  /** In seconds. */
  probeTimeout?: number;
  yes?: boolean;
}

export const DEFAULT_PROBE_SECONDS = 20;

export function toRequest(flags: AuditFlags): Request {
  const { harness, cwd, config, target, window, tokenizer, exclude, resident, only } = flags;
  return { harnesses: harness, cwd, config, target, window, tokenizer, exclude, resident, only };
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

/** The session's settings, with the results of the probes that the flags ask for. */
export async function withProbes(session: Session, flags: ProbeFlags): Promise<AuditSettings> {
  if (!flags.mcpProbe && !flags.hookProbe) return session.settings;
  const { runProbes } = await import('./probing');
  return {
    ...session.settings,
    measurements: await runProbes(session, { probeTimeout: DEFAULT_PROBE_SECONDS, ...flags }),
  };
}
