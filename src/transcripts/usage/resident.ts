import { cached } from '../../text/collections';
import { compareText } from '../../text/words';
import { contextSize, noUsage, type TokenUsage, type TranscriptAgent } from '../events';
import { costOf, type Prices } from './prices';

export type PayoffKind = 'skill' | 'subagent' | 'mcp';

/** A skill, subagent or MCP server that the agent is told of in every request. */
export interface Listed {
  kind: PayoffKind;
  name: string;
  /** Other names that transcripts may know it by. */
  aliases: string[];
  /** Null when unmeasured. */
  tokens: number | null;
  switchOff?: string;
}

/** What the audit says that one agent loads today. */
export interface ResidentContext {
  tokens: number;
  /** The agent's own prompt and tools, which come first in a request. */
  builtIn: number;
  listed: Listed[];
  /** The names of servers and hooks that `tokens` lacks. */
  unmeasured: string[];
}

export interface ResidentCost {
  harness: TranscriptAgent;
  /** Today's resident context, as the audit counts it. */
  tokensPerRequest: number;
  /** Without those of subagents, which load a context of their own. */
  requests: number;
  tokens: number;
  /** Of all that these requests sent. */
  percentOfInput: number;
  cost?: number;
  /** The servers and hooks that these figures lack. */
  unmeasured: string[];
  /** How many conversations the uses rest on. */
  conversations: number;
}

export interface Payoff {
  harness: TranscriptAgent;
  kind: PayoffKind;
  name: string;
  /** In each request, and in all of them; null when unmeasured. */
  tokens: number | null;
  totalTokens: number | null;
  cost?: number;
  uses: number;
  /** In how many conversations it was used. */
  conversations: number;
  /** For one that was never used, the setting that switches it off. */
  switchOff?: string;
}

interface Uses {
  count: number;
  conversations: Set<object>;
}

/** Agents turn the punctuation in a server's name into underscores, each in its own way. */
function keyOf(kind: PayoffKind, name: string): string {
  return `${kind} ${kind === 'mcp' ? name.replace(/[^A-Za-z0-9]/g, '_') : name}`.toLowerCase();
}

function overlap(start: number, end: number, from: number, to: number): number {
  return Math.max(0, Math.min(end, to) - Math.max(start, from));
}

/** What one agent's resident context cost over its requests, and what use was made of it. */
export class AgentTally {
  private requests = 0;
  private sent = 0;
  private readonly paid = noUsage();
  private readonly uses = new Map<string, Uses>();

  constructor(
    private readonly harness: TranscriptAgent,
    private readonly context: ResidentContext,
  ) {}

  /** A request is its cached prefix, then what it writes to the cache, then the rest; the resident context lies near its start. */
  request(usage: TokenUsage): void {
    const { tokens, builtIn } = this.context;
    const start = Math.max(0, Math.min(builtIn, contextSize(usage) - tokens));
    const read = overlap(start, start + tokens, 0, usage.cacheRead);
    const written = overlap(start, start + tokens, usage.cacheRead, usage.cacheRead + usage.cacheWrite);
    this.paid.cacheRead += read;
    this.paid.cacheWrite += written;
    this.paid.input += tokens - read - written;
    this.sent += contextSize(usage);
    this.requests++;
  }

  use(kind: PayoffKind, name: string, conversation: object): void {
    const uses = cached(this.uses, keyOf(kind, name), () => ({ count: 0, conversations: new Set<object>() }));
    uses.count++;
    uses.conversations.add(conversation);
  }

  cost(conversations: number, prices: Prices | undefined): ResidentCost {
    const { harness, requests, sent, context } = this;
    const tokens = context.tokens * requests;
    const percentOfInput = sent === 0 ? 0 : Math.round((tokens / sent) * 1000) / 10;
    return {
      harness,
      tokensPerRequest: context.tokens,
      requests,
      tokens,
      percentOfInput,
      cost: costOf(this.paid, prices),
      unmeasured: context.unmeasured,
      conversations,
    };
  }

  /** The least used first, and the dearest first among those. */
  payoff(prices: Prices | undefined): Payoff[] {
    const wholeCost = costOf(this.paid, prices);
    const rows = this.context.listed.map(({ kind, name, aliases, tokens, switchOff }): Payoff => {
      const keys = new Set([name, ...aliases].map((known) => keyOf(kind, known)));
      const found = [...keys].flatMap((key) => this.uses.get(key) ?? []);
      const uses = found.reduce((total, { count }) => total + count, 0);
      const share = tokens === null ? undefined : tokens / Math.max(1, this.context.tokens);
      return {
        harness: this.harness,
        kind,
        name,
        tokens,
        totalTokens: tokens === null ? null : tokens * this.requests,
        cost: share === undefined || wholeCost === undefined ? undefined : Math.round(wholeCost * share * 1e6) / 1e6,
        uses,
        conversations: new Set(found.flatMap(({ conversations }) => [...conversations])).size,
        switchOff: uses === 0 ? switchOff : undefined,
      };
    });
    return rows.sort((a, b) => a.uses - b.uses || (b.tokens ?? 0) - (a.tokens ?? 0) || compareText(a.name, b.name));
  }
}
