import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { CLI, sandbox } from '../support/sandbox';

const FILES = {
  'CLAUDE.md': `${notes(2)}\n@docs/style.md\n\nThe report goes to \`docs/report.md\`.\n`,
  'docs/style.md': notes(2, 5),
  'docs/report.md': 'An earlier report.\n',
  '.claude/settings.json': '{}',
  'ctxtare.config.json': '{}',
  'skills/fold/SKILL.md': skill('fold'),
  'alias.md': { link: 'docs/style.md' },
  'choices.json': '{ "version": 1, "choices": [] }',
  '../home/.claude/settings.json': '{}',
};
const CALLS = [
  ['--output'],
  ['--fix', '--output'],
  ['fleet', '.', '--output'],
  ['fleet', '.', '--history'],
  ['shrink', '--output'],
  ['shrink', '--runner', 'exit 7', '--yes', '--save'],
];

function expectRefused(box, call, path) {
  const before = readFileSync(join(box.root, path));
  expect(box.run([...call, path])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/never overwrites|nothing was added to it/),
  });
  expect(readFileSync(join(box.root, path))).toEqual(before);
}

test.each([...CALLS, ['--baseline']].map((call) => [call.join(' '), call]))('%s overwrites no input', (_, call) => {
  const box = sandbox(FILES);
  for (const path of ['alias.md', '.claude/settings.json', 'ctxtare.config.json']) expectRefused(box, call, path);
});

test.each([
  [['--output'], '../home/.claude/settings.json'],
  [['--harness', 'codex', '--output'], 'CLAUDE.md'],
  [['--registry', '--output'], 'skills/fold/SKILL.md'],
  [['docs/report.md', '--output'], 'docs/report.md'],
  [['shrink', '--choices', 'choices.json', '--output'], 'choices.json'],
])('%j does not overwrite %s', (call, path) => expectRefused(sandbox(FILES), call, path));

test('a report replaces an earlier one that the instructions cite, and a baseline its predecessor', () => {
  const box = sandbox(FILES);
  expect(box.run(['--output', 'docs/report.md', '--baseline', 'base.json']).status).toBe(0);
  expect(box.run(['--compare', 'base.json', '--baseline', 'base.json']).status).toBe(0);
  expectRefused(box, ['--compare', 'base.json', '--output'], 'base.json');
});

test('two outputs cannot share a file', () => {
  expect(sandbox(FILES).run(['--output', 'a.json', '--baseline', './a.json'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would overwrite'),
  });
});

test('a user with no home folder gets an audit, which says so', () => {
  const noHome =
    "require('node:os').homedir = () => { throw Object.assign(new Error('uv_os_homedir'), { code: 'ERR_SYSTEM_ERROR' }); };";
  const box = sandbox({ 'CLAUDE.md': notes(2), '../no-home.cjs': noHome });
  const env = { HOME: '', USERPROFILE: '' };
  expect(box.spawn(process.execPath, ['--require', '../no-home.cjs', CLI], { env })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/CLAUDE\.md[\s\S]*no home folder/),
  });
});
