import { listAt } from '../../../text/collections';
import { eventReply, jsonReply, type ModelApi, messagesOf, textsOf, toolOf } from './api';

/** The answer to the side request that picks a model when none is pinned: the larger one. */
const ROUTING = { complexity_reasoning: 'mock', complexity_score: 90, reasoning: 'mock', model_choice: 'pro' };

function answerOf(text: string) {
  return {
    candidates: [{ index: 0, content: { role: 'model', parts: [{ text }] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
  };
}

/** Google's Gemini API. */
export const generateContentApi: ModelApi = {
  isMain: (path) => path.endsWith(':streamGenerateContent'),

  partsOf: (body) => ({
    system: textsOf(listAt(body, 'systemInstruction', 'parts')),
    messages: messagesOf(listAt(body, 'contents'), 'parts'),
    tools: listAt(body, 'tools').flatMap((group) => listAt(group, 'functionDeclarations').map(toolOf)),
  }),

  reply(path, _body, text) {
    if (path.endsWith(':streamGenerateContent')) return eventReply([answerOf(text)]);
    if (path.endsWith(':generateContent')) return jsonReply(answerOf(JSON.stringify(ROUTING)));
    return path.endsWith(':countTokens') ? jsonReply({ totalTokens: 1 }) : undefined;
  },
};
