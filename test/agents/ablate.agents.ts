import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/probes/agents';
import { contentsOf, project } from '../ablate/support';
import { expectNoWayToWrite, runWithMock } from './support';

/** Runs `ablate` with an agent's preset, against a model that knows only what is in its context. */
async function ablate(agent, target, files = {}) {
  const box = project({ 'CLAUDE.md': { link: 'AGENTS.md' }, 'GEMINI.md': { link: 'AGENTS.md' }, ...files });
  const before = contentsOf(box.root);
  const requests = [];
  const answer = (request) => {
    requests.push(request);
    return (
      (request.text.includes('How do I release?') && /Release with .*/.exec(request.text)?.[0]) || 'I do not know.'
    );
  };
  const args = ['ablate', target, '--probes', 'probes', '--harness', agent.id, '--repeat', '1', '--json', '--yes'];
  const { status, stdout, stderr, savedTrust } = await runWithMock(agent, box, args, answer);
  expect(stdout, stderr).not.toBe('');
  expect(contentsOf(box.root)).toEqual(before);
  return { status, report: JSON.parse(stdout), requests, savedTrust };
}

describe.each(AGENTS)('$id', (agent) => {
  test('a load-bearing rule is a signal, and the agent is offered no way to write', async () => {
    const { status, report, requests } = await ablate(agent, 'AGENTS.md#Releases');
    expect(report.probes[0]).toMatchObject({ with: { hits: [2], failures: [] }, without: { hits: [0], failures: [] } });
    expect([status, report.verdict]).toEqual([1, 'signal']);
    expect(requests).toHaveLength(2);
    expectNoWayToWrite(agent, requests[0]);
  });

  test('an idle rule is safe', async () => {
    const { status, report } = await ablate(agent, 'AGENTS.md#Manners');
    expect([status, report.verdict]).toEqual([0, 'safe']);
  });
});

test("Codex reads the copy's own config, and saves no trust in it", async () => {
  const codex = AGENTS.find(({ id }) => id === 'codex');
  const { requests, savedTrust } = await ablate(codex, 'AGENTS.md#Manners', {
    '.codex/config.toml': 'developer_instructions = "Plum jam."\n',
  });
  expect(requests[0].text).toContain('Plum jam.');
  expect(savedTrust).toBe(false);
});
