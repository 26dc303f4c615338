import { measure } from '../../audit/run/measure';
import { harnessNamed, modelNamed } from '../../audit/run/select-agents';
import type { AuditSettings } from '../../config/settings';
import { InputError } from '../../errors';
import { openWorkspace } from '../../workspace/open';
import type { Workspace } from '../../workspace/workspace';
import type { TranscriptAgent } from '../events';
import { residentContextOf } from './audited';
import { findTranscripts, type TranscriptList } from './reading-order';
import { summarise, type UsageOptions, type UsageSummary } from './summary';

export type { UsageOptions, UsageSummary };

/** The repository whose resident context is set against the transcripts. */
export interface UsageSubject {
  workspace: Workspace;
  /** The absolute folder in which the agent starts. */
  cwd: string;
  settings: AuditSettings;
}

/** The transcripts in the given files and folders; without any, those of the repository. */
export function listTranscripts({ workspace, settings }: UsageSubject, paths: readonly string[] = []): TranscriptList {
  const named = settings.harnesses?.includes('all') ? undefined : settings.harnesses?.map((id) => harnessNamed(id).id);
  if (workspace.home !== undefined) return findTranscripts(workspace, paths, named);
  if (paths.length > 0) return findTranscripts(openWorkspace(workspace.root), paths, named);
  throw new InputError('transcripts are user-level files, which --no-global leaves out; name those to read');
}

/** What recorded conversations cost and used, as `ctxtare usage --json` prints it. */
export function summariseUsage(
  subject: UsageSubject,
  transcripts = listTranscripts(subject),
  options: UsageOptions = {},
): UsageSummary {
  const { workspace, cwd, settings } = subject;
  const residentOf = (agent: TranscriptAgent) =>
    residentContextOf(measure(workspace, cwd, harnessNamed(agent), settings));
  return summarise(transcripts, residentOf, { window: settings.window ?? modelNamed(settings)?.window, ...options });
}
