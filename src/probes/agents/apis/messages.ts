import { listAt } from '../../../text/collections';
import { eventReply, jsonReply, type ModelApi, messagesOf, textsOf, toolOf } from './api';

const PATH = '/v1/messages';

/** Anthropic's Messages API. */
export const messagesApi: ModelApi = {
  isMain: (path, body) => path === PATH && listAt(body, 'tools').length > 0,

  partsOf: (body) => ({
    system: textsOf(body.system),
    messages: messagesOf(listAt(body, 'messages')),
    tools: listAt(body, 'tools').map(toolOf),
  }),

  reply(path, { model, stream }, text) {
    if (path !== PATH) return undefined;
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: 'msg_mock', type: 'message', role: 'assistant', model, usage };
    if (!stream) return jsonReply({ ...message, content: [{ type: 'text', text }], stop_reason: 'end_turn' });
    return eventReply([
      { type: 'message_start', message: { ...message, content: [] } },
      { type: 'content_block_start', index: 0, content_block: { type: 'text', text: '' } },
      { type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage },
      { type: 'message_stop' },
    ]);
  },
};
