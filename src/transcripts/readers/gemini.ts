import { listAt, stringAt, valueAt } from '../../text/collections';
import { SeenSet } from '../bounded';
import type { Happening, RecordReader, ToolCall, TranscriptHeader } from '../events';
import { contentText, contentTexts, countAt, OpenCalls, PromptCounter, Requests, taggedText } from './shared';
import { describeCall } from './tools';

const FINAL_STATUSES = ['success', 'error', 'cancelled'];
const DISCOVERED_CONTEXT = '\n\n--- Newly Discovered Project Context ---';

export function isGeminiRecord(record: unknown): boolean {
  const type = stringAt(record, 'type');
  const isMessage = type === 'gemini' || (type === 'user' && valueAt(record, 'content') !== undefined);
  return (isMessage && stringAt(record, 'id') !== undefined) || stringAt(record, 'projectHash') !== undefined;
}

function callOf(recorded: unknown): ToolCall {
  const call = describeCall(stringAt(recorded, 'name') ?? '', valueAt(recorded, 'args'));
  // A tool's own name does not show where the server's name ends.
  const server = /\(([^()]{1,200}) MCP Server\)$/.exec(stringAt(recorded, 'displayName') ?? '')?.[1];
  return server ? { ...call, kind: 'mcp', subject: server } : call;
}

function outputOf(recorded: unknown): string {
  const outputs = listAt(recorded, 'result').map((part) => {
    const response = valueAt(part, 'functionResponse', 'response');
    return stringAt(response, 'output') ?? stringAt(response, 'error') ?? contentText(part);
  });
  const output = outputs.join('\n');
  return (output.startsWith('<untrusted_context>') && taggedText(output, 'untrusted_context')?.trim()) || output;
}

export class GeminiReader implements RecordReader {
  private readonly requests = new Requests();
  private readonly calls = new OpenCalls();
  private readonly prompts = new PromptCounter();
  /** A message is written again, whole, each time one of its tool calls advances. */
  private readonly reported = new SeenSet();

  constructor(private readonly header: TranscriptHeader) {}

  *read(record: unknown): Iterable<Happening> {
    if (stringAt(record, 'projectHash') !== undefined) {
      this.header.isSubagent ??= stringAt(record, 'kind') === 'subagent';
      if (!this.header.isSubagent) this.header.id ??= stringAt(record, 'sessionId');
    }
    const target = stringAt(record, '$rewindTo');
    if (target !== undefined) yield* this.prompts.rewindTo(target);
    // Older versions keep all messages in one JSON document.
    const messages = [record, ...listAt(record, 'messages'), ...listAt(record, '$set', 'messages')];
    for (const message of messages) {
      const id = stringAt(message, 'id');
      if (id === undefined) continue;
      this.prompts.mark(id);
      const type = stringAt(message, 'type');
      if (type === 'gemini') yield* this.reply(message, id);
      else if (type === 'user' && this.reported.add(id)) yield* this.prompt(message);
    }
  }

  finish(): Iterable<Happening> {
    return this.calls.finish();
  }

  private *prompt(message: unknown): Iterable<Happening> {
    const typed: string[] = [];
    for (const text of contentTexts(valueAt(message, 'content'))) {
      if (/^\s*<(?:session|loaded|hook)_context>/.test(text)) yield { type: 'context', part: 'instructions', text };
      else if (text.trimStart().startsWith('<state_snapshot>')) {
        yield { type: 'compaction' };
        yield { type: 'summary', text };
      } else typed.push(text);
    }
    if (typed.length === 0) return;
    // Files that the prompt names with @ follow it in the same message.
    const attached = typed.findIndex((text) => text.trimStart().startsWith('--- Content from referenced files'));
    if (attached > 0) yield { type: 'context', part: 'files', text: typed.splice(attached).join('\n') };
    this.prompts.add();
    yield { type: 'user', text: typed.join('\n') };
  }

  private *reply(message: unknown, id: string): Iterable<Happening> {
    // Gemini counts cached tokens as part of the input, but thoughts and tool prompts apart.
    const tokens = valueAt(message, 'tokens');
    const cacheRead = countAt(tokens, 'cached');
    const input = Math.max(0, countAt(tokens, 'input') - cacheRead) + countAt(tokens, 'tool');
    const output = countAt(tokens, 'output') + countAt(tokens, 'thoughts');
    yield* this.requests.report(id, { input, output, cacheRead, cacheWrite: 0 }, stringAt(message, 'model'));

    const text = contentText(valueAt(message, 'content'));
    if (text !== '' && this.reported.add(id)) yield { type: 'assistant', text };
    for (const [index, recorded] of listAt(message, 'toolCalls').entries()) {
      yield* this.toolCall(recorded, `${id} ${stringAt(recorded, 'id') ?? index}`);
    }
  }

  private *toolCall(recorded: unknown, key: string): Iterable<Happening> {
    const status = stringAt(recorded, 'status') ?? '';
    const call = callOf(recorded);
    if (!FINAL_STATUSES.includes(status)) return yield* this.calls.open(key, { call, key });
    if (!this.reported.add(key)) return;
    const [output = '', discovered] = outputOf(recorded).split(DISCOVERED_CONTEXT);
    // A command that ran has the status `success`, whatever its exit code.
    const failed = status !== 'success' || (call.kind === 'shell' && /^Exit Code: -?[1-9]/m.test(output));
    yield* this.calls.open(key, { call, key });
    yield this.calls.answer(key, output, failed);
    if (discovered) yield { type: 'context', part: 'instructions', text: discovered };
  }
}
