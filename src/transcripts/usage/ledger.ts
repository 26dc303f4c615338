import { cached } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { shorten } from '../../text/words';
import { getTokenizer } from '../../tokens';
import { type Model, requireModel, resolveModel } from '../../tokens/models';
import { fingerprint, SeenSet } from '../bounded';
import {
  addUsage,
  contextSize,
  noUsage,
  type RequestEvent,
  type TokenUsage,
  type ToolEvent,
  type TranscriptAgent,
  type TranscriptEvent,
} from '../events';
import { pathFrom } from '../paths';
import { withoutReminders } from '../readers/shared';
import type { Transcript } from '../transcript';
import type { AgentTally } from './resident';
import { weekOf } from './time';
import { ToolTally } from './tools';
import { WindowTracker } from './window';

export interface Tally {
  requests: number;
  usage: TokenUsage;
}

export interface Conversation extends Tally {
  agent: TranscriptAgent;
  transcript: Transcript;
  /** The transcript's path as reports show it. */
  path: string;
  models: Set<string>;
  start?: number;
  end?: number;
  delegatedRequests: number;
  toolCalls: number;
  peakContext: number;
  firstPrompt?: string;
}

export interface LedgerOptions {
  since?: number;
  showText?: boolean;
  tallyOf(agent: TranscriptAgent): AgentTally;
}

/** The state of reading one file. */
interface Reading {
  conversation: Conversation;
  model: Model;
  /** What each read since the last compaction returned. */
  reads: SeenSet;
}

function count(tally: Tally, { usage, isAddition }: RequestEvent): void {
  addUsage(tally.usage, usage);
  if (!isAddition) tally.requests++;
}

/** Adds up transcripts. What several of them repeat counts for the first, so originals go in before forks and subagents. */
export class UsageLedger {
  readonly total: Tally = { requests: 0, usage: noUsage() };
  readonly weeks = new Map<number | undefined, Tally>();
  readonly conversations = new Set<Conversation>();
  readonly tools: ToolTally;
  /** The window of the first conversation. */
  window: { tracker: WindowTracker; model: Model } | undefined;
  private readonly byId = new Map<string, Conversation>();
  private readonly counted = new SeenSet();

  constructor(private readonly options: LedgerOptions) {
    this.tools = new ToolTally(options.showText ?? false);
  }

  add(transcript: Transcript, path: string): void {
    const tracker = this.conversations.size === 0 ? new WindowTracker() : undefined;
    let reading: Reading | undefined;
    for (const event of transcript.events()) {
      if (transcript.format === undefined || transcript.format === 'chat') return;
      reading ??= this.begin(transcript, transcript.format, path);
      const isDelegated = Boolean(event.isDelegated || transcript.header.isSubagent);
      if (!isDelegated || transcript.header.isSubagent) tracker?.add(event);
      this.addEvent(event, reading, isDelegated, transcript, path);
    }
    if (!reading) return;
    const { conversation, model } = reading;
    if (tracker && this.conversations.has(conversation)) this.window = { tracker, model };
    const key = `${conversation.agent} ${transcript.header.id}`;
    if (transcript.header.id !== undefined && !this.byId.has(key)) this.byId.set(key, conversation);
  }

  private begin(transcript: Transcript, agent: TranscriptAgent, path: string): Reading {
    const { isSubagent, id } = transcript.header;
    const parent = isSubagent ? this.byId.get(`${agent} ${id}`) : undefined;
    const counts = { requests: 0, usage: noUsage(), delegatedRequests: 0, toolCalls: 0, peakContext: 0 };
    const conversation = parent ?? { agent, transcript, path, models: new Set<string>(), ...counts };
    return { conversation, model: requireModel(agent), reads: new SeenSet() };
  }

  private addEvent(
    event: TranscriptEvent,
    reading: Reading,
    isDelegated: boolean,
    transcript: Transcript,
    path: string,
  ): void {
    const { conversation } = reading;
    if (event.type === 'compaction') reading.reads = new SeenSet();
    if (event.type === 'user' && !isDelegated && this.options.showText) {
      conversation.firstPrompt ??= shorten(maskSecrets(event.text), 200);
    }
    if (event.type === 'request' && event.model && event.model !== reading.model.name) {
      reading.model = resolveModel(event.model) ?? { ...reading.model, name: event.model };
    }
    if (event.type !== 'request' && event.type !== 'tool' && event.type !== 'invocation') return;

    const file =
      event.type === 'tool' ? event.call.reads.map((read) => pathFrom(transcript.header.cwd, read)).join(', ') : '';
    const isReread = event.type === 'tool' && file !== '' && this.isReread(event, `${isDelegated} ${file}`, reading);
    if (event.key !== undefined && !this.counted.add(`${conversation.agent} ${event.type} ${event.key}`)) return;
    if (event.time !== undefined && event.time < (this.options.since ?? Number.NEGATIVE_INFINITY)) return;

    const agentTally = this.options.tallyOf(conversation.agent);
    if (event.type === 'invocation') agentTally.use('skill', event.skill, conversation);
    else if (event.type === 'request') this.addRequest(event, conversation, isDelegated);
    else {
      const tokenizer = getTokenizer(reading.model.tokenizer);
      const { kind, subject } = event.call;
      this.conversations.add(conversation);
      conversation.toolCalls++;
      this.tools.add(event, { transcript: path, line: event.line, path: file || undefined }, tokenizer);
      if (isReread) this.tools.addReread(file, event.output, tokenizer);
      if (subject && (kind === 'skill' || kind === 'subagent' || kind === 'mcp'))
        agentTally.use(kind, subject, conversation);
    }
  }

  private isReread({ output, outcome }: ToolEvent, file: string, { reads }: Reading): boolean {
    if (outcome !== 'succeeded' || output === '') return false;
    return !reads.add(`${file}\n${fingerprint(withoutReminders(output).trim())}`);
  }

  private addRequest(event: RequestEvent & { time?: number }, conversation: Conversation, isDelegated: boolean): void {
    const { time, usage, model } = event;
    const week = cached(this.weeks, time === undefined ? undefined : weekOf(time), () => ({
      requests: 0,
      usage: noUsage(),
    }));
    for (const tally of [this.total, week, conversation]) count(tally, event);
    this.conversations.add(conversation);
    if (event.isAddition) return;
    if (model) conversation.models.add(model);
    if (time !== undefined) {
      conversation.start = Math.min(conversation.start ?? time, time);
      conversation.end = Math.max(conversation.end ?? time, time);
    }
    if (isDelegated) conversation.delegatedRequests++;
    else {
      conversation.peakContext = Math.max(conversation.peakContext, contextSize(usage));
      this.options.tallyOf(conversation.agent).request(usage);
    }
  }
}
