import { chmodSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyDiff, auditFolder } from '../../calibration/patches/check';
import { SOUND_SKILL } from '../../rules/example-files';
import { planPatch } from '../../src/patch';
import { isWindows } from '../support/platform';
import { sandbox } from '../support/sandbox';
import { chosen, steps, useObedientRules } from './support';

useObedientRules();

describe('all else stays byte for byte', () => {
  test.each([
    ['CRLF', 'a\r\n\r\nDROP\r\n\r\nb\r\n', 'a\r\n\r\nb\r\n'],
    ['mixed line endings', '- a\n- DROP\r\n- b\r\n- c\n', '- a\n- b\r\n- c\n'],
    ['a byte-order mark', '\xef\xbb\xbfDROP\n\na\n', '\xef\xbb\xbfa\n'],
    [
      'bytes that are not UTF-8',
      '- caf\xe9 \xf0\x9f\n- DROP \xff\n- \xe2\x82 b\n',
      '- caf\xe9 \xf0\x9f\n- \xe2\x82 b\n',
    ],
    ['no final newline', '- DROP\n- a', '- a'],
    ['a last line without newline that goes', '- a\n- DROP', '- a\n'],
    ['lines that look like a diff', '-- a\n\n++ b\n\nDROP\n\n\\ c\n', '-- a\n\n++ b\n\n\\ c\n'],
  ])('%s', (_, before, after) => {
    expect(chosen({ 'CLAUDE.md': Buffer.from(before, 'latin1') }).read('CLAUDE.md', 'latin1')).toBe(after);
  });

  test('in a line that is repaired', () => {
    const rule = Buffer.from('---\r\nglobs: "caf\xe9/*"\r\n---\r\nOne.\r\n', 'latin1');
    const { read } = chosen({ '.claude/rules/a.md': rule });
    expect(read('.claude/rules/a.md', 'latin1')).toBe('---\r\npaths: "caf\xe9/*"\r\n---\r\nOne.\r\n');
  });

  test('in text that moves', () => {
    const section = `## Glossary\n\n${steps('caf\xe9')}`.replaceAll('\n', '\r\n');
    const { read } = chosen({ 'CLAUDE.md': Buffer.from(`One.\r\n\r\n${section}`, 'latin1') }, { demote: true });
    expect(read('docs/agents/glossary.md', 'latin1')).toBe(section);
    expect(read('CLAUDE.md')).not.toMatch(/[^\r]\n/);
  });
});

test.each(['two words.md', '規則 ü.md', 'a"b\\c\td.md'])('a file called %j is edited and renamed', (name) => {
  const { read } = chosen({ [`.claude/rules/${name}c`]: '- a\n- DROP\n' });
  expect([read(`.claude/rules/${name}c`), read(`.claude/rules/${name}`)]).toEqual([undefined, '- a\n']);
});

test('the real file behind a link is edited, once', () => {
  const { read, box, changes } = chosen({ 'AGENTS.md': '- a\n- DROP\n', 'CLAUDE.md': { link: 'AGENTS.md' } });
  expect([read('AGENTS.md'), changes.length]).toEqual(['- a\n', 1]);
  expect(lstatSync(join(box.root, 'CLAUDE.md')).isSymbolicLink()).toBe(true);
});

test('a misplaced skill moves with its files, and its links still hold', () => {
  const { read } = chosen({
    '.claude/skills/ops/release/SKILL.md': `${SOUND_SKILL}[a](../../../../README.md) [b](logo.png)\n`,
    '.claude/skills/ops/release/logo.png': Buffer.from([0, 1, 255]),
    '.claude/skills/ops/release/empty': '',
    'README.md': 'Hello.\n',
  });
  expect(read('.claude/skills/release/SKILL.md')).toBe(`${SOUND_SKILL}[a](../../../README.md) [b](logo.png)\n`);
  expect([read('.claude/skills/release/logo.png', 'hex'), read('.claude/skills/release/empty')]).toEqual([
    '0001ff',
    '',
  ]);
});

// Windows has no executable bit.
test.skipIf(isWindows).each(['git', 'patch'])('a script stays executable when %s moves it', (tool) => {
  const { root } = sandbox({
    '.claude/skills/ops/release/SKILL.md': SOUND_SKILL,
    '.claude/skills/ops/release/run': 'true\n',
  });
  chmodSync(join(root, '.claude/skills/ops/release/run'), 0o755);
  expect(applyDiff(root, planPatch(auditFolder(root)).diff(), tool)).toBeUndefined();
  expect(statSync(join(root, '.claude/skills/release/run')).mode & 0o100).toBe(0o100);
});

test('a repair that uncovers another is followed by it', () => {
  const { read } = chosen({ '.claude/rules/a.mdc': '---\nglobs: "*.go"\n---\nOne.\n' });
  expect(read('.claude/rules/a.md')).toBe('---\npaths: "*.go"\n---\nOne.\n');
});

describe('a credential', () => {
  const token = ['ghp', 'R8kQz3VbN1xT7mLc5WdY2hJf9PsA4uGe6KoB'].join('_');

  test('is kept out of the context lines', () => {
    const { diff, read } = chosen({ 'CLAUDE.md': `- ${token}\n- a\n- DROP\n- b\n` });
    expect(diff().toString()).not.toContain(token);
    expect(read('CLAUDE.md')).toBe(`- ${token}\n- a\n- b\n`);
  });

  test('beside a change keeps that change out of the patch', () => {
    const { read, reasons } = chosen({ 'CLAUDE.md': `- ${token}\n- DROP 1\n- a\n- b\n- DROP 2\n` });
    expect(read('CLAUDE.md')).toBe(`- ${token}\n- DROP 1\n- a\n- b\n`);
    expect(reasons).toEqual([expect.stringContaining('credential')]);
  });
});
