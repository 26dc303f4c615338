import { listAt } from '../../../text/collections';
import { eventReply, type ModelApi, messagesOf, textsOf, toolOf } from './api';

const PATH = '/v1/responses';

/** OpenAI's Responses API. */
export const responsesApi: ModelApi = {
  isMain: (path) => path === PATH,

  partsOf(body) {
    const input = listAt(body, 'input');
    // For some models the tools travel as an item of the input.
    const tools = [body, ...input].flatMap((holder) => listAt(holder, 'tools'));
    return { system: textsOf(body.instructions), messages: messagesOf(input), tools: tools.map(toolOf) };
  },

  reply(path, _body, text) {
    if (path !== PATH) return undefined;
    const item = { type: 'message', id: 'msg_mock', role: 'assistant', content: [{ type: 'output_text', text }] };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return eventReply([
      { type: 'response.created', response: { id: 'resp_mock' } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id: 'resp_mock', usage } },
    ]);
  },
};
