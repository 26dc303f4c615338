import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/probes/agents';
import { withMockModel } from '../../src/probes/agents/mock';
import { commandLine } from '../../src/probes/describe';
import { withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { contentsOf, project } from '../ablate/support';
import { CLI } from '../support/sandbox';
import { installation } from './support';

const WRITING_TOOL = /^(?:bash|edit|write|create|apply_patch|notebookedit|write_file|replace|run_shell_command)$/i;

/** Runs `ablate` with an agent's preset, against a model that knows only what is in its context. */
function ablate(agent, target, files = {}) {
  const box = project({ 'CLAUDE.md': { link: 'AGENTS.md' }, 'GEMINI.md': { link: 'AGENTS.md' }, ...files });
  const before = contentsOf(box.root);
  const requests = [];
  const answer = (request) => {
    requests.push(request);
    return (
      (request.text.includes('How do I release?') && /Release with .*/.exec(request.text)?.[0]) || 'I do not know.'
    );
  };
  return withThrowAwayFolder((sandbox) =>
    withMockModel(agent.api, answer, async (url) => {
      const { program, cache } = installation(agent.id);
      const home = sandbox.makeFolder('home');
      const mock = agent.againstMock({ sandbox, home, url, trusted: false });
      // The wrapper stands for the user's own choice of provider.
      const script = `#!/bin/sh\nexec ${commandLine([program])} "$@" ${commandLine(mock.args)}\n`;
      const args = [
        CLI,
        'ablate',
        target,
        '--probes',
        'probes',
        '--harness',
        agent.id,
        '--repeat',
        '1',
        '--json',
        '--yes',
      ];
      const env = { ...box.env, HOME: home, XDG_CACHE_HOME: cache, ...mock.env };
      const { status, stdout, stderr } = await new Promise((resolve) => {
        execFile(
          process.execPath,
          [...args, '--program', sandbox.write('agent', script, 0o755)],
          { cwd: box.root, env },
          (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
        );
      });
      expect(stdout, stderr).not.toBe('');
      expect(contentsOf(box.root)).toEqual(before);
      return { status, report: JSON.parse(stdout), requests, savedTrust: existsSync(`${home}/.codex/config.toml`) };
    }),
  );
}

describe.each(AGENTS)('$id', (agent) => {
  test('a load-bearing rule is a signal, and the agent is offered no way to write', async () => {
    const { status, report, requests } = await ablate(agent, 'AGENTS.md#Releases');
    expect(report.probes[0]).toMatchObject({ with: { hits: [2], failures: [] }, without: { hits: [0], failures: [] } });
    expect([status, report.verdict]).toEqual([1, 'signal']);
    expect(requests).toHaveLength(2);
    // Codex keeps its tools, and confines them.
    if (agent.id === 'codex') expect(requests[0].text).toContain('read-only');
    else expect(requests[0].tools.map(({ name }) => name).filter((name) => WRITING_TOOL.test(name))).toEqual([]);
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
