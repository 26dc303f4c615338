import { runAudit } from './audit/run/audit';
import { measureAgents } from './audit/run/measure-agents';
import { type Request, toSession } from './audit/run/request';
import { openTargets } from './audit/run/targets';
import { viewsOf } from './audit/views/outcome';
import { checkedOptions, checkedText } from './config/options';
import { InputError } from './errors';
import { sentText } from './harnesses/sent-text';
import { type PatchOptions, project } from './patch';
import { type AuditReport, toAuditReport } from './reporters/json';
import { planChoices } from './shrink';
import { type ChoicesFile, parseChoices } from './shrink/choices';
import { type ListedSection, listSections, withAllTours } from './shrink/list';
import { type ShrinkResult, toShrinkResult } from './shrink/report';
import { maskSecrets } from './text/secrets';
import { getTokenizer, TOKENIZER_IDS, type TokenizerId } from './tokens';
import { locateFolder, type OpenOptions, openWorkspace } from './workspace/open';

export type { Evidence, Fact, Severity, Source } from '../rules/rule';
export type { ReportedFinding as Finding } from './audit/run/findings';
export type { ReportedEntry as Entry } from './audit/views/report';
export type { EntryKind, LoadClass } from './harnesses/context';
export type { ChosenChange } from './shrink';
export type { Choice } from './shrink/choices';
export * from './transcripts/prune';
export type { AuditReport, ChoicesFile, ListedSection, ShrinkResult, TokenizerId };
export { InputError };

/** The options have the meaning of the flags and config keys of the same names. */
export interface AuditOptions extends OpenOptions, PatchOptions, Omit<Request, 'measurements' | 'focus'> {
  registry?: boolean;
}

/** Audits a folder, or checks files and skill folders. Gives what `--json` prints; throws `InputError` on a wrong call. */
export function audit(paths: string | readonly string[] = '.', options: AuditOptions = {}): AuditReport {
  const startedAt = performance.now();
  const { global, home, env, registry, demote, only, ...request } = checkedOptions(options);
  const targets = openTargets(
    [paths].flat().map((path) => checkedText(path, 'a path')),
    { global, home, env, registry },
  );
  if (targets.failures.length > 0) throw new InputError(targets.failures.join('; '));
  const { workspace, cwd, settings } = toSession(targets, { ...request, only });
  const result = runAudit(workspace, cwd, settings);
  return toAuditReport({ audit: result, projection: project(result, { demote, only }), ...viewsOf(result) }, startedAt);
}

export type FolderOptions = Omit<AuditOptions, 'registry' | keyof PatchOptions>;

function sessionIn(path: string, options: FolderOptions) {
  const { global, home, env, ...request } = checkedOptions(options);
  const folder = locateFolder(checkedText(path, 'the path'));
  return toSession({ workspace: openWorkspace(folder, { global, home, env }), folder }, request);
}

/** The resident text of the first selected agent, as `ctxtare show` prints it. */
export function residentText(path = '.', options: FolderOptions = {}): string {
  const { workspace, cwd, settings } = sessionIn(path, options);
  return maskSecrets(sentText(measureAgents(workspace, cwd, settings).agents[0].context.entries));
}

/** Every resident section as a choice to keep it, as `ctxtare shrink --json` prints them. */
export function sections(path = '.', options: FolderOptions = {}): ChoicesFile<ListedSection> {
  const { workspace, cwd, settings } = sessionIn(path, options);
  return listSections(runAudit(workspace, cwd, withAllTours(settings)));
}

/** The patch for some choices, as from `ctxtare shrink --choices`. It writes nothing, and throws `InputError` on a refusal. */
export function shrink(path: string, choices: ChoicesFile, options: FolderOptions = {}): ShrinkResult {
  const checked = parseChoices(Buffer.from(JSON.stringify(choices ?? null)), 'the choices');
  const { workspace, cwd, settings } = sessionIn(path, options);
  const result = runAudit(workspace, cwd, settings);
  return toShrinkResult(result, planChoices(result, checked.choices));
}

/** Exact for `o200k` and `cl100k`; an estimate for the others. */
export function countTokens(text: string, tokenizer: TokenizerId = 'claude'): number {
  if (!TOKENIZER_IDS.includes(tokenizer))
    throw new InputError(`unknown tokenizer "${tokenizer}"; the choices are ${TOKENIZER_IDS.join(', ')}`);
  return getTokenizer(tokenizer).count(checkedText(text, 'the text'));
}
