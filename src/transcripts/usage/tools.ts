import { cached, sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { compareText, shorten } from '../../text/words';
import type { Tokenizer } from '../../tokens';
import { fingerprint, Recent } from '../bounded';
import type { ToolEvent, ToolKind } from '../events';

const LISTED = 5;
/** Results are chosen by size and ranked by tokens, so more are held than listed. */
const RESULTS_HELD = 25;
const MOST_FILES = 50_000;
/** A longer text is counted from its start, in proportion. */
const CHARACTERS_COUNTED = 1_000_000;

export interface LargeResult {
  tool: string;
  /** Estimated for an estimating tokenizer. */
  tokens: number;
  transcript: string;
  line: number;
  /** The file that was read. */
  path?: string;
  /** Only with `showText`. */
  command?: string;
}

export interface Reread {
  path: string;
  /** Not counting the first read. */
  times: number;
  tokens: number;
}

export interface ToolUsage {
  calls: number;
  failed: number;
  shell: number;
  mcp: number;
  /** Shell calls for each MCP call; null without MCP calls. */
  shellPerMcp: number | null;
  toolSearches: number;
  subagentStarts: number;
  byTool: { name: string; calls: number }[];
  largestResults: LargeResult[];
  /** Reads that returned what the window already held. */
  rereads: { times: number; tokens: number; files: Reread[] };
}

function tokensIn(text: string, tokenizer: Tokenizer): number {
  const counted = tokenizer.count(text.slice(0, CHARACTERS_COUNTED));
  return Math.round(counted * Math.max(1, text.length / CHARACTERS_COUNTED));
}

/** A string of its own: a slice would keep the whole record that it was cut from alive. */
function label(text: string): string {
  return shorten(maskSecrets(text.slice(0, 4000)), 200);
}

export class ToolTally {
  private readonly byName = new Map<string, number>();
  private readonly byKind = new Map<ToolKind, number>();
  private failed = 0;
  private largest: (LargeResult & { bytes: number })[] = [];
  private readonly rereads = new Map<string, Reread>();
  private readonly rereadTokens = new Recent<number>(10_000);

  constructor(private readonly showText: boolean) {}

  add(
    { call, output, outcome }: ToolEvent,
    place: { transcript: string; line: number; path?: string },
    tokenizer: Tokenizer,
  ): void {
    this.byName.set(call.name, (this.byName.get(call.name) ?? 0) + 1);
    this.byKind.set(call.kind, (this.byKind.get(call.kind) ?? 0) + 1);
    if (outcome === 'failed') this.failed++;

    const bytes = Buffer.byteLength(output);
    if (bytes <= (this.largest[RESULTS_HELD - 1]?.bytes ?? 0)) return;
    const command = this.showText && call.kind === 'shell' ? label(call.subject ?? '') : undefined;
    const result = {
      tool: call.name,
      tokens: tokensIn(output, tokenizer),
      ...place,
      path: place.path && label(place.path),
      command,
    };
    this.largest = [...this.largest, { ...result, bytes }].sort((a, b) => b.bytes - a.bytes).slice(0, RESULTS_HELD);
  }

  addReread(path: string, output: string, tokenizer: Tokenizer): void {
    const name = this.rereads.size < MOST_FILES || this.rereads.has(path) ? path : '(other files)';
    const reread = cached(this.rereads, name, () => ({ path: label(name), times: 0, tokens: 0 }));
    const key = `${tokenizer.id} ${fingerprint(output)}`;
    const tokens = this.rereadTokens.get(key) ?? tokensIn(output, tokenizer);
    this.rereadTokens.remember(key, tokens);
    reread.times++;
    reread.tokens += tokens;
  }

  summary(): ToolUsage {
    const calls = (kind: ToolKind) => this.byKind.get(kind) ?? 0;
    const rereads = [...this.rereads.values()].sort((a, b) => b.tokens - a.tokens || compareText(a.path, b.path));
    return {
      calls: sum(this.byKind.values()),
      failed: this.failed,
      shell: calls('shell'),
      mcp: calls('mcp'),
      shellPerMcp: calls('mcp') === 0 ? null : Math.round((calls('shell') / calls('mcp')) * 100) / 100,
      toolSearches: calls('toolSearch'),
      subagentStarts: calls('subagent'),
      byTool: [...this.byName]
        .map(([name, count]) => ({ name, calls: count }))
        .sort((a, b) => b.calls - a.calls || compareText(a.name, b.name)),
      largestResults: this.largest
        .toSorted((a, b) => b.tokens - a.tokens)
        .slice(0, LISTED)
        .map(({ bytes: _, ...result }) => result),
      rereads: {
        times: sum(rereads.map(({ times }) => times)),
        tokens: sum(rereads.map(({ tokens }) => tokens)),
        files: rereads.slice(0, LISTED),
      },
    };
  }
}
