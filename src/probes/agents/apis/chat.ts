import { listAt, valueAt } from '../../../text/collections';
import { eventReply, jsonReply, type ModelApi, messagesOf, toolOf } from './api';

const PATH = '/v1/chat/completions';

/** The model id that an agent is given when none is asked for. It matches no vendor's special cases. */
export const UNKNOWN_MODEL = 'mock-model';

/** OpenAI's Chat Completions API. */
export const chatApi: ModelApi = {
  isMain: (path, body) => path === PATH && listAt(body, 'tools').length > 0,

  partsOf(body) {
    const messages = messagesOf(listAt(body, 'messages'));
    return {
      system: messages.filter(({ role }) => role === 'system').map(({ text }) => text),
      messages: messages.filter(({ role }) => role !== 'system'),
      tools: listAt(body, 'tools').map((tool) => toolOf(valueAt(tool, 'function') ?? tool)),
    };
  },

  reply(path, { model, stream }, text) {
    if (path !== PATH) return undefined;
    const message = { role: 'assistant', content: text };
    const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
    const completion = (object: string, choice: object) => {
      return { id: 'mock', object, created: 0, model, usage, choices: [{ index: 0, ...choice }] };
    };
    if (!stream) return jsonReply(completion('chat.completion', { message, finish_reason: 'stop' }));
    return eventReply([
      completion('chat.completion.chunk', { delta: message, finish_reason: null }),
      completion('chat.completion.chunk', { delta: {}, finish_reason: 'stop' }),
      '[DONE]',
    ]);
  },
};
