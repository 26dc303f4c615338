import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from '../support/sandbox';

export const fixture = (name) => join(PROJECT, 'fixtures/transcripts', name);
export const fixtureText = (name) => readFileSync(fixture(name), 'utf8');
export const jsonLines = (records) => `${records.map((record) => JSON.stringify(record)).join('\n')}\n`;

/**
 * A Claude Code transcript. A step is `{ user }`, `{ say }` or `{ tool, input, output, failed }`,
 * with optional `usage` and `time`.
 */
export function claudeTranscript(steps, { id = 'one', cwd = '/repo' } = {}) {
  const records = steps.flatMap((step, index) => {
    const common = { sessionId: id, cwd, timestamp: step.time ?? '2026-03-04T10:00:00Z', ...step.record };
    if (step.user !== undefined) return [{ type: 'user', message: { content: step.user }, ...common }];
    const call = `call_${index}`;
    const block = step.tool
      ? { type: 'tool_use', id: call, name: step.tool, input: step.input }
      : { type: 'text', text: step.say };
    const usage = step.usage ?? { input_tokens: 10, output_tokens: 1 };
    const reply = {
      type: 'assistant',
      message: { id: step.id ?? `${id}_${index}`, content: [block], usage },
      ...common,
    };
    const result = { type: 'tool_result', tool_use_id: call, content: step.output ?? '', is_error: step.failed };
    return step.tool ? [reply, { type: 'user', message: { content: [result] }, ...common }] : [reply];
  });
  return jsonLines(records);
}

export const read = (path, output) => ({ tool: 'Read', input: { file_path: `/repo/${path}` }, output });
export const edit = (path) => ({ tool: 'Edit', input: { file_path: `/repo/${path}` } });
export const shell = (command, output, failed) => ({ tool: 'Bash', input: { command }, output, failed });
