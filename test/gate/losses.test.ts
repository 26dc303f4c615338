import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { changed, newFindings } from './support';

const GUIDE = notes(8);
const STYLE = `## Style\n\n${notes(6, 20)}`;
const SKILL = '.claude/skills/fold/SKILL.md';
const lost = (path, severity = 'warn') => [`${severity} load/no-longer-reached ${path}`];
const grave = (findings) => findings.filter((finding) => !finding.startsWith('info '));

describe('text that is still in the tree but out of reach', () => {
  test.each([
    [
      'an import is removed',
      { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': GUIDE },
      { 'CLAUDE.md': 'Be careful.\n' },
      lost('AGENTS.md'),
    ],
    [
      'a link is removed',
      { 'GEMINI.md': { link: 'AGENTS.md' }, 'AGENTS.md': GUIDE },
      { 'GEMINI.md': null },
      lost('AGENTS.md'),
    ],
    [
      'a file gets a name that nobody reads',
      { 'CLAUDE.md': GUIDE },
      { 'CLAUDE.md': null, 'CLAUDE.md.txt': GUIDE },
      lost('CLAUDE.md.txt'),
    ],
    [
      'a section moves without a pointer',
      { 'AGENTS.md': GUIDE + STYLE },
      { 'AGENTS.md': GUIDE, 'docs/style.md': STYLE },
      lost('docs/style.md'),
    ],
    [
      'a skill leaves its folder',
      { [SKILL]: skill('fold') },
      { [SKILL]: null, 'tools/fold/SKILL.md': skill('fold') },
      lost('tools/fold/SKILL.md'),
    ],
    [
      'a setting excludes it',
      { 'CLAUDE.md': GUIDE, '.claude/rules/a.md': STYLE },
      { '.claude/settings.json': '{"claudeMdExcludes":["**/a.md"]}' },
      lost('.claude/rules/a.md'),
    ],
    [
      'more is pushed past a known cut',
      { 'AGENTS.md': notes(700) },
      { 'AGENTS.md': notes(30, 900) + notes(700) },
      lost('AGENTS.md'),
    ],
  ])('fails when %s', (_, before, after, expected) => {
    const box = changed(before, after);
    expect(grave(newFindings(box))).toEqual(expected);
    expect(box.run(['--compare', 'base']).status).toBe(1);
  });

  test('passes when an edit moves a known cut by a few lines', () => {
    const box = changed({ 'AGENTS.md': notes(700) }, { 'AGENTS.md': notes(5, 900) + notes(700) });
    expect(newFindings(box)).toEqual([expect.stringMatching(/^info load\/no-longer-reached/)]);
  });

  test.each([
    ['deleted', { 'CLAUDE.md': GUIDE }],
    ['commented out', { 'CLAUDE.md': `${GUIDE}\n<!--\n${STYLE}-->\n` }],
    [
      'pointed to',
      { 'CLAUDE.md': `${GUIDE}\nBefore you format, read [the style](docs/style.md).\n`, 'docs/style.md': STYLE },
    ],
    ['pointed to by its folder', { 'CLAUDE.md': `${GUIDE}\nThe guides are in \`docs/\`.\n`, 'docs/style.md': STYLE }],
    ['moved to a folder of its own', { 'CLAUDE.md': GUIDE, 'web/CLAUDE.md': STYLE }],
    ['moved into a skill', { 'CLAUDE.md': GUIDE, [SKILL]: skill('fold') + STYLE }],
    ['moved to a name that the agent also reads', { 'CLAUDE.md': null, 'AGENTS.md': GUIDE + STYLE }],
    ['archived', { 'CLAUDE.md': GUIDE, 'docs/archive/style.md': STYLE }],
    ['moved to the README', { 'CLAUDE.md': GUIDE, 'README.md': STYLE }],
  ])('passes when it is %s', (_, after) => {
    expect(grave(newFindings(changed({ 'CLAUDE.md': GUIDE + STYLE }, after)))).toEqual([]);
  });

  test('passes when a copy was there all along', () => {
    const box = changed(
      { 'CLAUDE.md': GUIDE + STYLE, 'docs/old-style.md': STYLE },
      { 'CLAUDE.md': GUIDE, 'docs/old-style.md': `${STYLE}More.\n` },
    );
    expect(newFindings(box)).toEqual([]);
  });

  test('is told once when another finding names the cause', () => {
    const box = changed(
      { [SKILL]: skill('fold'), 'CLAUDE.md': GUIDE },
      { [SKILL]: null, '.claude/skills/fold.md': skill('fold') },
    );
    expect(newFindings(box)).toEqual(['error load/misplaced .claude/skills/fold.md']);
  });

  test('is seen in a library', () => {
    const before = { 'skills/fold/SKILL.md': skill('fold'), 'skills/dye/SKILL.md': skill('dye') };
    const box = changed(before, { 'skills/fold/SKILL.md': null, 'skills/fold/skill.md': skill('fold') });
    expect(box.run(['--compare', 'base', '--registry'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('fold/skill.md'),
    });
  });

  test('is seen against a baseline, in place and after a move', () => {
    const box = sandbox({ 'CLAUDE.md': '@docs/guide.md\n', 'docs/guide.md': GUIDE, [SKILL]: skill('fold') });
    box.run(['--baseline', 'base.json']);
    box.write({ 'CLAUDE.md': 'Be careful.\n' });
    renameSync(join(box.root, '.claude/skills'), join(box.root, 'kit'));
    expect(newFindings(box, [], 'base.json')).toEqual([...lost('docs/guide.md'), ...lost('kit/fold/SKILL.md')]);
  });
});

describe('the agents', () => {
  test('include one whose file has changed its letter case', () => {
    const box = changed({ 'CLAUDE.md': GUIDE, 'AGENTS.md': 'Use tabs.\n' }, { 'CLAUDE.md': null, 'Claude.md': GUIDE });
    expect(box.run(['--compare', 'base'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Claude Code') });
    expect(box.json().findings.map(({ path }) => path)).toContain('Claude.md');
  });

  test('include those that only one side shows', () => {
    const box = changed({ 'GEMINI.md': GUIDE }, { 'GEMINI.md': null, 'CLAUDE.md': STYLE });
    expect(box.json(['--compare', 'base']).comparison.agents).toMatchObject([
      { harness: 'claude', before: 0 },
      { harness: 'gemini' },
    ]);
  });

  test('include one that is newer than the baseline, without judging its growth', () => {
    const box = sandbox({ 'AGENTS.md': GUIDE });
    box.run(['--baseline', 'base.json']);
    box.write({ 'GEMINI.md': `${STYLE}\n@docs/gone.md\n` });
    const { comparison } = box.json(['--compare', 'base.json', '--max-growth', '0']);
    expect(comparison.new).toContainEqual(expect.objectContaining({ rule: 'load/broken-import', path: 'GEMINI.md' }));
    expect(comparison.agents.filter(({ overLimit }) => overLimit)).toEqual([]);
    expect(comparison.caveats).toEqual([expect.stringContaining('Gemini CLI')]);
  });
});

test('a known fault that moves with its text is not new', () => {
  const text = `${GUIDE}\nSee [the plan](docs/plan.md).\n`;
  const box = changed({ 'CLAUDE.md': text }, { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': text });
  expect(box.json().findings.filter(({ severity }) => severity !== 'info')).toHaveLength(1);
  expect(box.json(['--compare', 'base', '--harness', 'claude']).comparison).toMatchObject({ new: [], fixed: [] });
});
