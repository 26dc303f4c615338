import { InputError } from '../../errors';
import { uniqueBy } from '../../text/collections';
import { compareText } from '../../text/words';
import { absolutePath, isInside } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { STANDARD_INPUT } from '../line-reader';
import { Transcript, type TranscriptFormat } from '../transcript';
import { namedSources, repositorySources, type TranscriptSource } from './discover';

export interface TranscriptList {
  workspace: Workspace;
  /** Each file once: conversations by their start, and then the subagents that belong to them. */
  sources: TranscriptSource[];
  /** As far as the start of each file tells. */
  formats: TranscriptFormat[];
  /** A line for each file that could not be read. */
  errors: string[];
  /** False if the user named them. */
  isOfRepository?: boolean;
}

export function ranInside(folder: string, { header: { cwd } }: Transcript, workspace: Workspace): boolean {
  const path = absolutePath(cwd ?? '/');
  return cwd !== undefined && isInside(folder, workspace.realPath(path) ?? path);
}

/** Runs one step for one file, so that a file that cannot be read does not stop the rest. */
export function attempt(errors: string[], step: () => void): void {
  try {
    step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    errors.push(error.message);
  }
}

export function filesLeftUnread({ gaps }: Workspace): string[] {
  return gaps.filter(({ failed }) => failed).map(({ path, reason }) => `cannot read ${path}: ${reason}`);
}

/** What the start of a file tells; a pipe can be read only once, and tells nothing. */
function peekAt(workspace: Workspace, path: string): Transcript {
  const isFile = path !== STANDARD_INPUT && workspace.isFile(absolutePath(path));
  return isFile ? Transcript.peek(path) : new Transcript(path);
}

/** `agents` limits the list to the transcripts of those agents. */
export function findTranscripts(
  workspace: Workspace,
  paths: readonly string[],
  agents?: readonly string[],
): TranscriptList {
  const found =
    paths.length > 0 ? paths.flatMap((typed) => namedSources(workspace, typed)) : repositorySources(workspace);
  const errors: string[] = [];
  const peeked: { source: TranscriptSource; format?: TranscriptFormat; isSubagent: number; start: number }[] = [];
  for (const source of uniqueBy(found, ({ path }) => workspace.realPath(absolutePath(path)) ?? path)) {
    attempt(errors, () => {
      const head = peekAt(workspace, source.path);
      const { format, header, records, start = 0 } = head;
      if (source.within !== undefined && !ranInside(source.within, head, workspace)) return;
      if (format && agents && !agents.includes(format)) return;
      // Folders of transcripts hold other JSON Lines too, such as the history of typed prompts.
      if (!source.isNamed && (format === 'chat' || (!format && records > 0))) return;
      peeked.push({ source, format, isSubagent: Number(header.isSubagent ?? false), start });
    });
  }
  peeked.sort((a, b) => a.isSubagent - b.isSubagent || a.start - b.start || compareText(a.source.path, b.source.path));
  const formats = [...new Set(peeked.flatMap(({ format }) => format ?? []))];
  return {
    workspace,
    sources: peeked.map(({ source }) => source),
    formats,
    errors,
    isOfRepository: paths.length === 0,
  };
}
