import { readdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import demo from '../../fixtures/demo.json';
import { committed } from '../gate/support';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { CAPABILITIES, findingsOfCommand, startEditor } from './editor';

const BROKEN = ['load/broken-import'];

/** Waits without a word to the server, which has to notice by itself. */
function unprompted(editor, name, rules) {
  const seen = () => expect((editor.latest.get(name) ?? []).map(({ code }) => code)).toEqual(rules);
  return vi.waitFor(seen, { timeout: 60_000 });
}

test.each([
  [
    '.claude/skills/a/SKILL.md',
    '---\nname: a\ndescription: "Ships: [it]"\nallowed-tools: [Read, {a: b}]\n---\n# Go 🙂\n',
  ],
  ['.claude/settings.json', '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "true"}]}]}}'],
  ['ctxtare.config.json', '{"rules": {"stale/path": "off"}}'],
])('answers every request while %s is half typed', async (name, text) => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open(name, '');
  for (const piece of text.match(/.{1,5}/gsu)) {
    editor.append(name, piece);
    const position = editor.buffers.get(name).positionAt(editor.textOf(name).length);
    const requests = ['codeLens', 'documentLink', 'hover', 'definition', 'completion'];
    await Promise.all(requests.map((method) => editor.ask(method, name, { position })));
    await Promise.all((await editor.actions(name, { line: 0, character: 0 })).map((action) => editor.resolve(action)));
  }
  const findings = await editor.findings();
  editor.save(name);
  expect(findings).toEqual(findingsOfCommand(editor.box));
});

test('notices files that are created, renamed and deleted outside the editor', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@docs/api.md\n' });
  await unprompted(editor, 'CLAUDE.md', BROKEN);
  editor.box.write({ 'docs/api.md': notes(1) });
  await unprompted(editor, 'CLAUDE.md', []);
  renameSync(editor.pathOf('docs'), editor.pathOf('manual'));
  await unprompted(editor, 'CLAUDE.md', BROKEN);
  editor.box.write({ 'a/b/CLAUDE.md': '@gone.md\n', '~/.claude/CLAUDE.md': '@gone.md\n' });
  await unprompted(editor, '~/.claude/CLAUDE.md', BROKEN);
  rmSync(editor.pathOf('CLAUDE.md'));
  await unprompted(editor, 'CLAUDE.md', []);
  expect(await editor.findings()).toEqual(findingsOfCommand(editor.box));
});

test("asks for the editor's file events, and acts on one at once", async () => {
  const workspace = { ...CAPABILITIES.workspace, didChangeWatchedFiles: { dynamicRegistration: true } };
  const editor = await startEditor({ 'CLAUDE.md': '@api.md\n' }, { capabilities: { workspace } });
  expect(await editor.rules('CLAUDE.md')).toEqual(BROKEN);
  expect(editor.requests[0].params.registrations[0].method).toBe('workspace/didChangeWatchedFiles');
  editor.box.write({ 'api.md': notes(1) });
  editor.notify('workspace/didChangeWatchedFiles', { changes: [{ uri: editor.uriOf('api.md'), type: 1 }] });
  expect(await editor.rules('CLAUDE.md')).toEqual([]);
});

test('follows a branch switch: a tab does not keep a deleted file alive, and unsaved text stays', async () => {
  const box = sandbox({ 'CLAUDE.md': '@api.md\n', 'api.md': notes(1) });
  box.git('add', '.');
  box.git('commit', '-qm', 'one');
  box.git('checkout', '-qb', 'other');
  box.git('rm', '-q', 'api.md');
  box.git('commit', '-qm', 'two');
  box.git('checkout', '-q', 'main');
  const editor = await startEditor(box);
  editor.open('api.md');
  editor.open('CLAUDE.md');
  editor.append('CLAUDE.md', '\n@typed.md\n');
  expect(await editor.rules('CLAUDE.md')).toEqual(BROKEN);
  box.git('checkout', '-q', 'other');
  await unprompted(editor, 'CLAUDE.md', [...BROKEN, ...BROKEN]);
  box.git('checkout', '-q', 'main');
  await unprompted(editor, 'CLAUDE.md', BROKEN);
});

test('follows the config, and says so when it cannot be read', async () => {
  const editor = await startEditor({ 'CLAUDE.md': '@gone.md\n' });
  editor.open('CLAUDE.md');
  await unprompted(editor, 'CLAUDE.md', BROKEN);
  editor.box.write({ 'ctxtare.config.json': '{ "rules": { "load/broken-import": "off" } }' });
  await unprompted(editor, 'CLAUDE.md', []);

  editor.open('ctxtare.config.json', '{\n  "budget": 1,\n  "rules" {\n}');
  expect(await editor.diagnostics('ctxtare.config.json')).toMatchObject([
    { severity: 1, range: { start: { line: 2 } } },
  ]);
  expect(await editor.lenses('CLAUDE.md')).toEqual([
    expect.stringMatching(/^1 Nothing is checked: ctxtare.config.json/),
  ]);
  expect(editor.received('ctxtare/totals').at(-1).folders[0].error).toMatch(/^ctxtare.config.json/);

  editor.change('ctxtare.config.json', [{ text: '{}' }]);
  expect(await editor.rules('ctxtare.config.json')).toEqual([]);
  expect(await editor.rules('CLAUDE.md')).toEqual(BROKEN);
});

test('audits each workspace folder with its own config, as they come and go', async () => {
  const box = sandbox({ 'CLAUDE.md': '@gone.md\n', '../b/CLAUDE.md': '@gone.md\n', '../c/CLAUDE.md': '@gone.md\n' });
  box.write({ '../b/ctxtare.config.json': '{ "rules": { "load/*": "info" } }', '~/.claude/CLAUDE.md': '@gone.md\n' });
  const editor = await startEditor(box, { folders: ['.', '../c'] });
  const change = (event) => editor.notify('workspace/didChangeWorkspaceFolders', { event });
  expect(await editor.rules('../c/CLAUDE.md')).toEqual(BROKEN);
  expect(await editor.rules('~/.claude/CLAUDE.md')).toEqual(BROKEN);
  change({ added: [{ uri: editor.uriOf('../b'), name: 'b' }], removed: [{ uri: editor.uriOf('../c'), name: 'c' }] });
  expect(await editor.diagnostics('../b/CLAUDE.md')).toMatchObject([{ severity: 3 }]);
  expect((await editor.diagnostics('CLAUDE.md'))[0].severity).toBeLessThan(3);
  expect(await editor.rules('../c/CLAUDE.md')).toEqual([]);
  expect(
    editor
      .received('ctxtare/totals')
      .at(-1)
      .folders.map(({ uri }) => editor.nameOf(uri)),
  ).toEqual(['.', '../b']);
});

test('outlives a workspace folder that is deleted and comes back', async () => {
  const editor = await startEditor({ '../b/CLAUDE.md': '@gone.md\n' }, { folders: ['../b'] });
  await unprompted(editor, '../b/CLAUDE.md', BROKEN);
  rmSync(editor.pathOf('../b'), { recursive: true });
  await unprompted(editor, '../b/CLAUDE.md', []);
  editor.box.write({ '../b/CLAUDE.md': '@gone.md\n' });
  await unprompted(editor, '../b/CLAUDE.md', BROKEN);
});

test('names closed files as the editor spells a folder that it opened through a link', async () => {
  const box = sandbox({ 'CLAUDE.md': '@gone.md\n' });
  symlinkSync(box.root, join(box.base, 'alias'), 'dir');
  const editor = await startEditor(box, { folders: ['../alias'] });
  expect(await editor.rules('../alias/CLAUDE.md')).toEqual(BROKEN);
});

test('checks a file outside any repository, and leaves other Markdown alone', async () => {
  const name = '../loose é+/ship/SKILL.md';
  const editor = await startEditor({ [name]: skill('ship') }, { folders: [] });
  editor.open(name, '---\nname: Ship It\n---\nTag it.\n');
  editor.open('../loose é+/notes.md', '@gone.md\n');
  editor.notify('textDocument/didOpen', { textDocument: { uri: 'untitled:1', languageId: '', version: 1, text: '' } });
  const rules = await editor.rules(name);
  expect(rules).toContain('skill/invalid-name');
  expect(await editor.rules('../loose é+/notes.md')).toEqual([]);
  expect(await editor.lenses('../loose é+/notes.md')).toEqual([]);
  editor.save(name);
  expect(rules).toEqual(editor.box.json([name]).findings.map(({ rule }) => rule));
});

test('with no folder open, audits the repository of an open file', async () => {
  const editor = await startEditor(demo, { folders: [] });
  expect(await editor.findings()).toEqual([]);
  editor.open('CLAUDE.md');
  expect(await editor.findings()).toEqual(findingsOfCommand(editor.box));
  editor.close('CLAUDE.md');
  expect(await editor.findings()).toEqual([]);
});

test('checks a deeper file as from its own folder too, and reports what both find once', async () => {
  const name = 'packages/a/AGENTS.md';
  const editor = await startEditor({ 'AGENTS.md': notes(1), [name]: notes(1, 2) });
  editor.open(name, `<!-- ctxtare-disable-what -->\n${notes(700, 2)}# End\n`);
  expect((await editor.rules(name)).sort()).toEqual(['load/cut', 'suppression/invalid']);
  expect(await editor.lenses(name)).toEqual([
    expect.stringMatching(/^1 Codex: on demand/),
    expect.stringMatching(/^1 Codex, started in packages\/a\/: always, .* more are never read$/),
    expect.stringMatching(/; Codex never reads it$/),
  ]);
});

test('a burst of keystrokes gives one result, and a request about older text none', async () => {
  const editor = await startEditor({ 'CLAUDE.md': notes(1) });
  editor.open('CLAUDE.md');
  await editor.settle();
  editor.published.length = 0;
  // Held back and sent in one piece, so that a busy machine cannot put a pause into the burst.
  editor.server.stdin.cork();
  const write = editor.server.stdin.write.bind(editor.server.stdin);
  editor.server.stdin.write = (data, ...rest) => {
    rest.at(-1)();
    return write(data);
  };
  editor.append('CLAUDE.md', '\n');
  const early = editor.ask('codeLens', 'CLAUDE.md').catch((error) => error.code);
  for (const key of '@docs/gone.md') editor.append('CLAUDE.md', key);
  await editor.connection.sendNotification('$/setTrace', { value: 'off' });
  editor.server.stdin.uncork();
  await editor.settle();
  expect(editor.published).toMatchObject([{ version: editor.buffers.get('CLAUDE.md').version }]);
  expect(await early).toBe(-32801);
});

// Windows cannot pause a process by a signal.
test.runIf(process.platform !== 'win32')(
  'the result of an audit that a keystroke overtakes is not published',
  async () => {
    const editor = await startEditor({ 'CLAUDE.md': notes(1) });
    editor.open('CLAUDE.md');
    await editor.settle();
    editor.published.length = 0;
    editor.append('CLAUDE.md', '\n@gone.md\n');
    // Completion does not wait for the audit, so its answer shows that the edit is in and the audit still to come.
    await editor.ask('completion', 'CLAUDE.md', { position: { line: 0, character: 0 } });
    editor.server.kill('SIGSTOP');
    const sentBeforeStop = editor.published.length;
    editor.change('CLAUDE.md', [{ text: notes(2) }]);
    await new Promise((done) => setTimeout(done, 400));
    const early = editor.published.length - sentBeforeStop;
    editor.server.kill('SIGCONT');
    await editor.settle();
    expect(editor.published.slice(sentBeforeStop + early)).toMatchObject([{ version: 3, diagnostics: [] }]);
  },
);

test('writes only the protocol to stdout, no file at all, and ends cleanly', async () => {
  const editor = await startEditor(demo);
  const contents = () =>
    readdirSync(editor.box.base, { recursive: true })
      .map((name) => join(editor.box.base, name))
      .map((path) => [path, statSync(path).isFile() && readFileSync(path, 'utf8')]);
  const before = contents();
  editor.open('CLAUDE.md');
  editor.append('CLAUDE.md', '\n@gone.md\n');
  for (const at of ['@gone.md', '## Wording'])
    await Promise.all((await editor.actions('CLAUDE.md', at)).map((action) => editor.resolve(action)));
  await editor.connection.sendRequest('shutdown');
  editor.notify('exit');
  expect(await editor.exited).toBe(0);
  expect(contents()).toEqual(before);

  for (let rest = Buffer.concat(editor.stdout); rest.length > 0; ) {
    const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(rest.toString('latin1', 0, 40));
    expect(JSON.parse(rest.subarray(header.length, header.length + Number(length))).jsonrpc).toBe('2.0');
    rest = rest.subarray(header.length + Number(length));
  }
});

test('takes --harness and --no-global, and refuses a wrong call', async () => {
  const tree = { 'AGENTS.md': '@gone.md\n', '~/.claude/CLAUDE.md': '@gone.md\n' };
  const args = ['--harness', 'claude', '--no-global'];
  const editor = await startEditor(tree, { args });
  expect(await editor.findings()).toEqual(findingsOfCommand(editor.box, args));
  expect(await editor.findings()).not.toEqual(findingsOfCommand(editor.box));
  expect(editor.box.run(['lsp'])).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('--stdio') });
  expect(editor.box.run(['lsp', '--stdio', '--harness', 'clod']).stderr).toContain('unknown harness');
});

test('a cited name is reported once the source that had it is saved without it', async () => {
  const box = committed({
    'CLAUDE.md': 'Round money with `roundToCent`.\n',
    'src/money.ts': 'export function roundToCent() {}\n',
  });
  const editor = await startEditor(box);
  editor.open('src/money.ts');
  expect(await editor.rules('CLAUDE.md')).toEqual([]);
  editor.change('src/money.ts', [{ text: 'export function roundMoney() {}\n' }]);
  editor.save('src/money.ts');
  expect(await editor.findings()).toEqual([expect.stringContaining('roundToCent')]);
  expect(await editor.findings()).toEqual(findingsOfCommand(box));
});
