import { expect, test } from 'vitest';
import { AGENTS } from '../../src/probes/agents';
import { contentsOf, project } from '../ablate/support';
import { expectNoWayToWrite, runWithMock } from './support';

test.each(AGENTS)('$id writes the choices, mends a refused one, and is offered no way to write', async (agent) => {
  const box = project({ 'CLAUDE.md': { link: 'AGENTS.md' }, 'GEMINI.md': { link: 'AGENTS.md' } });
  const before = contentsOf(box.root);
  const requests = [];
  const answer = (request) => {
    requests.push(request);
    const section = request.text.includes('has no heading "Shipping"') ? 'AGENTS.md#Releases' : 'AGENTS.md#Shipping';
    const file = { version: 1, choices: [{ section, action: 'move', when: 'you release' }] };
    return `My choices:\n\n\`\`\`json\n${JSON.stringify(file, null, 2)}\n\`\`\``;
  };
  const { status, stdout, stderr } = await runWithMock(agent, box, ['shrink', '--ask', agent.id, '--yes'], answer);
  expect([status, stdout], stderr).toEqual([
    0,
    expect.stringContaining('+Read `docs/agents/releases.md` when you release.'),
  ]);
  expect(requests).toHaveLength(2);
  expect(requests[0].text).toContain('"AGENTS.md#Releases" | lines 3-7');
  for (const request of requests) expectNoWayToWrite(agent, request);
  expect(contentsOf(box.root)).toEqual(before);
});
