import { runAudit } from './audit/run/audit';
import { measureAgents } from './audit/run/measure-agents';
import { type Request, toSession } from './audit/run/request';
import { openTargets } from './audit/run/targets';
import { viewsOf } from './audit/views/outcome';
import { InputError } from './errors';
import { sentText } from './harnesses/sent-text';
import { type PatchOptions, project } from './patch';
import { type AuditReport, toAuditReport } from './reporters/json';
import { maskSecrets } from './text/secrets';
import { getTokenizer, TOKENIZER_IDS, type TokenizerId } from './tokens';
import { locateFolder, type OpenOptions, openWorkspace } from './workspace/open';

export type { Evidence, Fact, Severity, Source } from '../rules/rule';
export type { ReportedFinding as Finding } from './audit/run/findings';
export type { ReportedEntry as Entry } from './audit/views/report';
export type { EntryKind, LoadClass } from './harnesses/context';
export * from './transcripts/prune';
export type { AuditReport, TokenizerId };
export { InputError };

/** The options have the meaning of the flags and config keys of the same names. */
export interface AuditOptions extends OpenOptions, PatchOptions, Omit<Request, 'measurements' | 'focus'> {
  registry?: boolean;
}

/** Audits a folder, or checks files and skill folders. Gives what `--json` prints; throws `InputError` on a wrong call. */
export function audit(paths: string | readonly string[] = '.', options: AuditOptions = {}): AuditReport {
  const startedAt = performance.now();
  const { global, home, env, registry, demote, only, ...request } = options;
  const targets = openTargets([paths].flat(), { global, home, env, registry });
  if (targets.failures.length > 0) throw new InputError(targets.failures.join('; '));
  const { workspace, cwd, settings } = toSession(targets, request);
  const result = runAudit(workspace, cwd, settings);
  return toAuditReport({ audit: result, projection: project(result, { demote, only }), ...viewsOf(result) }, startedAt);
}

/** The resident text of the first selected agent, as `ctxtare show` prints it. */
export function residentText(path = '.', options: Omit<AuditOptions, 'registry' | keyof PatchOptions> = {}): string {
  const { global, home, env, ...request } = options;
  const folder = locateFolder(path);
  const { workspace, cwd, settings } = toSession(
    { workspace: openWorkspace(folder, { global, home, env }), folder },
    request,
  );
  return maskSecrets(sentText(measureAgents(workspace, cwd, settings).agents[0].context.entries));
}

/** Exact for `o200k` and `cl100k`; an estimate for the others. */
export function countTokens(text: string, tokenizer: TokenizerId = 'claude'): number {
  if (!TOKENIZER_IDS.includes(tokenizer))
    throw new InputError(`unknown tokenizer "${tokenizer}"; the choices are ${TOKENIZER_IDS.join(', ')}`);
  return getTokenizer(tokenizer).count(text);
}
