import type { Session } from '../audit/run/request';
import { InputError } from '../errors';
import { cached } from '../text/collections';
import { describeDamage, Transcript } from '../transcripts/transcript';
import { listTranscripts, summariseUsage, type UsageOptions, type UsageSummary } from '../transcripts/usage';
import { repositorySources } from '../transcripts/usage/discover';
import { attempt, findTranscripts, ranInside } from '../transcripts/usage/reading-order';
import type { Payoff } from '../transcripts/usage/resident';
import { summarise } from '../transcripts/usage/summary';
import { openWorkspace } from '../workspace/open';
import { absolutePath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

export interface UsageRequest extends Pick<UsageOptions, 'since' | 'prices'> {
  /** Files or folders. Without any, each repository's own transcripts are read. */
  paths: string[];
}

export interface UsageFigures extends Pick<UsageSummary, 'totals' | 'requests' | 'cost'> {
  conversations: number;
  toolCalls: { shell: number; mcp: number };
  /** What the resident context took of those requests; null for conversations that ran in no repository of the fleet. */
  residentTokens: number | null;
  neverUsed: Pick<Payoff, 'harness' | 'kind' | 'name' | 'tokens' | 'switchOff'>[];
}

const NO_CONTEXT = { tokens: 0, builtIn: 0, listed: [], unmeasured: [] };

/** Gives each transcript to one repository, and looks at its start only once. Ask for inner folders before outer ones. */
export class UsageReader {
  readonly errors: string[] = [];
  readonly notes: string[] = [];
  private readonly outside = openWorkspace(absolutePath('/'));
  private readonly named: string[] | undefined;
  private readonly heads = new Map<string, Transcript | undefined>();
  private readonly taken = new Set<string>();

  constructor(private readonly request: UsageRequest) {
    if (request.paths.length === 0) return;
    const { sources, errors } = findTranscripts(this.outside, request.paths);
    this.errors.push(...errors);
    this.named = sources.map(({ path }) => absolutePath(path));
    const pipe = sources.find(
      ({ path }) => !this.outside.isFile(absolutePath(path)) && this.outside.exists(absolutePath(path)),
    );
    if (pipe || request.paths.includes('-')) throw new InputError('--transcripts takes files and folders, not a pipe');
  }

  /** Null when no conversation ran in the repository. */
  of(session: Session): UsageFigures | null {
    const paths = this.take(session);
    if (paths.length === 0) return null;
    return this.figuresOf(summariseUsage(session, listTranscripts(session, paths), this.request), true);
  }

  /** Of the named transcripts that no repository took. */
  rest(): UsageFigures | null {
    const paths = this.named?.filter((path) => !this.taken.has(path)) ?? [];
    if (paths.length === 0) return null;
    return this.figuresOf(
      summarise(findTranscripts(this.outside, paths), () => NO_CONTEXT, this.request),
      false,
    );
  }

  private head(path: string): Transcript | undefined {
    return cached(this.heads, path, () => {
      let head: Transcript | undefined;
      // `rest` names a missing file that the user gave.
      attempt(this.named ? [] : this.errors, () => {
        head = Transcript.peek(path);
      });
      return head?.format && head.format !== 'chat' ? head : undefined;
    });
  }

  private take({ workspace, cwd }: { workspace: Workspace; cwd: string }): string[] {
    const sources = workspace.home === undefined ? [] : repositorySources(workspace);
    // Where a transcript is kept may settle whose it is, also when it names no folder.
    const settled = new Set(
      cwd === workspace.root ? sources.filter(({ within }) => !within).map(({ path }) => path) : [],
    );
    const paths = (this.named ?? sources.map(({ path }) => path)).filter((path) => {
      const head = this.taken.has(path) ? undefined : this.head(path);
      return head !== undefined && (settled.has(path) || ranInside(cwd, head, this.outside));
    });
    for (const path of paths) this.taken.add(path);
    return paths;
  }

  private figuresOf(summary: UsageSummary, hasContext: boolean): UsageFigures | null {
    const { conversations, requests, totals, cost, tools, resident, payoff } = summary;
    this.errors.push(...summary.errors);
    this.notes.push(...summary.damaged.map((damage) => describeDamage(damage.path, damage)));
    if (conversations.length === 0) return null;
    return {
      conversations: conversations.length,
      requests,
      totals,
      cost,
      toolCalls: { shell: tools.shell, mcp: tools.mcp },
      residentTokens: hasContext ? resident.reduce((total, { tokens }) => total + tokens, 0) : null,
      neverUsed: payoff
        .filter(({ uses }) => uses === 0)
        .map(({ harness, kind, name, tokens, switchOff }) => ({ harness, kind, name, tokens, switchOff })),
    };
  }
}
