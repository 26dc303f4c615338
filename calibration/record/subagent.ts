import type { AgentLauncher } from '../../src/probes/agents/agent';
import { eventReply, type Reply } from '../../src/probes/agents/apis/api';
import type { JsonObject } from '../../src/text/json';

const TASK = 'Count the crates in the yard.';

function chatCall(name: string, input: object): Reply {
  const call = { index: 0, id: 'call_1', type: 'function', function: { name, arguments: JSON.stringify(input) } };
  const chunk = (choice: object) => ({
    id: 'mock',
    object: 'chat.completion.chunk',
    choices: [{ index: 0, ...choice }],
  });
  return eventReply([
    chunk({ delta: { role: 'assistant', tool_calls: [call] }, finish_reason: null }),
    chunk({ delta: {}, finish_reason: 'tool_calls' }),
    '[DONE]',
  ]);
}

function responsesCall(name: string, input: object, namespace?: string): Reply {
  const item = { type: 'function_call', call_id: `call_${name}`, name, namespace, arguments: JSON.stringify(input) };
  return eventReply([
    { type: 'response.created', response: { id: 'resp_mock' } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: 'resp_mock' } },
  ]);
}

/** For each agent, the model's reply that starts a subagent. */
const CALLS: Record<string, (subagent: string, body: JsonObject) => Reply> = {
  claude(subagent, { model }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const input = JSON.stringify({ subagent_type: subagent, description: 'Count', prompt: TASK });
    return eventReply([
      {
        type: 'message_start',
        message: { id: 'msg_call', type: 'message', role: 'assistant', model, usage, content: [] },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { type: 'tool_use', id: 'call_1', name: 'Agent', input: {} },
      },
      { type: 'content_block_delta', index: 0, delta: { type: 'input_json_delta', partial_json: input } },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: 'tool_use' }, usage },
      { type: 'message_stop' },
    ]);
  },
  codex: (subagent) =>
    responsesCall(
      'spawn_agent',
      { agent_type: subagent, task_name: 'count', fork_turns: 'none', message: TASK },
      'collaboration',
    ),
  gemini(subagent) {
    const parts = [{ functionCall: { name: 'invoke_agent', args: { agent_name: subagent, prompt: TASK } } }];
    return eventReply([{ candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }] }]);
  },
  copilot: (subagent) => chatCall('task', { agent_type: subagent, name: 'count', description: 'Count', prompt: TASK }),
  opencode: (subagent) => chatCall('task', { subagent_type: subagent, description: 'Count', prompt: TASK }),
};

/** The agent with a mock model that starts a subagent, whose first request is then the one that is captured. */
export function startingSubagent(agent: AgentLauncher, subagent: string): AgentLauncher {
  const { api } = agent;
  let isStarted = false;
  return {
    ...agent,
    api: {
      ...api,
      // The parent holds the task too, but only in its call of the tool.
      isMain: (path, body) =>
        api.isMain(path, body) &&
        JSON.stringify(body).includes(TASK) &&
        !/"call_|"functionCall"/.test(JSON.stringify(body.messages ?? body.input ?? body.contents)),
      reply(path, body, text) {
        if (isStarted || !api.isMain(path, body)) return api.reply(path, body, text);
        isStarted = true;
        return CALLS[agent.id]?.(subagent, body);
      },
    },
  };
}
