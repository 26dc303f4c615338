import { spawn } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { notes, skill } from '../support/files';
import { CLI, sandbox } from '../support/sandbox';

const places = ({ findings }) => findings.map(({ rule, severity, path }) => `${severity} ${rule} ${path}`);
const MISNAMED = skill('other');

test('a skill is checked alone, by its file or its folder', () => {
  const box = sandbox({
    'CLAUDE.md': '@docs/gone.md\n',
    '.claude/skills/ship/SKILL.md': skill('ship'),
    '.claude/skills/bad/SKILL.md': `\n${MISNAMED}`,
  });
  const byFolder = box.run(['.claude/skills/ship']);
  expect(byFolder).toMatchObject({ status: 0, stdout: box.run(['.claude/skills/ship/SKILL.md']).stdout });
  expect(byFolder.stdout).toMatch(
    /Claude Code +loaded +listing \d+ tokens, body \d+\n {2}Codex +would load +in \.agents\/skills\//,
  );
  expect(box.json(['.claude/skills/ship']).entries.map(({ kind }) => kind)).toEqual(['skill-listing', 'skill']);
});

test("in an agent's folder that agent is the standard, and elsewhere the specification", () => {
  const box = sandbox({ '.claude/skills/ship/SKILL.md': MISNAMED, 'skills/ship/SKILL.md': MISNAMED });
  expect(places(box.json(['.claude/skills/ship', 'skills/ship']))).toEqual([
    'error skill/name-mismatch skills/ship/SKILL.md',
    'info skill/name-mismatch .claude/skills/ship/SKILL.md',
  ]);
});

test('each agent says whether it would take a loose skill', () => {
  const { files } = sandbox({
    'ship/SKILL.md': '---\nname: ship\ndescription: Use when: a version is due\n---\n',
  }).json(['ship']);
  const outcomes = Object.fromEntries(files[0].agents.map(({ harness, ifInstalled }) => [harness, ifInstalled.status]));
  expect(outcomes).toMatchObject({ claude: 'listed', codex: 'listed', copilot: 'rejected' });
});

test('a skill outside any repository is checked too', () => {
  const box = sandbox({ 'ship/SKILL.md': MISNAMED, '~/.claude/skills/mine/SKILL.md': skill('mine') });
  rmSync(join(box.root, '.git'), { recursive: true });
  expect(places(box.json(['ship']))).toEqual(['error skill/name-mismatch ship/SKILL.md']);
  expect(places(box.json([], { cwd: 'ship' }))).toEqual(['error skill/name-mismatch ship/SKILL.md']);
  expect(box.json([join(box.home, '.claude/skills/mine')]).files[0].agents[0]).toMatchObject({
    harness: 'claude',
    loaded: true,
  });
});

test('an instruction file is checked from its own folder, and only its findings are shown', () => {
  const box = sandbox({ 'CLAUDE.md': '@docs/gone.md\n', 'api/CLAUDE.md': `${notes(1)}\n@lost.md\n` });
  const report = box.json(['api/CLAUDE.md']);
  expect(places(report)).toEqual(['error load/broken-import api/CLAUDE.md']);
  expect(report.files).toMatchObject([{ path: 'api/CLAUDE.md', cwd: 'api' }]);
});

test('a missing file among several is exit 2, and the rest is checked', () => {
  const { status, stdout, stderr } = sandbox({ 'ship/SKILL.md': MISNAMED }).run(['gone.md', 'ship']);
  expect({ status, stderr }).toEqual({ status: 2, stderr: 'ctxtare: cannot read gone.md: no such file or folder\n' });
  expect(stdout).toContain('skill/name-mismatch');
});

test('--watch runs again on each save, also one made by renaming', async () => {
  const box = sandbox({ 'ship/SKILL.md': skill('ship') });
  const child = spawn(process.execPath, [CLI, 'ship/SKILL.md', '--watch'], { cwd: box.root, env: box.env });
  onTestFinished(() => void child.kill());
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      output += chunk;
    });
  }
  const sees = async (text) => {
    await expect.poll(() => output.includes(text) && output.includes('watching'), { timeout: 60_000 }).toBe(true);
    output = '';
  };
  await sees('All clear');
  box.write({ 'ship/SKILL.md': MISNAMED });
  await sees('skill/name-mismatch');
  rmSync(join(box.root, 'ship/SKILL.md'));
  await sees('no such file');
  box.write({ 'ship/draft': skill('ship') });
  renameSync(join(box.root, 'ship/draft'), join(box.root, 'ship/SKILL.md'));
  await sees('All clear');
});
