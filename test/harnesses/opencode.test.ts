import { expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { loadTree } from './support';

const load = (files, options) => loadTree('opencode', files, options);
const config = (data) => ({ 'opencode.json': JSON.stringify(data, null, 2) });

test('globs do not reach outside the repository with --no-global', () => {
  const files = {
    ...config({ instructions: ['~/*.md', 'docs/**/*.md'] }),
    '~/own.md': 'Mine.\n',
    'docs/a/b.md': 'Ours.\n',
  };
  expect(load(files).classes).toEqual(['resident instructions ~/own.md', 'resident instructions docs/a/b.md']);
  expect(load(files, { global: false }).classes).toEqual(['resident instructions docs/a/b.md']);
});

test('a URL and a glob past the limits are unmeasured, and no credential is shown', () => {
  const { unmeasured } = load(config({ instructions: ['https://me:pw@example.com/a.md?token=t', '{a,b}'.repeat(12)] }));
  expect(unmeasured.map(({ name }) => name)).toEqual([
    'instructions:https://example.com/a.md',
    `instructions:${'{a,b}'.repeat(12)}`,
  ]);
});

test('a named file that is missing is a fault; a glob without a match is none', () => {
  expect(load(config({ instructions: ['docs/*.md', 'STYLE.md'] })).findings).toMatchObject([
    { rule: 'load/broken-import', line: 4 },
  ]);
});

test('only an empty AGENTS.md makes a hidden CLAUDE.md a fault', () => {
  expect(load({ 'AGENTS.md': '', 'CLAUDE.md': 'Use tabs.\n' }).faultList).toEqual(['shadowed CLAUDE.md']);
  expect(load({ 'AGENTS.md': 'Use spaces.\n', 'CLAUDE.md': 'Use tabs.\n' }).faultList).toEqual([]);
});

test('a subagent that stops the agent is a finding at its key', () => {
  const { findings, text } = load({
    'AGENTS.md': 'Use tabs.\n',
    '.opencode/agents/a.md': withFrontMatter('description: Picks a color.\ncolor: red'),
  });
  expect(findings).toMatchObject([{ rule: 'load/rejected-config', line: 3 }]);
  expect(text).toBe('');
});

test('a server takes its credentials from variables and files', () => {
  const mcp = { db: { type: 'local', command: ['db', '{env:KEY}'], environment: { PASS: '{file:pass.txt}' } } };
  expect(load({ ...config({ mcp }), 'pass.txt': 'p-456\n' }, { env: { KEY: 'k-123' } }).servers).toMatchObject([
    { launch: { command: 'db', args: ['k-123'], env: { PASS: 'p-456' } }, secrets: ['k-123', 'p-456'] },
  ]);
});
