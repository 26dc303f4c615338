import { expect, test } from 'vitest';
import { notes } from '../support/files';
import { startEditor } from './editor';

const SUBAGENT = '.claude/agents/clerk.md';

/** The completions at the `|` in a text that has just been typed. */
async function completions(editor, name, marked) {
  if (!editor.buffers.has(name)) editor.open(name, '');
  editor.change(name, [{ text: marked.replace('|', '') }]);
  return editor.ask('completion', name, { position: editor.buffers.get(name).positionAt(marked.indexOf('|')) });
}

const labels = async (...args) => (await completions(...args)).map(({ label }) => label);

test('keys come with their purpose and readers, without those that are there, also before the closing fence', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1), [SUBAGENT]: '' });
  const items = await completions(editor, SUBAGENT, '---\r\nname: clerk 🙂\r\ndesc|');
  expect(items.find(({ label }) => label === 'description')).toMatchObject({
    detail: expect.stringContaining('Claude Code'),
    documentation: expect.stringContaining('every request'),
    textEdit: { newText: 'description: ', range: { start: { line: 2, character: 0 }, end: { line: 2, character: 4 } } },
  });
  expect(items.map(({ label }) => label)).not.toContain('name');
  expect(items.map(({ label }) => label)).not.toContain('allowed-tools');
});

test('values are those that the key takes, at any depth', async () => {
  const editor = await startEditor({ 'opencode.json': '{}', 'CLAUDE.md': notes(1) });
  expect(await labels(editor, SUBAGENT, '---\npermissionMode: |\n---\n')).toContain('acceptEdits');
  expect(await labels(editor, '.cursor/rules/a.mdc', '---\nalwaysApply: t|\n---\n')).toEqual(['true', 'false']);
  const name = '.opencode/agents/clerk.md';
  expect(await labels(editor, name, '---\nmode: subagent\npermission:\n  edit: |\n---\n')).toEqual(
    expect.arrayContaining(['allow', 'ask', 'deny']),
  );
});

test("a skill in no agent's folder gets the keys of all", async () => {
  const editor = await startEditor({ 'skills/fold/SKILL.md': '' });
  expect(await labels(editor, 'skills/fold/SKILL.md', '---\n|\n---\n')).toEqual(
    expect.arrayContaining(['name', 'description', 'disable-model-invocation']),
  );
});

test.each([
  [SUBAGENT, '---\nname: clerk\n---\nna|'],
  [SUBAGENT, '---\ndescription: Use it for |\n---\n'],
  [SUBAGENT, 'na|'],
  ['docs/post.md', '---\n|\n---\n'],
])('nothing is offered in %s at %j', async (name, text) => {
  expect(await labels(await startEditor({ 'CLAUDE.md': notes(1) }), name, text)).toEqual([]);
});

test("a plugin's subagent gets its keys, and a lens that says what it costs once installed", async () => {
  const name = 'agents/clerk.md';
  const text = '---\nname: clerk\ndescription: Reads receipts. Use after an order.\n|\n---\nRead.\n';
  const editor = await startEditor({ '.claude-plugin/plugin.json': '{ "name": "till" }', [name]: '' });
  expect(await labels(editor, name, text)).toContain('tools');
  expect(await editor.lenses(name)).toEqual([
    expect.stringMatching(/Claude Code: once till is installed, \d+ tokens always/),
  ]);
});
