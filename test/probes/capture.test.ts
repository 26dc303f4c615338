import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { changesOf, outcomeOf } from '../../calibration/record/recording';
import { agentNamed } from '../../src/probes/agents';
import { captureRequest } from '../../src/probes/agents/capture';
import { withThrowAwayFolder } from '../../src/probes/sandbox/lend-folder';
import { skipOnWindows } from '../support/platform';
import { sandbox as userFiles } from '../support/sandbox';

skipOnWindows('the stand-in agent starts by its #! line');

/** Stands in for an agent: it asks for a title, then sends its settings and the names of its variables. */
const STAND_IN = `const { readFileSync } = require('fs');
  const post = (body) => fetch(process.env.COPILOT_PROVIDER_BASE_URL + '/chat/completions', { method: 'POST', body: JSON.stringify(body) });
  const messages = [
    { role: 'system', content: readFileSync('.github/copilot/settings.json', 'utf8') },
    { role: 'user', content: [{ type: 'text', text: readFileSync(0, 'utf8') }, { type: 'text', text: Object.keys(process.env).join() }] },
  ];
  post({ messages: [] }).then(() => post({ model: 'm', messages, tools: [{ function: { name: 'view' } }] }));
  setTimeout(() => {}, 100_000);`;

function capture(script, prepare = () => undefined) {
  return withThrowAwayFolder(async (sandbox) => {
    const program = sandbox.write('agent.cjs', `#!${process.execPath}\n${script}`, 0o755);
    prepare(sandbox);
    return captureRequest(agentNamed('copilot'), { program, sandbox, cwd: 'repo', home: 'home' });
  });
}

test('gives the first main request, from an agent with no hooks and no credentials', async () => {
  vi.stubEnv('MY_TOKEN', 'plum');
  const { request } = await capture(STAND_IN, (sandbox) =>
    sandbox.write('repo/.github/copilot/settings.json', '{ /* mine */ "hooks": {}, "theme": "dark" }'),
  );
  expect(JSON.parse(request.system[0])).toEqual({ theme: 'dark' });
  expect(request).toMatchObject({
    model: 'm',
    tools: [{ name: 'view' }],
    messages: [{ role: 'user', text: 'hi' }, {}],
  });
  expect(request.text).toContain('COPILOT_OFFLINE');
  expect(request.text).not.toContain('MY_TOKEN');
});

test('says why an agent sent nothing', async () => {
  expect(await capture("console.error('bad config'); process.exit(3);")).toEqual({
    ok: false,
    exitCode: 3,
    reason: expect.stringContaining('exited with code 3 before it sent a request: bad config'),
  });
});

test('changes no settings through a link that leaves the sandbox', async () => {
  const { root } = userFiles({ 'mcp.json': '{}' });
  const linked = capture('', (sandbox) => symlinkSync(root, join(sandbox.makeFolder('repo'), '.github')));
  await expect(linked).rejects.toThrow('leads out of the temporary folder');
  expect(readFileSync(join(root, 'mcp.json'), 'utf8')).toBe('{}');
});

test('the recorder finds markers in names and in UTF-16, and words what changed', () => {
  const files = { 'ZQ0001.md': 'ZQ0002', 'wide.md': { base64: Buffer.from('ZQ0003', 'utf16le').toString('base64') } };
  const recording = { harness: 'copilot', files, loaded: ['ZQ0001', 'ZQ0003'] };
  const outcome = outcomeOf(recording, 'ZQ0001 ZQ0002 ZQ0002');
  expect(outcome).toEqual({ loaded: ['ZQ0001', 'ZQ0002'], notLoaded: ['ZQ0003'], repeated: { ZQ0002: 2 } });
  expect(changesOf(recording, outcome)).toEqual(['ZQ0002 sent 2x (was 0x)', 'ZQ0003 sent 0x (was 1x)']);
  expect(changesOf(recording, outcomeOf(recording, undefined))[0]).toBe('it no longer starts');
});
