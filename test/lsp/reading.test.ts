import { expect, test } from 'vitest';
import { formatNumber } from '../../src/text/words';
import { notes, skill } from '../support/files';
import { CAPABILITIES, startEditor } from './editor';

const tokensOf = (box, harness, kind) =>
  formatNumber(box.json(['--harness', harness]).entries.find((entry) => entry.kind === kind).tokens);

test('the top lens says which agents load a file, how, and what it costs', async () => {
  const name = '.claude/skills/ship/SKILL.md';
  const rule = '.claude/rules/db.md';
  const editor = await startEditor({
    'AGENTS.md': notes(40),
    'CLAUDE.md': notes(2, 50),
    [name]: skill('ship'),
    [rule]: `---\npaths: db/**\n---\n${notes(1, 60)}`,
    'db/a.sql': '',
  });
  for (const file of ['AGENTS.md', name, rule]) editor.open(file);
  const { box } = editor;
  expect(await editor.lenses('AGENTS.md')).toEqual([
    expect.stringMatching(/^1 Claude Code: never, because .*CLAUDE.md/),
    `1 Codex: always, ${tokensOf(box, 'codex', 'instructions')} tokens`,
  ]);
  expect((await editor.lenses(name))[0]).toBe(
    `1 Claude Code: ${tokensOf(box, 'claude', 'skill-listing')} tokens always, ${tokensOf(box, 'claude', 'skill')} on demand`,
  );
  expect((await editor.lenses(rule))[0]).toBe(`1 Claude Code: on demand, ${tokensOf(box, 'claude', 'rule')} tokens`);
});

test('a skill outside any skills folder says what it would cost inside one', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1), 'ship/SKILL.md': skill('ship') });
  editor.open('ship/SKILL.md');
  expect(await editor.lenses('ship/SKILL.md')).toEqual([
    expect.stringMatching(
      /never, because .*; in \.claude\/skills\/ it would take \d+ tokens always and \d+ on demand$/,
    ),
  ]);
});

test("each heading's lens has its section's tokens and share, and follows the typing", async () => {
  const [first, second] = [`## One\n${notes(3)}\n`, `## Two\n${notes(9, 4)}`];
  const workspace = { ...CAPABILITIES.workspace, codeLens: { refreshSupport: true } };
  const editor = await startEditor({ 'AGENTS.md': first }, { capabilities: { workspace } });
  const count = (input) => Number(/\d+/.exec(editor.box.run(['count', '--tokenizer', 'o200k'], { input }).stdout));
  editor.open('AGENTS.md');
  expect((await editor.lenses('AGENTS.md')).slice(1)).toEqual([`1 ${count(first)} tokens, 100.0% of the file`]);
  editor.append('AGENTS.md', second);
  const share = ((count(second) / count(first + second)) * 100).toFixed(1);
  expect((await editor.lenses('AGENTS.md')).at(-1)).toBe(`6 ${count(second)} tokens, ${share}% of the file`);
  expect(editor.requests.map(({ method }) => method)).toContain('workspace/codeLens/refresh');
  expect(await editor.hover('AGENTS.md', 'Two')).toMatch(
    new RegExp(`Codex\\*\\*: ${count(second)} tokens, .*% of all`),
  );
});

test('lenses name the sections that an agent never reads', async () => {
  const text = `# A\n${notes(1)}# B\n${notes(3, 2)}# C\n${notes(1, 9)}`;
  const editor = await startEditor({ 'AGENTS.md': text, '.codex/config.toml': 'project_doc_max_bytes = 150\n' });
  editor.open('AGENTS.md');
  expect(await editor.lenses('AGENTS.md')).toEqual([
    expect.stringMatching(/^1 Codex: always, \d+ tokens; \d+ more are never read$/),
    expect.stringMatching(/^1 .* of the file$/),
    expect.stringMatching(/^3 .*; Codex stops reading inside it$/),
    expect.stringMatching(/^7 .*; Codex never reads it$/),
  ]);
});

test('settings, manifests and a README have no lens', async () => {
  const tree = { '.claude/settings.json': '{}', 'package.json': '{}', 'README.md': '# Hello\n' };
  const editor = await startEditor({ 'CLAUDE.md': notes(1), ...tree });
  for (const name of Object.keys(tree)) {
    editor.open(name);
    expect(await editor.lenses(name)).toEqual([]);
  }
});

const CITING = {
  'CLAUDE.md':
    '# Shop 🙂\r\n\r\n@docs/api.md\r\n\r\n🙂 See `src/pay.ts`, [the plan](docs/the%20plan.md#top), `src/` and @docs/api.md.\r\n\r\n@gone.md\r\n',
  'docs/api.md': notes(30),
  'docs/the plan.md': notes(1, 40),
  'src/pay.ts': 'hello world',
};

test('imports and cited paths are links, and definitions; what is missing is not', async () => {
  const editor = await startEditor(CITING);
  editor.open('CLAUDE.md');
  const links = await editor.ask('documentLink', 'CLAUDE.md');
  expect(links.map(({ range, target }) => [editor.textIn('CLAUDE.md', range), editor.nameOf(target)])).toEqual([
    ['@docs/api.md', 'docs/api.md'],
    ['src/pay.ts', 'src/pay.ts'],
    ['docs/the%20plan.md', 'docs/the plan.md'],
    ['src/', 'src'],
    ['@docs/api.md', 'docs/api.md'],
  ]);
  const position = editor.positionOf('CLAUDE.md', 'pay.ts');
  expect((await editor.ask('definition', 'CLAUDE.md', { position })).uri).toBe(editor.uriOf('src/pay.ts'));
});

test('hover explains an import, a cited path, a finding and the file', async () => {
  const editor = await startEditor(CITING);
  editor.open('CLAUDE.md');
  const hover = (text) => editor.hover('CLAUDE.md', text);
  expect(await hover('docs/api')).toContain(
    `**Claude Code**: always, ${tokensOf(editor.box, 'claude', 'import')} tokens`,
  );
  expect(await hover('pay.ts')).toMatch(/^`src\/pay.ts`: not loaded with this file.* \d tokens\.$/);
  expect(await hover('gone')).toMatch(/^\*\*Help:\*\* .*\[load\/broken-import\]\(file:.*source: \[.*\]\(https:/s);
  expect(await hover('Shop')).toMatch(/\*\*Claude Code\*\*: always.*\*\*Codex\*\*, not in use here: never/s);
  expect(await hover('See')).toBeUndefined();

  const before = await hover('pay.ts');
  editor.open('src/pay.ts', notes(9));
  expect(await hover('pay.ts')).not.toBe(before);
});

test("a file's name stays text in a hover", async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@a_b_/![x](y).md\n', 'a_b_/![x](y).md': notes(1) });
  editor.open('CLAUDE.md');
  expect((await editor.hover('CLAUDE.md', 'a_b_')).replace(/`[^`]*`/g, '')).not.toMatch(/!\[|a_b_/);
});

test('the totals and the HTML report count unsaved text', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open('CLAUDE.md', notes(99));
  const report = await editor.connection.sendRequest('ctxtare/report', { uri: editor.uriOf('.') });
  const [{ agents }] = editor.received('ctxtare/totals').at(-1).folders;
  editor.save('CLAUDE.md');
  expect(agents).toMatchObject([{ harness: 'claude', resident: editor.box.json().totals.resident }]);
  expect(report.trim()).toBe(editor.box.run(['--format', 'html']).stdout.trim());
});
