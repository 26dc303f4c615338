import { describe, expect, test } from 'vitest';
import { RULES } from '../../rules';
import { auditTree } from '../support/audit';
import { notes, skill } from '../support/files';
import { findingsOfCommand, startEditor } from './editor';

const SKILL = '.claude/skills/ship/SKILL.md';
const TOP = { line: 0, character: 0 };
const titlesOf = (actions) => actions.map(({ title }) => title);

// A rule that needs the other side of a comparison has no findings in an editor, and one that needs history has no repair.
describe.each(RULES.filter((rule) => !rule.examples()[0].options?.earlier && !rule.examples()[0].before))(
  '$name',
  (rule) => {
    test('what its examples propose is a quick fix, which clears the finding and can be saved', async () => {
      for (const { bad, harnesses, cwd = '.', options } of rule.examples()) {
        const settings = { harnesses, ...options, rules: { [rule.name]: 'on' } };
        const { file, path, line, column, proposal } = auditTree(bad, { ...settings, cwd }).findings.find(
          (found) => found.rule === rule.name,
        );
        if (!proposal || !file) continue;
        const editor = await startEditor(
          { ...bad, 'ctxtare.config.json': JSON.stringify(settings) },
          { folders: [cwd] },
        );
        editor.open(path);
        const actions = await editor.actions(path, { line: line - 1, character: column - 1 });
        const fix = actions.find(({ diagnostics: [own] }) => own?.code === rule.name);
        expect(fix.title).not.toMatch(/^Suppress/);
        const { edit, disabled } = await editor.resolve(fix);
        // Text is taken out only where a second audit bears that out.
        if (!('edits' in proposal) && disabled) continue;
        expect(disabled).toBeUndefined();
        editor.apply(edit);
        expect((await editor.findings()).filter((found) => found.includes(` ${rule.name} `))).toEqual([]);
      }
    });
  },
);

test('a repair edits only what it must, in an unsaved buffer with CRLF and emoji', async () => {
  const name = '.claude/rules/db.md';
  const text = '---\r\ndescription: 🙂\r\nglobs: db/** # 🙂\r\n---\r\nLock late.\r\n';
  const editor = await startEditor({ [name]: '', 'db/a.sql': '' });
  editor.open(name, text);
  const [fix] = await editor.actions(name, 'db/**');
  expect(fix).toMatchObject({ kind: 'quickfix', isPreferred: true });
  expect(fix.edit.documentChanges).toMatchObject([
    { textDocument: { version: 1 }, edits: [{ range: { start: { line: 2 } } }] },
  ]);
  editor.apply(fix.edit);
  expect(editor.textOf(name)).toBe(text.replace('globs', 'paths'));
  expect(await editor.findings()).toEqual([]);
});

test("a repair reaches the user's own files", async () => {
  const name = '~/.claude/rules/db.md';
  const editor = await startEditor({ 'CLAUDE.md': notes(1), [name]: '---\nglobs: db/**\n---\nLock late.\n' });
  editor.open(name);
  await editor.pick(name, 'globs', /^Change "globs" to "paths"$/);
  expect(await editor.rules(name)).toEqual([]);
});

test('a byte-order mark is removed where the editor shows it, and explained where it does not', async () => {
  const name = '.agents/skills/ship/SKILL.md';
  const editor = await startEditor({ 'AGENTS.md': notes(1), [name]: `\ufeff${skill('ship')}` });
  editor.open(name, skill('ship'));
  expect((await editor.actions(name, TOP))[0].disabled.reason).toMatch(/save SKILL.md as UTF-8 without/);
  editor.close(name);
  editor.open(name);
  await editor.pick(name, TOP, /byte-order mark/);
  expect(editor.textOf(name)).toBe(skill('ship'));
  expect(await editor.rules(name)).toEqual([]);
});

const ABOVE = '<!-- ctxtare-disable-next-line load/broken-import -- intended -->';
const BESIDE = '<!-- ctxtare-disable-line load/broken-import -- intended -->';

test.each([
  ['a paragraph', '# A\n\n@gone.md\n', `# A\n\n${ABOVE}\n@gone.md\n`],
  ['CRLF', '# A\r\n\r\n@gone.md\r\n', `# A\r\n\r\n${ABOVE}\r\n@gone.md\r\n`],
  ['the middle of a paragraph', 'One\n@gone.md\ntwo\n', `One\n@gone.md ${BESIDE}\ntwo\n`],
  ['a list', '1. One\n2. @gone.md\n3. Two\n', `1. One\n2. @gone.md ${BESIDE}\n3. Two\n`],
  ['a table', 'A\n\n| a |\n|---|\n| @gone.md |\n', `A\n\n${ABOVE}\n| a |\n|---|\n| @gone.md |\n`],
])('a comment suppresses a finding in %s, and keeps the Markdown whole', async (_, text, expected) => {
  const editor = await startEditor({ 'CLAUDE.md': text });
  editor.open('CLAUDE.md');
  await editor.pick('CLAUDE.md', '@gone', /with a comment/);
  expect(editor.textOf('CLAUDE.md')).toBe(expected);
  expect(await editor.findings()).toEqual([]);
});

test('a finding in a code block is suppressed from above it', async () => {
  const text = '- Build:\n\n  ```sh\n  npm run gone\n  ```\n';
  const editor = await startEditor({ 'CLAUDE.md': text, 'package.json': '{ "scripts": { "test": "true" } }' });
  editor.open('CLAUDE.md');
  await editor.pick('CLAUDE.md', 'npm run', /with a comment/);
  expect(editor.textOf('CLAUDE.md')).toMatch(/\n\n {2}<!-- ctxtare-disable-next-line stale\/command .*\n {2}```sh\n/);
  expect(await editor.findings()).toEqual([]);
});

test('a finding in front matter is suppressed from below it', async () => {
  const editor = await startEditor({ [SKILL]: skill('other') });
  editor.open(SKILL);
  await editor.pick(SKILL, 'name:', /name-mismatch.*with a comment/);
  expect(editor.textOf(SKILL)).toBe(
    skill('other').replace('---\nTag', '---\n<!-- ctxtare-disable-file skill/name-mismatch -- intended -->\nTag'),
  );
  expect(await editor.findings()).toEqual([]);
});

test.each([
  ['.claude/settings.json', '{ "model": ', {}],
  ['.codex/config.toml', 'model = ', { 'ctxtare.config.json': '{\r\n\t// ours\r\n\t"budget": 9000\r\n}\r\n' }],
  ['.mcp.json', '{', { 'ctxtare.config.json': '{ "overrides": [{ "files": ["a"], "rules": { "stale/*": "off" } }] }' }],
])('%s takes no comment, so its finding is suppressed in the config', async (name, text, config) => {
  const editor = await startEditor({ 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': notes(1), [name]: text, ...config });
  editor.open(name);
  expect(titlesOf(await editor.actions(name, TOP)).filter((title) => title.includes('comment'))).toEqual([]);
  await editor.pick(name, TOP, /ctxtare.config.json/);
  expect(await editor.findings()).toEqual([]);
  for (const kept of config['ctxtare.config.json']?.match(/\/\/ ours\r\n|9000|stale\/\*/g) ?? [])
    expect(editor.textOf('ctxtare.config.json')).toContain(kept);
  editor.save('ctxtare.config.json');
  expect(findingsOfCommand(editor.box)).toEqual([]);
});

test('an override covers the one file, whatever its name', async () => {
  const names = ['CLAUDE.md', 'app/[id]/CLAUDE.md', 'app/i/CLAUDE.md'];
  const editor = await startEditor(Object.fromEntries(names.map((name, index) => [name, `@gone${index}.md\n`])));
  for (const name of names.slice(0, 2)) {
    editor.open(name);
    await editor.pick(name, TOP, /ctxtare.config.json/);
  }
  expect(await editor.findings()).toEqual([expect.stringMatching(/^app\/i\/CLAUDE.md/)]);
});

test('an editor with no optional capability gets whole edits at once, and none that it cannot make', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@gone.md\n' }, { capabilities: {} });
  editor.open('CLAUDE.md');
  expect(await editor.actions('CLAUDE.md', TOP)).toMatchObject([
    { edit: { changes: { [editor.uriOf('CLAUDE.md')]: [{ newText: `${ABOVE}\n` }] } } },
  ]);
});

test('an action that is picked after further typing changes nothing, and says so', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@gone.md\n' });
  editor.open('CLAUDE.md');
  const action = (await editor.actions('CLAUDE.md', TOP)).find(({ data }) => data);
  editor.splice('CLAUDE.md', 0, 0, '# A\n');
  expect((await editor.resolve(action)).edit).toBeUndefined();
  expect(editor.received('window/showMessage')).toMatchObject([{ message: expect.stringContaining('have changed') }]);
});
