import { listAt, stringAt, valueAt } from '../../text/collections';
import { jsonValueOf } from '../../text/json';
import type { Happening, RecordReader } from '../events';
import { contentText, OpenCalls } from './shared';
import { describeCall } from './tools';

function isMessage(record: unknown): boolean {
  return stringAt(record, 'role') !== undefined;
}

export function isChatRecord(record: unknown): boolean {
  return isMessage(record) || listAt(record, 'messages').some(isMessage);
}

/** Messages in the shape of Anthropic's Messages API or OpenAI's Chat Completions API. */
export class ChatReader implements RecordReader {
  private readonly calls = new OpenCalls();

  *read(record: unknown): Iterable<Happening> {
    for (const message of [record, ...listAt(record, 'messages')].filter(isMessage)) yield* this.message(message);
  }

  finish(): Iterable<Happening> {
    return this.calls.finish();
  }

  private *message(message: unknown): Iterable<Happening> {
    const role = stringAt(message, 'role');
    const text = contentText(valueAt(message, 'content'));
    const failed = (result: unknown) => valueAt(result, 'is_error') === true;
    if (role === 'tool') return yield this.calls.answer(stringAt(message, 'tool_call_id') ?? '', text, failed(message));

    for (const block of listAt(message, 'content')) {
      const id = stringAt(block, 'tool_use_id');
      if (id !== undefined) yield this.calls.answer(id, contentText(valueAt(block, 'content')), failed(block));
    }
    if (text !== '') yield { type: role === 'user' || role === 'assistant' ? role : 'system', text };
    for (const use of [...listAt(message, 'content'), ...listAt(message, 'tool_calls')]) {
      const name = stringAt(use, 'function', 'name') ?? (stringAt(use, 'type') === 'tool_use' && stringAt(use, 'name'));
      if (!name) continue;
      const input = valueAt(use, 'input') ?? jsonValueOf(stringAt(use, 'function', 'arguments') ?? '');
      const key = stringAt(use, 'id') ?? '';
      yield* this.calls.open(key, { call: describeCall(name, input), key });
    }
  }
}
