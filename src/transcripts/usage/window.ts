import { sum } from '../../text/collections';
import type { Tokenizer } from '../../tokens';
import { contextSize, type TranscriptEvent, type WindowPart } from '../events';

/** The share of a window that a conversation should plan to use. */
export const WORKING_SHARE = 0.7;
/** The share of the working budget that is kept for output. */
export const OUTPUT_SHARE = 0.1;
/** Each part's usual share of the working budget, in percent. */
const GUIDE: Record<WindowPart, [least: number, most: number]> = {
  system: [5, 10],
  instructions: [5, 10],
  files: [40, 50],
  conversation: [20, 25],
};
/** More than any window holds. */
const CHARACTERS_HELD = 6_000_000;
const MOST_POINTS = 200;

export interface WindowPoint {
  /** Counts from 1. */
  request: number;
  tokens: number;
}

export interface WindowFill {
  size: number;
  workingBudget: number;
  keptForOutput: number;
  /** What the last request sent, and the most that any did. */
  filled: number;
  peak: number;
  /** True when the last request left less than `keptForOutput` of the working budget. */
  atRisk: boolean;
  compactions: number;
  /** Estimated; they add up to `filled`. `percent` and `guide` are shares of the working budget. */
  parts: { part: WindowPart; tokens: number; percent: number; guide: [number, number]; over: boolean }[];
  /** Every request, or an even sample that ends with the last. */
  timeline: WindowPoint[];
}

/** Text that is counted only when it is asked for, since most of it is compacted away or belongs to no report. */
class Pile {
  private readonly texts: string[] = [];
  private held = 0;
  characters = 0;

  add(text: string): void {
    this.characters += text.length;
    if (text === '' || this.held >= CHARACTERS_HELD || this.texts.length >= CHARACTERS_HELD / 100) return;
    this.texts.push(text.slice(0, CHARACTERS_HELD));
    this.held += Math.min(text.length, CHARACTERS_HELD);
  }

  /** The tokens in the first `characters`, at the rate of what is held. */
  tokens(tokenizer: Tokenizer, characters: number): number {
    return characters === 0
      ? 0
      : Math.round((sum(this.texts.map((text) => tokenizer.count(text))) * characters) / this.held);
  }
}

type Piles = Record<Exclude<WindowPart, 'system'>, Pile>;

function emptyPiles(): Piles {
  return { instructions: new Pile(), files: new Pile(), conversation: new Pile() };
}

interface Snapshot {
  tokens: number;
  piles: Piles;
  characters: Record<keyof Piles, number>;
}

/** Follows the main thread of one conversation. */
export class WindowTracker {
  private piles = emptyPiles();
  private readonly opening = emptyPiles();
  private first: Snapshot | undefined;
  private last: Snapshot | undefined;
  private points: WindowPoint[] = [];
  private stride = 1;
  private requests = 0;
  private compactions = 0;
  peak = 0;

  add(event: TranscriptEvent): void {
    if (event.type === 'request') {
      if (!event.isAddition) this.request(contextSize(event.usage));
    } else if (event.type === 'compaction') {
      this.compactions++;
      this.piles = emptyPiles();
    } else if (event.type === 'tool') this.pile('files', event.output);
    else if (event.type === 'context') this.pile(event.part, event.text);
    else if ('text' in event) this.pile('conversation', event.text);
  }

  /** Undefined when no request was recorded. */
  fill(size: number, tokenizer: Tokenizer): WindowFill | undefined {
    const { first, last, peak, compactions } = this;
    if (!first || !last) return undefined;
    const counted = ({ piles, characters }: Snapshot, part: keyof Piles) =>
      piles[part].tokens(tokenizer, characters[part]);
    // No transcript holds the whole system prompt with its tools: it is what the first request sent beyond the rest.
    const system =
      first.tokens - counted(first, 'instructions') - counted(first, 'files') - counted(first, 'conversation');
    const instructions = counted(last, 'instructions');
    const [files, talk] = [counted(last, 'files'), counted(last, 'conversation')];
    // The recorded total decides. What the counts leave of it, such as reasoning and tool calls, is conversation.
    const scale = Math.min(1, (last.tokens - Math.max(0, system) - instructions) / Math.max(1, files + talk));
    const estimates = { system, instructions, files: Math.round(files * scale), conversation: last.tokens };

    const workingBudget = Math.round(size * WORKING_SHARE);
    const keptForOutput = Math.round(workingBudget * OUTPUT_SHARE);
    let left = last.tokens;
    const parts = (Object.keys(GUIDE) as WindowPart[]).map((part) => {
      const tokens = Math.max(0, Math.min(estimates[part], left));
      left -= tokens;
      const percent = Math.round((tokens / workingBudget) * 1000) / 10;
      return { part, tokens, percent, guide: GUIDE[part], over: percent > GUIDE[part][1] };
    });
    const timeline = [
      ...this.points.filter(({ request }) => request < this.requests),
      { request: this.requests, tokens: last.tokens },
    ];
    const atRisk = last.tokens > workingBudget - keptForOutput;
    return { size, workingBudget, keptForOutput, filled: last.tokens, peak, atRisk, compactions, parts, timeline };
  }

  private pile(part: WindowPart, text: string): void {
    if (part === 'system') return;
    this.piles[part].add(text);
    if (!this.first) this.opening[part].add(text);
  }

  private request(tokens: number): void {
    const snapshot = (piles: Piles): Snapshot => {
      const { instructions, files, conversation } = piles;
      const characters = {
        instructions: instructions.characters,
        files: files.characters,
        conversation: conversation.characters,
      };
      return { tokens, piles, characters };
    };
    this.first ??= snapshot(this.opening);
    this.last = snapshot(this.piles);
    this.peak = Math.max(this.peak, tokens);
    if (this.requests++ % this.stride === 0) this.points.push({ request: this.requests, tokens });
    if (this.points.length < MOST_POINTS) return;
    this.points = this.points.filter((_, index) => index % 2 === 0);
    this.stride *= 2;
  }
}
