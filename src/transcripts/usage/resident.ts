import { cached, sum } from '../../text/collections';
import { compareText, plural } from '../../text/words';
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
  /** True for what loads in every project. */
  isUserLevel?: boolean;
  /** Set when `switchOff` takes out a whole plugin. */
  plugin?: ListedPlugin;
}

export interface ListedPlugin {
  name: string;
  worksUnasked: boolean;
  /** All that can be called, listed or not. */
  parts: { kind: PayoffKind; names: string[] }[];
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
  /** For one of the user's own that was never used here: its uses in other projects, if those were read. */
  usesElsewhere?: number;
  /** For one that was never used, the setting that switches it off, or why it had better stay. */
  switchOff?: string;
  keptBecause?: string;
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
    readonly context: ResidentContext,
  ) {}

  /** A request is its cached prefix, then what it writes to the cache, then the rest; the resident context lies near its start. */
  request(usage: TokenUsage): void {
    const { builtIn } = this.context;
    // The context may have grown since, and a request cannot have held more of it than it sent.
    const tokens = Math.min(this.context.tokens, contextSize(usage));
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
    const tokens = contextSize(this.paid);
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

  private usesOf(kind: PayoffKind, names: string[]): Uses[] {
    return [...new Set(names.map((name) => keyOf(kind, name)))].flatMap((key) => this.uses.get(key) ?? []);
  }

  private countOf(kind: PayoffKind, names: string[]): number {
    return sum(this.usesOf(kind, names).map(({ count }) => count));
  }

  /** Whether only the conversations of other projects can tell if something is of use. */
  get hasIdleUserLevel(): boolean {
    return this.context.listed.some(
      ({ kind, name, aliases, isUserLevel }) => isUserLevel && this.countOf(kind, [name, ...aliases]) === 0,
    );
  }

  private whyKept({ plugin }: Listed, usesElsewhere: number | undefined, elsewhere?: AgentTally): string | undefined {
    if (usesElsewhere) return `used ${plural(usesElsewhere, 'time')} in other projects`;
    if (!plugin) return undefined;
    const used = plugin.parts.find(
      ({ kind, names }) => this.countOf(kind, names) > 0 || elsewhere?.countOf(kind, names),
    );
    if (used) return `its plugin is in use, through ${used.names[0]}`;
    return plugin.worksUnasked ? 'its plugin has parts whose use no transcript shows' : undefined;
  }

  /** The least used first, and the dearest first among those. `elsewhere` holds the uses in other projects. */
  payoff(prices: Prices | undefined, elsewhere?: AgentTally): Payoff[] {
    const wholeCost = costOf(this.paid, prices);
    const rows = this.context.listed.map((listed): Payoff => {
      const { kind, name, aliases, tokens, switchOff, isUserLevel } = listed;
      const found = this.usesOf(kind, [name, ...aliases]);
      const uses = sum(found.map(({ count }) => count));
      const usesElsewhere = uses === 0 && isUserLevel ? elsewhere?.countOf(kind, [name, ...aliases]) : undefined;
      const keptBecause = uses === 0 ? this.whyKept(listed, usesElsewhere, elsewhere) : undefined;
      const share = tokens === null ? undefined : tokens / Math.max(1, this.context.tokens);
      return {
        harness: this.harness,
        kind,
        name,
        tokens,
        totalTokens: share === undefined ? null : Math.round(share * contextSize(this.paid)),
        cost: share === undefined || wholeCost === undefined ? undefined : Math.round(wholeCost * share * 1e6) / 1e6,
        uses,
        conversations: new Set(found.flatMap(({ conversations }) => [...conversations])).size,
        usesElsewhere,
        switchOff: uses === 0 && !keptBecause ? switchOff : undefined,
        keptBecause,
      };
    });
    return rows.sort((a, b) => a.uses - b.uses || (b.tokens ?? 0) - (a.tokens ?? 0) || compareText(a.name, b.name));
  }
}
