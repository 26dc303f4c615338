import { expect, test } from 'vitest';
import { measureCompliance } from '../../src/audit/scores/compliance';
import { auditTree } from '../support/audit';
import { sandbox } from '../support/sandbox';

const PORT = { name: 'port', values: ['6543'], file: 'db.json', verified: true };
const RULE = 'Amounts are whole cents everywhere; convert them only when rendering.\n';

const complianceOf = (files, options) => measureCompliance(auditTree({ 'db.json': '{}', ...files }, options));

test.each([
  ['nothing wrong', 'See db.json.\n', [PORT], 100],
  ['an identifier: 35 × 4/5', 'Use port 7001.\n', [], 93],
  ['a copy and no reference: 35 × 4/5, 15 × 0', 'Use 6543.\n', [PORT], 78],
  ['a copy and a reference: 35 × 4/5, 15 × 1/2', 'Use 6543. See db.json.\n', [PORT], 85],
  ['an unverified fact of two: 15 × 1/2', 'Use tabs.\n', [PORT, { ...PORT, verified: false }], 92],
  ['a verified fact whose file is gone: 15 × 0', 'Use tabs.\n', [{ ...PORT, file: 'gone.json' }], 85],
  ['a duplicate: 15 × 4/5', `${RULE}\nUse tabs.\n\n${RULE}`, [], 97],
])('scores %s', (_, text, facts, score) => {
  expect(complianceOf({ 'CLAUDE.md': text }, { facts }).score).toBe(score);
});

test('is the same whether the rules are on or off, and counts a file that two agents read once', () => {
  const files = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': `Use port 7001.\n\n${RULE}\nUse tabs.\n\n${RULE}` };
  const scores = ['on', 'off'].map((level) => {
    const rules = { 'facts/*': level, 'redundant/*': level };
    return complianceOf(files, { rules, overrides: [{ files: ['*.md'], rules }] }).score;
  });
  expect(scores).toEqual([90, 90]);
});

test('finds the three kinds of stale memory', () => {
  const { staleMemory, score } = complianceOf({
    'README.md': RULE,
    '~/.claude/settings.json': '{"autoMemoryDirectory": "~/notes"}',
    '~/notes/MEMORY.md':
      '- [Money](money.md#cents)\n- [Old](gone.md)\n- see plain.md.\n- [Web](https://till.io/a.md)\n',
    '~/notes/money.md': `# Money\n- ${RULE}`,
    '~/notes/plain.md': 'Short.\n',
    '~/notes/lost.md': 'Short.\n',
  });
  expect(staleMemory).toEqual([
    { kind: 'orphaned topic', path: '~/notes/lost.md', line: 1 },
    { kind: 'dead index line', path: '~/notes/MEMORY.md', line: 2 },
    { kind: 'already in the repository', path: '~/notes/money.md', line: 2 },
  ]);
  expect(score).toBe(91);
});

test('--compare shows it before and after, against a baseline and a revision', () => {
  const config = JSON.stringify({ facts: [PORT] });
  const box = sandbox({ 'CLAUDE.md': 'Use 6543.\n', 'db.json': '{}', 'ctxtare.config.json': config });
  box.git('add', '.');
  box.git('commit', '-m', 'first');
  box.run(['--baseline', '../base.json']);
  box.write({ 'CLAUDE.md': 'See db.json.\n' });
  expect(box.run(['--compare', '../base.json']).stdout).toContain('Compliance: 78 before, 100 after');
  expect(box.json(['--compare', 'HEAD']).comparison.compliance).toEqual({ before: 78, after: 100 });
});
