import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import demo from '../../fixtures/demo.json';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { findingsOfCommand, startEditor } from './editor';

const SKILL = '.claude/skills/release/SKILL.md';

test("with no file open, the diagnostics are the command line's findings", async () => {
  const editor = await startEditor(demo);
  const findings = await editor.findings();
  expect(findings.length).toBeGreaterThan(1);
  expect(findings).toEqual(findingsOfCommand(editor.box));
});

test("a fault in an unsaved buffer appears at its place, with the rule's page, and clears", async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open('CLAUDE.md');
  editor.append('CLAUDE.md', '\n@docs/gone.md\n');
  const [found, ...others] = await editor.diagnostics('CLAUDE.md');
  expect(others).toEqual([]);
  expect(found).toMatchObject({ code: 'load/broken-import', source: 'ctxtare' });
  expect(editor.textIn('CLAUDE.md', found.range)).toBe('@docs/gone.md');
  const page = new URL(found.codeDescription.href);
  expect(readFileSync(fileURLToPath(page), 'utf8').split('\n')[page.hash.slice(2) - 1]).toBe('## load/broken-import');
  expect(readFileSync(editor.pathOf('CLAUDE.md'), 'utf8')).toBe(notes(1));

  editor.close('CLAUDE.md');
  expect(await editor.findings()).toEqual([]);
});

test.each([
  ['a rule', '.claude/rules/db.md', '---\npaths: db/**\n---\nLock late.\n', '---\nglobs: db/**\n---\nLock late.\n'],
  ['a skill', SKILL, skill('release'), skill('Ship It')],
  ['a subagent', '.claude/agents/a.md', skill('a'), '---\nname: a\n---\nReview it.\n'],
  ['settings', '.claude/settings.json', '{}', '{ "model": '],
  ['a list of servers', '.mcp.json', '{ "mcpServers": {} }', '{ "mcpServers": { "a" } }'],
  ["Codex's config", '.codex/config.toml', '', 'model = '],
  ["the user's own file", '~/.claude/CLAUDE.md', notes(1, 5), '@gone.md\n'],
])('checks the unsaved text of %s', async (_, name, sound, faulty) => {
  const tree = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': notes(1), 'db/a.sql': '' };
  const editor = await startEditor({ ...tree, [name]: sound });
  editor.open(name);
  const before = await editor.rules(name);
  editor.change(name, [{ text: faulty }]);
  expect(await editor.rules(name)).not.toEqual(before);
  expect(await editor.findings()).toEqual(findingsOfCommand(sandbox({ ...tree, [name]: faulty })));
});

test('a reading of prose is a hint, unless the config raises it', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '- Write clean, readable code.\n- Follow best practices.\n' });
  const [{ rule, evidence }] = editor.box.json().findings;
  expect(evidence).toBe('heuristic');
  expect((await editor.diagnostics('CLAUDE.md'))[0].severity).toBe(4);
  editor.open('ctxtare.config.json', JSON.stringify({ rules: { [rule]: 'warn' } }));
  expect((await editor.diagnostics('CLAUDE.md'))[0].severity).toBe(2);
});

test("the text past an agent's cut-off is marked to be dimmed, and no other", async () => {
  const editor = await startEditor({ 'AGENTS.md': notes(1), '.codex/config.toml': 'project_doc_max_bytes = 100\n' });
  const text = `${notes(4)}\n@gone.md\n`;
  editor.open('AGENTS.md', text);
  const dimmed = (await editor.diagnostics('AGENTS.md')).filter(({ tags }) => tags?.includes(1));
  expect(dimmed.map(({ range }) => editor.textIn('AGENTS.md', range))).toEqual([text.slice(100).trimEnd()]);
});

test('a change in one file updates the others that it affects', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@docs/api.md\n' });
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/broken-import']);
  editor.open('docs/api.md', notes(1));
  expect(await editor.rules('CLAUDE.md')).toEqual([]);
  editor.close('docs/api.md');
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/broken-import']);
});

test.each([
  ['emoji', '🙂👩‍👩‍👧 Ask é @gone.md now\n'],
  ['CRLF', '# A\r\n\r\n𝒜 Ask @gone.md now\r\n'],
  ['a byte-order mark in the text', '\ufeffAsk @gone.md now\n'],
  ['a lone carriage return', 'One\rtwo\n\nAsk @gone.md now\n'],
])('positions are right with %s', async (_, text) => {
  const editor = await startEditor({ 'CLAUDE.md': '' });
  editor.open('CLAUDE.md', text);
  const found = (await editor.diagnostics('CLAUDE.md')).find(({ code }) => code === 'load/broken-import');
  expect(editor.textIn('CLAUDE.md', found.range)).toBe('@gone.md');
});

test('a byte-order mark that the editor hides still counts, and shifts no position', async () => {
  const tree = { 'CLAUDE.md': '\ufeffAsk @gone.md\n', '.agents/skills/a/SKILL.md': `\ufeff${skill('a')}` };
  const editor = await startEditor(tree);
  for (const [name, text] of Object.entries(tree)) {
    editor.open(name, text.slice(1));
    editor.append(name, notes(1, 9));
  }
  const findings = await editor.findings();
  expect(findings.join()).toContain('byte-order mark');
  for (const [name, text] of Object.entries(tree)) editor.box.write({ [name]: text + notes(1, 9) });
  expect(findings).toEqual(findingsOfCommand(editor.box));
});

test("a file that is not UTF-8 keeps its finding, though the editor's text is sound", async () => {
  const editor = await startEditor({ 'CLAUDE.md': Buffer.from('\ufeffUse tabs.\n', 'utf16le') });
  editor.open('CLAUDE.md', 'Use tabs.\n');
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/encoding']);
  editor.save('CLAUDE.md');
  expect(await editor.rules('CLAUDE.md')).toEqual([]);
});

test('a file that cannot be read is an error, not a clean result', async () => {
  const editor = await startEditor({ 'CLAUDE.md': 'a '.repeat(4_300_000) });
  expect(await editor.diagnostics('CLAUDE.md')).toMatchObject([
    { severity: 1, message: expect.stringMatching(/^Cannot read CLAUDE.md/) },
  ]);
});

test('a file that is open through a link gets its diagnostics there', async () => {
  const editor = await startEditor({ 'AGENTS.md': notes(1), 'CLAUDE.md': { link: 'AGENTS.md' } });
  editor.open('AGENTS.md');
  editor.open('CLAUDE.md');
  editor.append('CLAUDE.md', '\n@gone.md\n');
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/broken-import']);
  expect(await editor.rules('AGENTS.md')).toEqual([]);
});

test('text that is saved before the typing pauses is audited', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open('CLAUDE.md');
  expect(await editor.findings()).toEqual([]);
  editor.append('CLAUDE.md', '\n@gone.md\n');
  // Completion waits for no audit, so its answer shows that the server took the edit in before the disk changed.
  await editor.ask('completion', 'CLAUDE.md', { position: { line: 0, character: 0 } });
  editor.save('CLAUDE.md');
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/broken-import']);
});

test('text that the editor reloads from the disk during a burst of changes is audited', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open('CLAUDE.md');
  editor.open('draft.txt', '');
  expect(await editor.findings()).toEqual([]);
  editor.append('draft.txt', 'a');
  await editor.ask('completion', 'draft.txt', { position: { line: 0, character: 0 } });
  editor.box.write({ 'CLAUDE.md': '@gone.md\n' });
  editor.change('CLAUDE.md', [{ text: '@gone.md\n' }]);
  expect(await editor.rules('CLAUDE.md')).toEqual(['load/broken-import']);
});

test("after any sequence of edits, the diagnostics are the command line's findings for the same text", async () => {
  const tree = { ...demo, '.claude/settings.json': '{ "model": "opus" }\n', '.codex/config.toml': '' };
  const names = Object.keys(tree).filter((name) => /\.(?:md|json|toml)$/.test(name));
  const pieces = [
    ...['', '\n', '---\n', '```\n', '"', '{', ': ', '🙂', '# Setup\n', notes(3), 'project_doc_max_bytes = 300\n'],
    ...['\n@docs/payments.md\n', '\n@gone.md\n', ' See `src/gone.ts`. ', ' Run `npm run gone`. ', 'paths: [x/**]\n'],
    '<!-- ctxtare-disable-file load/* -- why -->\n',
  ];
  const step = fc.record({
    name: fc.constantFrom(...names),
    at: fc.nat(1000),
    length: fc.nat(40),
    text: fc.constantFrom(...pieces),
    after: fc.constantFrom('type', 'type', 'pause', 'save', 'close'),
  });
  const [editor, twin] = [await startEditor(tree), sandbox(tree)];
  for (const steps of fc.sample(fc.array(step, { minLength: 4, maxLength: 8 }), { seed: 18, numRuns: 15 })) {
    for (const { name, at, length, text, after } of steps) {
      if (!editor.buffers.has(name)) editor.open(name);
      const characters = [...editor.textOf(name)];
      const [start, end] = [0, length].map((more) =>
        characters.slice(0, (at % (characters.length + 1)) + more).join(''),
      );
      editor.splice(name, start.length, end.length, text);
      if (after === 'pause') await editor.settle();
      else if (after !== 'type') editor[after](name);
    }
    twin.write(Object.fromEntries(names.map((name) => [name, editor.textOf(name)])));
    // An open file that the folder's audit does not read gets a check of its own.
    const expected = findingsOfCommand(twin);
    const extra = (await editor.findings()).filter((line) => !expected.includes(line));
    const ofFiles = [...new Set(extra.map((line) => line.split(':')[0]))].flatMap((name) =>
      findingsOfCommand(twin, [name]),
    );
    expect(await editor.findings()).toEqual(expect.arrayContaining(expected));
    expect(ofFiles).toEqual(expect.arrayContaining(extra));
  }
});

test.each([
  ['plugins/oven/.claude-plugin/plugin.json', '{ "name": "oven", "skills": "skills/" }'],
  ['plugins/oven/.claude-plugin/plugin.json', '{ "name": "ov'],
  ['.claude-plugin/marketplace.json', '{ "name": "shop", "owner": "Shop", "plugins": [] }'],
  [
    'plugins/oven/hooks/hooks.json',
    '{ "hooks": { "SesionStart": [{ "hooks": [{ "type": "command", "command": "true" }] }] } }',
  ],
  [
    'plugins/oven/agents/taster.md',
    '---\nname: taster\ndescription: Tastes. Use after baking.\nallowed-tools: Read\n---\nTaste.\n',
  ],
])("a plugin's %s is checked as if installed, while it is typed", async (name, text) => {
  const plugins = [{ name: 'oven', source: './plugins/oven' }];
  const editor = await startEditor({
    'CLAUDE.md': notes(1),
    '.claude-plugin/marketplace.json': JSON.stringify({ name: 'shop', owner: { name: 'Shop' }, plugins }),
    'plugins/oven/.claude-plugin/plugin.json': '{ "name": "oven" }',
    'plugins/oven/hooks/hooks.json': '{ "hooks": {} }',
    'plugins/oven/agents/taster.md': '---\nname: taster\ndescription: Tastes. Use after baking.\n---\nTaste.\n',
  });
  editor.open(name);
  expect(await editor.rules(name)).toEqual([]);
  editor.change(name, [{ text }]);
  const shown = (await editor.findings()).filter((finding) => finding.startsWith(name));
  editor.save(name);
  expect(shown).not.toEqual([]);
  expect(shown).toEqual(findingsOfCommand(editor.box, [name]));
});
