import { cached } from '../../text/collections';
import { compareText } from '../../text/words';
import { getTokenizer } from '../../tokens';
import type { TokenUsage, TranscriptAgent } from '../events';
import { Transcript, type TranscriptDamage } from '../transcript';
import { transcriptFolders } from './discover';
import { type Conversation, type Tally, UsageLedger } from './ledger';
import { costOf, type Prices } from './prices';
import { attempt, filesLeftUnread, findTranscripts, ranInside, type TranscriptList } from './reading-order';
import { AgentTally, type Payoff, type ResidentContext, type ResidentCost } from './resident';
import { isoTime } from './time';
import type { ToolUsage } from './tools';
import type { WindowFill } from './window';

export interface UsageOptions {
  /** In milliseconds since 1970. */
  since?: number;
  prices?: Prices;
  /** The context window, when the transcript's model does not give the right one. */
  window?: number;
  /** Adds each conversation's first prompt and the commands behind the largest results. */
  showText?: boolean;
  onProgress?(done: number, total: number): void;
}

export interface Spending extends TokenUsage {
  requests: number;
  /** Only with prices. */
  cost?: number;
}

export interface ConversationUsage extends Spending {
  id: string | null;
  harness: TranscriptAgent;
  transcript: string;
  models: string[];
  start: string | null;
  end: string | null;
  /** Among `requests`. */
  subagentRequests: number;
  toolCalls: number;
  /** The most that one request sent. */
  peakContext: number;
  firstPrompt?: string;
}

export interface UsageSummary {
  schemaVersion: 1;
  totals: TokenUsage;
  requests: number;
  prices?: Prices;
  cost?: number;
  /** Oldest first. */
  conversations: ConversationUsage[];
  /** `week` is the date of its Monday, in UTC; null for records without a time. */
  weeks: (Spending & { week: string | null })[];
  tools: ToolUsage;
  /** Null unless there is exactly one conversation. */
  window: WindowFill | null;
  resident: ResidentCost[];
  payoff: Payoff[];
  /** How many conversations ran in another folder than the repository whose resident context is set against them. */
  fromElsewhere: number;
  damaged: (TranscriptDamage & { path: string })[];
  /** A line for each transcript, folder or context file that could not be read. */
  errors: string[];
}

const LONG_WINDOW = 1_000_000;

function spending({ requests, usage }: Tally, prices: Prices | undefined): Spending {
  return { requests, ...usage, cost: costOf(usage, prices) };
}

function conversationUsage(conversation: Conversation, prices: Prices | undefined): ConversationUsage {
  const { agent, transcript, path, models, start, end, delegatedRequests, toolCalls, peakContext, firstPrompt } =
    conversation;
  return {
    id: transcript.header.id ?? null,
    harness: agent,
    transcript: path,
    models: [...models],
    start: isoTime(start),
    end: isoTime(end),
    ...spending(conversation, prices),
    subagentRequests: delegatedRequests,
    toolCalls,
    peakContext,
    firstPrompt,
  };
}

function windowOf({ conversations, window }: UsageLedger, chosenSize: number | undefined): WindowFill | null {
  const [only, another] = conversations;
  if (!only || another || !window) return null;
  const { tracker, model } = window;
  // A transcript does not tell when a model was given its long window, except by filling more than the short one.
  const modelSize = tracker.peak > model.window ? Math.max(model.window, LONG_WINDOW) : model.window;
  return tracker.fill(chosenSize ?? only.transcript.header.window ?? modelSize, getTokenizer(model.tokenizer)) ?? null;
}

/** The uses in the conversations of other projects, which are read only when something of the user's own is idle here. */
function usesElsewhere(
  list: TranscriptList,
  agent: TranscriptAgent,
  here: AgentTally,
  since?: number,
): AgentTally | undefined {
  if (!list.isOfRepository || !here.hasIdleUserLevel) return undefined;
  const tally = new AgentTally(agent, here.context);
  const ledger = new UsageLedger({ since, tallyOf: () => tally });
  const read = new Set(list.sources.map(({ path }) => path));
  const { sources } = findTranscripts(list.workspace, transcriptFolders(list.workspace, agent), [agent]);
  for (const { path } of sources.filter((other) => !read.has(other.path)))
    attempt(list.errors, () => ledger.add(new Transcript(path), path));
  return tally;
}

/** `residentOf` is called once for each agent that has a transcript. */
export function summarise(
  list: TranscriptList,
  residentOf: (agent: TranscriptAgent) => ResidentContext,
  options: UsageOptions,
): UsageSummary {
  const { workspace, sources } = list;
  const { prices } = options;
  const errors: string[] = [];
  const tallies = new Map<TranscriptAgent, AgentTally>();
  const ledger = new UsageLedger({
    ...options,
    tallyOf: (agent) => cached(tallies, agent, () => new AgentTally(agent, residentOf(agent))),
  });
  const damaged: UsageSummary['damaged'] = [];
  for (const [index, { path, isNamed }] of sources.entries()) {
    const shown = isNamed ? path : workspace.display(path);
    const transcript = new Transcript(path);
    attempt(errors, () => {
      ledger.add(transcript, shown);
      if (isNamed) transcript.expectFormat();
      if (transcript.format === 'chat') errors.push(`${shown} holds chat messages, which record no usage`);
      if (transcript.damage.count > 0) damaged.push({ path: shown, ...transcript.damage });
    });
    options.onProgress?.(index + 1, sources.length);
  }

  const conversations = [...ledger.conversations].sort((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const agents = [...tallies].sort(([a], [b]) => compareText(a, b));
  const payoff = agents.flatMap(([agent, tally]) =>
    tally.payoff(prices, usesElsewhere({ ...list, errors }, agent, tally, options.since)),
  );
  const weeks = [...ledger.weeks].sort(([a], [b]) => (a ?? 0) - (b ?? 0));
  return {
    schemaVersion: 1,
    totals: ledger.total.usage,
    requests: ledger.total.requests,
    prices,
    cost: costOf(ledger.total.usage, prices),
    conversations: conversations.map((conversation) => conversationUsage(conversation, prices)),
    weeks: weeks.map(([week, tally]) => ({ week: isoTime(week)?.slice(0, 10) ?? null, ...spending(tally, prices) })),
    tools: ledger.tools.summary(),
    window: windowOf(ledger, options.window),
    resident: agents.map(([agent, tally]) =>
      tally.cost(conversations.filter((held) => held.agent === agent).length, prices),
    ),
    payoff,
    fromElsewhere: conversations.filter(
      ({ transcript }) => transcript.header.cwd && !ranInside(workspace.root, transcript, workspace),
    ).length,
    damaged,
    errors: [...list.errors, ...errors, ...filesLeftUnread(workspace)],
  };
}
