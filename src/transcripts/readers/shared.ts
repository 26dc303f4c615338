import { stringAt, valueAt } from '../../text/collections';
import { Recent } from '../bounded';
import { addUsage, type Happening, noUsage, type TokenUsage, type ToolCall } from '../events';

/** The texts of message content: a string, or a list of blocks. Images and thoughts have none. */
export function contentTexts(content: unknown): string[] {
  const blocks = Array.isArray(content) ? content : [content];
  return blocks.flatMap((block) => (typeof block === 'string' ? block : stringAt(block, 'text')) || []);
}

export function contentText(content: unknown): string {
  return contentTexts(content).join('\n');
}

/** A record that parses but cannot be believed. It counts as a damaged line. */
export class DamagedRecord extends Error {}

/** A recorded count. Agents leave out the kinds of tokens that they did not use. */
export function countAt(data: unknown, key: string): number {
  const count = valueAt(data, key) ?? 0;
  if (typeof count === 'number' && Number.isSafeInteger(count) && count >= 0) return count;
  throw new DamagedRecord(`${key} is not a count`);
}

/** The text between a tag and its end. */
export function taggedText(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}>`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? undefined : text.slice(start + tag.length + 2, end);
}

/** Without the notes that Claude Code adds for the model. A tag that is quoted within a line stays. */
export function withoutReminders(text: string): string {
  const [first = '', ...reminded] = text.split(/(?:^|(?<=<\/system-reminder>))[ \t]{0,8}<system-reminder>/m);
  const afterEnd = (part: string) => /<\/system-reminder>\n?([\s\S]*)/.exec(part)?.[1] ?? '';
  return first + reminded.map(afterEnd).join('');
}

/** Reports each request once, although its usage is written several times and may grow from one record to the next. */
export class Requests {
  private readonly reported = new Recent<TokenUsage>();

  *report(key: string | undefined, usage: TokenUsage, model?: string): Iterable<Happening> {
    if (Object.values(usage).every((count) => count === 0)) return;
    const earlier = key === undefined ? undefined : this.reported.get(key);
    if (!earlier) {
      if (key !== undefined) this.reported.remember(key, { ...usage });
      yield { type: 'request', key, usage, model };
      return;
    }
    const growth = noUsage();
    for (const part of ['input', 'output', 'cacheRead', 'cacheWrite'] as const) {
      growth[part] = Math.max(0, usage[part] - earlier[part]);
    }
    if (Object.values(growth).every((count) => count === 0)) return;
    addUsage(earlier, growth);
    yield { type: 'request', key: `${key} ${Object.values(earlier)}`, usage: growth, model, isAddition: true };
  }
}

interface OpenCall {
  call: ToolCall;
  key: string;
  isDelegated?: boolean;
}

function unanswered(open: OpenCall): Happening {
  return { type: 'tool', ...open, output: '', outcome: 'unanswered' };
}

/** Pairs tool calls with their results, which need not come in the same order. */
export class OpenCalls {
  private readonly calls = new Recent<OpenCall>();

  open(id: string, call: OpenCall): Happening[] {
    return this.calls.remember(id, call).map(unanswered);
  }

  answer(id: string, output: string, failed: boolean): Happening {
    const open = this.calls.take(id);
    // The call was on a damaged line, but its result still fills the window.
    if (!open) return { type: 'context', part: 'files', text: output };
    return { type: 'tool', ...open, output, outcome: failed ? 'failed' : 'succeeded' };
  }

  finish(): Happening[] {
    return [...this.calls.values()].map(unanswered);
  }
}

/** Counts the user's prompts, to tell how many a rewind takes back. */
export class PromptCounter {
  private count = 0;
  private readonly marks = new Recent<number>();

  add(): void {
    this.count++;
  }

  mark(id: string): void {
    if (!this.marks.has(id)) this.marks.remember(id, this.count);
  }

  *rewindTo(id: string): Iterable<Happening> {
    const mark = this.marks.get(id) ?? this.count;
    if (mark >= this.count) return;
    yield { type: 'rewind', prompts: this.count - mark };
    this.count = mark;
  }
}
