import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT, sandbox } from '../support/sandbox';

const EVERYTHING = join(PROJECT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
const TOKEN = 'correct-horse-battery';

function withServers(mcpServers) {
  return sandbox({ '.mcp.json': JSON.stringify({ mcpServers }) });
}

test('ranks servers and tools, with up-front cost apart from deferred', () => {
  const launch = { command: process.execPath, args: [EVERYTHING] };
  const box = withServers({ lazy: launch, eager: { ...launch, alwaysLoad: true } });
  const { entries, unmeasured } = box.json(['--mcp-probe', '--yes']);
  const classes = (name) => [
    ...new Set(entries.filter((entry) => entry.name === name && entry.tool === 'echo').map((entry) => entry.class)),
  ];
  expect([classes('lazy'), classes('eager'), unmeasured]).toEqual([['resident', 'onDemand'], ['resident'], []]);
  expect(box.run(['--mcp-probe', '--yes']).stdout).toMatch(
    /up front +deferred\n +[\d,]+ +0 {2}eager, \d+ tools\n[\s\S]* {2}lazy, \d+ tools/,
  );
});

test('a server that fails or hangs is unmeasured with the reason, and its secret is never printed', () => {
  const script = (code) => ({
    command: process.execPath,
    args: ['-e', code],
    env: { KEY: ['$', '{SHOP_KEY}'].join('') },
  });
  const box = withServers({
    leaks: script('console.error("bad key " + process.env.KEY); process.exit(3)'),
    hangs: script('setInterval(() => {}, 1000)'),
  });
  const { stdout, stderr } = box.run(['--json', '--mcp-probe', '--yes', '--probe-timeout', '5'], {
    env: { SHOP_KEY: TOKEN },
  });
  expect(JSON.parse(stdout).unmeasured).toEqual([
    { name: 'mcp:leaks', reason: expect.stringContaining('bad key') },
    { name: 'mcp:hangs', reason: expect.stringMatching(/5 s/) },
  ]);
  expect(stdout + stderr).not.toContain(TOKEN);
});

test('a server whose variable is not set is not started', () => {
  const box = withServers({ docs: { type: 'http', url: ['$', '{DOCS_URL}/mcp'].join('') } });
  expect(box.json(['--mcp-probe']).unmeasured).toEqual([
    { name: 'mcp:docs', reason: expect.stringContaining('DOCS_URL') },
  ]);
});
