import { expect, test } from 'vitest';
import { numberedLines, SOUND_SKILL } from '../../rules/example-files';
import { auditOf } from '../support/audit';
import { withHistory } from '../support/history';

const found = (rule, files) => auditOf(withHistory(files)).findings.filter((finding) => finding.rule === rule);
const outcome = (rule, files) => found(rule, files).map(({ severity, proposal }) => [severity, !!proposal]);

test('a misplaced file that another one names is left to its owner', () => {
  const files = { '.claude/skills/ops/release/SKILL.md': SOUND_SKILL };
  expect(outcome('load/misplaced', files)).toEqual([['error', true]]);
  const [named] = found('load/misplaced', { ...files, 'tools/sync.sh': 'cp -r .claude/skills/ops/release out\n' });
  expect([named.proposal, named.help]).toEqual([undefined, expect.stringContaining('its path in tools/sync.sh')]);
});

test("a repository of dotfiles keeps the user's own instructions in place", () => {
  const files = { '.gemini/GEMINI.md': 'Use tabs.\n', '.gemini/settings.json': '{}' };
  expect(outcome('load/misplaced', files)).toEqual([['error', true]]);
  expect(outcome('load/misplaced', { ...files, '.zshrc': '' })).toEqual([['info', false]]);
});

test('a link under the wrong name is no fault when its target loads', () => {
  expect(outcome('load/misplaced', { 'AGENTS.md': 'Use tabs.\n', 'claude.md': { link: 'AGENTS.md' } })).toEqual([]);
});

const WORDS = 'alder birch cedar hazel larch maple rowan spruce willow poplar walnut acacia cherry linden laurel';
const CENTS = 'Amounts are whole cents. Never store a price as a float.\n';
const sharing = (body, more) =>
  outcome('agents/unseen-instructions', {
    'AGENTS.md': 'Keep commits small.\n',
    'CLAUDE.md': '@AGENTS.md\n',
    '.cursor/rules/money.mdc': `---\nalwaysApply: true\n---\n${body}`,
    ...more,
  });

test.each([
  ['a plain rule', CENTS, {}, [['info', true]]],
  ['a long one', numberedLines(300, 'Amounts are whole cents.'), {}, [['info', false]]],
  ['one that speaks to its agent', `${CENTS}Cursor asks before it edits a price.\n`, {}, [['info', false]]],
  ['one that is cited', CENTS, { 'src/fee.ts': '// See .cursor/rules/money.mdc\n' }, [['info', false]]],
  ['one that is said in other words', `Plant ${WORDS}.\n`, { 'AGENTS.md': `We grow ${WORDS} here.\n` }, []],
])('a rule is shared with the other agents only if it can move as it is: %s', (_, body, more, expected) => {
  expect(sharing(body, more)).toEqual(expected);
});

test("Codex's limit fails no run where AGENTS.md is there for OpenCode", () => {
  const long = { 'AGENTS.md': numberedLines(900, 'Keep each change small and tested.') };
  const levelWith = (more) => found('load/cut', { ...long, ...more }).map(({ severity }) => severity);
  expect(levelWith({})).toEqual(['error']);
  expect(levelWith({ 'opencode.json': '{}' })).toEqual(['info']);
  expect(levelWith({ 'opencode.json': '{}', '.codex/config.toml': '' })).toEqual(['error']);
});

test('an installed skill that only its maker wants started by hand is a note', () => {
  const files = {
    '.claude/skills/deploy/SKILL.md':
      '---\nname: deploy\ndescription: Use to deploy.\ndisable-model-invocation: true\n---\nGo.\n',
    'opencode.json': '{}',
  };
  expect(outcome('agents/manual-skills', files)).toEqual([['warn', false]]);
  expect(outcome('agents/manual-skills', { ...files, 'skills-lock.json': '{"skills":{"deploy":{}}}' })).toEqual([
    ['info', false],
  ]);
});
