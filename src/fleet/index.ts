import { type Request, type Session, toSession } from '../audit/run/request';
import { harnessNamed, modelNamed } from '../audit/run/select-agents';
import { loadConfig, mergeSettings } from '../config/config';
import { describeError, InputError } from '../errors';
import { maskSecrets } from '../text/secrets';
import { mean } from '../text/statistics';
import { compareText, plural } from '../text/words';
import { getTokenizer, type TokenizerId } from '../tokens';
import { resolveModel } from '../tokens/models';
import { openWorkspace } from '../workspace/open';
import { absolutePath } from '../workspace/paths';
import { appendLines } from './append';
import { type Failure, findMembers, type Member } from './discover';
import { type Drift, Past } from './drift';
import { type Figures, measureRepository } from './figures';
import { readHistory, toHistoryLine } from './history';
import { type Identity, identify, matcherOf } from './identity';
import { type UsageFigures, UsageReader, type UsageRequest } from './usage';

export interface FleetOptions {
  request?: Request;
  /** Whether user-level files count. They do by default. */
  global?: boolean;
  /** A file to compare with; `recordFleet` adds to it. */
  history?: string;
  usage?: UsageRequest;
  onProgress?(done: number, total: number, name: string): void;
  /** Gets each file that was read as instructions, settings or config. */
  onInput?(path: string): void;
}

interface Measured extends Member, Identity, Figures {
  commit: string | null;
  /** True when a file could not be read. Such a repository is left out of the mean and of the history. */
  incomplete: boolean;
  usage: UsageFigures | null;
}

export interface Repo extends Measured, Drift {
  outlier: boolean;
}

export interface Fleet {
  time: string;
  global: boolean;
  hasHistory: boolean;
  tokenizer: { id: TokenizerId; exact: boolean; accuracy: string };
  mean: number;
  standardDeviation: number;
  /** Heaviest first. */
  repos: Repo[];
  /** Of given transcripts that ran in none of the repositories. */
  usageElsewhere: UsageFigures | null;
  errors: Failure[];
  notes: string[];
}

export function isFlagged({ outlier, growth, newFacts }: Repo): boolean {
  return outlier || growth?.overLimit === true || newFacts.length > 0;
}

/** The tokens of the whole fleet. They follow from the call alone, so that a new member does not restart the history. */
function yardstickOf({ config, cwd, ...given }: Request): TokenizerId {
  const top = absolutePath('/');
  const settings = mergeSettings(config === undefined ? {} : loadConfig(openWorkspace(top), top, config).config, given);
  const [only, another] = settings.harnesses?.map((id) => (id === 'all' ? id : harnessNamed(id).id)) ?? [];
  const model = modelNamed(settings) ?? (only && !another ? resolveModel(only) : undefined);
  return settings.tokenizer ?? model?.tokenizer ?? 'claude';
}

function measureMember(
  member: Member,
  { request = {}, global, onInput }: FleetOptions,
  tokenizer: TokenizerId,
  usage: UsageReader | undefined,
  errors: Failure[],
): Measured {
  const { folder } = member;
  const workspace = openWorkspace(folder, { global });
  workspace.list(folder);
  const [unlisted] = workspace.gaps;
  if (unlisted) throw new InputError(`cannot read it: ${unlisted.reason}`);
  let session: Session;
  let figures: Figures;
  try {
    session = toSession({ workspace, folder }, request);
    figures = measureRepository(session, tokenizer);
  } finally {
    for (const path of workspace.inputs) onInput?.(path);
  }
  const unread = workspace.gaps.filter(({ failed }) => failed);
  errors.push(...unread.map(({ path, reason }) => ({ path: member.path, message: `cannot read ${path}: ${reason}` })));
  // A copy, since a string cut from a file's text keeps all of that text in memory.
  return structuredClone({
    ...member,
    name: maskSecrets(member.name),
    ...identify(workspace.root, folder),
    ...figures,
    incomplete: unread.length > 0,
    usage: usage?.of(session) ?? null,
  });
}

function pastsOf(measured: Measured[], { history, global = true }: FleetOptions, notes: string[]): Past[] {
  const pasts = new Map(measured.map((repo) => [repo, new Past(repo, global)]));
  if (history !== undefined) {
    const match = matcherOf(measured);
    const { count, firstLine } = readHistory(history, (line) => pasts.get(match(line) as Measured)?.add(line));
    const where = `${count > 1 ? 'the first is ' : ''}line ${firstLine}`;
    if (count > 0)
      notes.push(`${history}: skipped ${plural(count, 'torn or damaged line')} (${where}) and read the rest`);
  }
  return [...pasts.values()];
}

/** Measures and ranks the repositories that `folders` are or hold. It writes nothing. */
export function surveyFleet(folders: readonly string[], options: FleetOptions = {}): Fleet {
  const tokenizer = getTokenizer(yardstickOf(options.request ?? {}));
  const errors: Failure[] = [];
  const notes: string[] = [];
  const usage = options.usage && new UsageReader(options.usage);
  const measured: Measured[] = [];
  // Inner folders come first, so that a conversation goes to the innermost repository that it ran in.
  const members = findMembers(folders, errors).reverse();
  for (const [index, member] of members.entries()) {
    options.onProgress?.(index, members.length, member.name);
    try {
      measured.push(measureMember(member, options, tokenizer.id, usage, errors));
    } catch (error) {
      const message = error instanceof InputError ? error.message : `internal error: ${describeError(error)}`;
      errors.push({ path: member.path, message });
    }
  }
  measured.sort((a, b) => b.resident - a.resident || compareText(a.name, b.name));

  const sizes = measured.filter(({ incomplete }) => !incomplete).map(({ resident }) => resident);
  const average = mean(sizes);
  const deviation = Math.sqrt(mean(sizes.map((size) => (size - average) ** 2)));
  // The larger of two is exactly one deviation above their mean, which rounding must not tip over.
  const isOutlier = (resident: number) => sizes.length > 1 && resident - average - deviation > 1e-6;
  const pasts = pastsOf(measured, options, notes);
  const usageElsewhere = usage?.rest() ?? null;
  const unreadTranscripts = [...new Set(usage?.errors)].map((message) => ({ path: 'transcripts', message }));
  return {
    time: new Date().toISOString(),
    global: options.global ?? true,
    hasHistory: options.history !== undefined,
    tokenizer: { id: tokenizer.id, exact: tokenizer.exact, accuracy: tokenizer.accuracy },
    mean: Math.round(average),
    standardDeviation: Math.round(deviation),
    repos: measured.map((repo, index) => ({
      ...repo,
      outlier: isOutlier(repo.resident),
      ...(pasts[index] as Past).drift,
    })),
    usageElsewhere,
    errors: [...errors.sort((a, b) => compareText(a.path, b.path)), ...unreadTranscripts].map(({ path, message }) => ({
      path: maskSecrets(path),
      message: maskSecrets(message),
    })),
    notes: [...notes, ...(usage?.notes ?? [])],
  };
}

/** Appends a line for each repository that was read whole. */
export function recordFleet({ repos, time, global }: Fleet, history: string): void {
  const lines = repos.filter(({ incomplete }) => !incomplete).map((repo) => toHistoryLine(repo, time, global));
  if (lines.length > 0) appendLines(history, lines);
}
