import { expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';

function verdict(files, path, harness, args = []) {
  return sandbox(files).json(['why', path, '--harness', harness, ...args]).agents[0];
}

test('answers for every agent, and exits with 0 whatever it finds', () => {
  const { status, stdout } = sandbox({ 'AGENTS.md': notes(3), 'CLAUDE.local.md': notes(1, 9) }).run([
    'why',
    'AGENTS.md',
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Claude Code: not loaded.*\n.*CLAUDE\.local\.md does.*\n {2}help: Add the line @AGENTS\.md to CLAUDE\.local\.md/,
  );
  expect(stdout).toMatch(/Codex: loaded; resident \d+ tokens/);
  expect(stdout).toMatch(/Gemini CLI \(no sign of it here\): not loaded/);
  expect(stdout).toMatch(/Cursor \(documented, not recorded\)/);
});

test('gives the chain of imports', () => {
  const files = { 'CLAUDE.md': '# Shop\n\n@docs/a.md\n', 'docs/a.md': '@b.md\n', 'docs/b.md': notes(1) };
  expect(verdict(files, 'docs/b.md', 'claude')).toMatchObject({
    loaded: true,
    via: [
      { path: 'CLAUDE.md', line: 3 },
      { path: 'docs/a.md', line: 1 },
    ],
  });
});

test('gives the import that misses it', () => {
  const found = verdict({ 'CLAUDE.md': 'See the guide (@docs/a.md).\n', 'docs/a.md': notes(1) }, 'docs/a.md', 'claude');
  expect(found).toMatchObject({
    loaded: false,
    class: 'dropped',
    problems: [{ path: 'CLAUDE.md', line: 1 }],
    remedy: expect.stringContaining('@docs/a.md'),
  });
});

test('gives the YAML error and its line', () => {
  const path = '.agents/skills/ship/SKILL.md';
  const found = verdict({ [path]: skill('ship', 'metadata:\n\towner: ops\n') }, '.agents/skills/ship', 'codex');
  expect(found).toMatchObject({ loaded: false, problems: [{ cause: expect.stringContaining('tab'), path, line: 5 }] });
});

test('gives the limit, from the folder in which the agent starts', () => {
  const files = { 'AGENTS.md': 'a'.repeat(30_000), 'api/AGENTS.md': 'b'.repeat(5000) };
  expect(verdict(files, 'api/AGENTS.md', 'codex').class).toBe('onDemand');
  const found = verdict(files, 'api/AGENTS.md', 'codex', ['--cwd', 'api']);
  expect(found.parts.map((part) => part.class)).toEqual(['resident', 'dropped']);
  expect(found.problems[0].cause).toContain('32,768');
});

test("says where another agent's skill would have to be, and what a file beside a skill waits for", () => {
  const files = { '.agents/skills/ship/SKILL.md': skill('ship'), '.agents/skills/ship/steps.md': notes(1) };
  expect(verdict(files, '.agents/skills/ship/SKILL.md', 'claude')).toMatchObject({
    class: 'ignored',
    remedy: expect.stringContaining('.claude/skills/'),
  });
  expect(verdict(files, '.agents/skills/ship/steps.md', 'codex')).toMatchObject({
    class: 'onDemand',
    reason: expect.stringContaining('ship'),
  });
});

test("answers for a user's file from the repository in which the user stands", () => {
  const box = sandbox({ '~/.claude/CLAUDE.md': notes(1) });
  expect(box.json(['why', `${box.home}/.claude/CLAUDE.md`, '--harness', 'claude'])).toMatchObject({
    path: '~/.claude/CLAUDE.md',
    agents: [{ loaded: true }],
  });
});

test('a missing file is exit 2', () => {
  expect(sandbox().run(['why', 'CLAUDE.md'])).toMatchObject({
    status: 2,
    stderr: 'ctxtare: cannot read CLAUDE.md: no such file or folder\n',
  });
});
