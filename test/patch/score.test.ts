import { expect, test } from 'vitest';
import { SOUND_SKILL } from '../../rules/example-files';
import { makeScorecard, scoreFile } from '../../src/audit/scores/scorecard';
import { auditTree } from '../support/audit';
import { sandbox } from '../support/sandbox';
import { steps } from './support';

const many = (count) => Array.from({ length: count }, (_, index) => index + 1);
const scoreOf = (tokens, cited, broken, shared) =>
  scoreFile({
    path: 'a.md',
    isRoot: false,
    tokens,
    citedBy: many(cited).map(String),
    brokenReferences: many(broken),
    overlapsWith: many(shared).map(String),
  });
const filesOf = (tree) => Object.fromEntries(makeScorecard(auditTree(tree)).files.map((file) => [file.path, file]));

test.each([
  [[499, 5, 0, 0], [2, 2, 2, 2], 'KEEP'],
  [[500, 5, 0, 0], [1, 2, 2, 2], 'KEEP'],
  [[1500, 4, 0, 0], [1, 1, 2, 2], 'TRIM'],
  [[1500, 1, 1, 0], [1, 1, 1, 2], 'TRIM'],
  [[1500, 1, 2, 1], [1, 1, 1, 1], 'DEMOTE'],
  [[1501, 1, 2, 1], [0, 1, 1, 1], 'DEMOTE'],
  [[1501, 0, 2, 1], [0, 0, 1, 1], 'CUT'],
  [[1501, 0, 3, 2], [0, 0, 0, 0], 'CUT'],
])('%j scores %j: %s', (facts, scores, verdict) => {
  const score = scoreOf(...facts);
  expect([Object.values(score.scores), score.verdict]).toEqual([scores, verdict]);
  expect(score.recommendation === undefined).toBe(verdict === 'KEEP');
});

test('only a CUT that is cited advises ablate', () => {
  expect(scoreOf(2000, 1, 3, 2).recommendation).toContain('ctxtare ablate a.md');
  expect(scoreOf(2000, 0, 3, 2).recommendation).not.toContain('ablate');
});

test('a file is cited by its path from the root or from the citer, or by a name that only it has', () => {
  const files = filesOf({
    'CLAUDE.md': '@AGENTS.md\n\nSee .claude/rules/sql.md.\n',
    'AGENTS.md': 'One.\n',
    '.claude/rules/sql.md': 'This is sql.md.\n',
    '.claude/skills/release/SKILL.md': `${SOUND_SKILL}[SQL](../../rules/sql.md#names)\n`,
    'docs/a.md': 'Read `sql.md`.\n',
    'docs/b.md': 'Read nosql.md and other/sql.md.\n',
  });
  expect(files['.claude/rules/sql.md'].citedBy).toEqual(['.claude/skills/release/SKILL.md', 'CLAUDE.md', 'docs/a.md']);
  expect([files['CLAUDE.md'].scores.loadBearing, files['AGENTS.md'].scores.loadBearing]).toEqual([2, 2]);
});

test('files overlap by three headings or by a passage, however it is wrapped', () => {
  const headed = (...titles) => titles.map((title) => `## ${title}\n\nOne.\n`).join('\n');
  const passage = 'Every price is stored in cents and converted only at the edge of the system.';
  const files = filesOf({
    'CLAUDE.md': `${headed('A', 'B', 'C')}\n${passage}\n`,
    '.claude/rules/three.md': headed('A', 'B', 'C'),
    '.claude/rules/two.md': headed('A', 'B', 'D'),
    '.claude/rules/wrapped.md': `- ${passage.replace('and ', 'and\n  ')}\n`,
  });
  expect(files['CLAUDE.md'].overlapsWith).toEqual(['.claude/rules/three.md', '.claude/rules/wrapped.md']);
  expect(files['.claude/rules/two.md'].overlapsWith).toEqual([]);
});

test('the worst file comes first, and the listing gets a line without a verdict', () => {
  const { stdout, status } = sandbox({
    'CLAUDE.md': 'One.\n',
    '.claude/rules/long.md': steps('a', 120),
    '.claude/skills/release/SKILL.md': SOUND_SKILL,
  }).run(['score']);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/DEMOTE .*long\.md\n.+\nKEEP .*CLAUDE\.md\n\nSkill listing: 1 entry/),
  ]);
});

test('integrity counts the broken paths of a file', () => {
  const files = filesOf({ 'CLAUDE.md': '- See `src/gone.ts`.\n- See `src/main.ts`.\n', 'src/main.ts': '' });
  expect(files['CLAUDE.md']).toMatchObject({ brokenReferences: [1], scores: { integrity: 1 } });
});

test('the memory index can only be shortened, and the report ends with the call that shrinks the rest', () => {
  const box = sandbox({ 'CLAUDE.md': 'Prices are in cents.\n' });
  const memory = `~/.claude/projects/${box.root.replace(/[^a-zA-Z0-9]/g, '-')}/memory/MEMORY.md`;
  box.write({ [memory]: steps('the close', 180) });
  expect(box.json(['score']).files[0]).toMatchObject({
    path: memory,
    verdict: 'TRIM',
    recommendation: expect.stringContaining('can only be shortened'),
  });
  for (const command of ['score', 'plan']) {
    expect(box.run([command, '--harness', 'claude']).stdout).toMatch(/ ctxtare shrink --harness claude\n$/);
  }
});
