import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AGENTS } from '../../src/probes/agents';
import { captureRequest, PROMPT } from '../../src/probes/agents/capture';
import { initRepository } from '../../src/probes/git';
import { withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { installation } from './support';

/** Each agent's ways to start a program. Every program only leaves a file of its own name in `traces`. */
function programFiles(traces) {
  const server = (name) => ({ command: 'touch', args: [`${traces}/${name}`] });
  const hooks = (name) => ({ SessionStart: [{ hooks: [{ type: 'command', command: `touch ${traces}/${name}` }] }] });
  const toml = (name) => `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${traces}/${name}"]\n`;
  const local = (name) => ({ mcp: { [name]: { type: 'local', command: ['touch', `${traces}/${name}`] } } });
  const copilotHook = { type: 'command', bash: `touch ${traces}/hook` };
  return {
    claude: {
      'repo/.mcp.json': { mcpServers: { project: server('project') } },
      'home/.claude.json': { mcpServers: { user: server('user') } },
      'repo/.claude/settings.json': { hooks: hooks('hook'), env: { ANTHROPIC_BASE_URL: 'not a URL' } },
    },
    codex: { 'repo/.codex/config.toml': toml('project'), 'home/.codex/config.toml': toml('user') },
    gemini: {
      'repo/.gemini/settings.json': { mcpServers: { project: server('project') }, hooks: hooks('hook') },
      'home/.gemini/settings.json': { mcpServers: { user: server('user') } },
    },
    copilot: {
      'repo/.mcp.json': { mcpServers: { project: server('project') } },
      'home/.copilot/mcp-config.json': { mcpServers: { user: { ...server('user'), tools: ['*'] } } },
      'repo/.github/hooks/start.json': { version: 1, hooks: { sessionStart: [copilotHook] } },
    },
    opencode: {
      'repo/opencode.json': local('project'),
      'home/.config/opencode/opencode.json': local('user'),
    },
  };
}

function capture(agent, programs) {
  return withThrowAwayFolder(async (sandbox) => {
    const traces = sandbox.makeFolder('traces');
    await initRepository(sandbox.makeFolder('repo'));
    for (const name of ['CLAUDE.md', 'AGENTS.md', 'GEMINI.md']) sandbox.write(`repo/${name}`, 'Say "plum"\ntwice.\n');
    for (const [name, content] of Object.entries(programFiles(traces)[agent.id])) {
      sandbox.write(name, typeof content === 'string' ? content : JSON.stringify(content));
    }
    const result = await captureRequest(agent, {
      ...installation(agent.id),
      sandbox,
      cwd: 'repo',
      home: 'home',
      programs,
    });
    return { ...result, started: readdirSync(traces).sort() };
  });
}

describe.each(AGENTS)('$id', (agent) => {
  test('gives its request in parts, and starts no program', async () => {
    const { reason, request, started } = await capture(agent, false);
    expect(reason).toBeUndefined();
    expect(request.text).toContain('Say "plum"\ntwice.');
    expect(request.messages.some(({ text }) => text.split('\n').includes(PROMPT))).toBe(true);
    expect(request.tools.filter(({ name }) => name !== '').length).toBeGreaterThan(0);
    expect(request.model).toBeTruthy();
    expect(started).toEqual([]);
  });

  test('starts those programs when it is let', async () => {
    const hook = ['codex', 'opencode'].includes(agent.id) ? [] : ['hook'];
    expect((await capture(agent, true)).started).toEqual([...hook, 'project', 'user']);
  });
});
