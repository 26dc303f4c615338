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

test('a named file is found although its name starts with that of another', () => {
  const [short, long] = ['ops/ship', 'ops/ship-web'].map((name) => `.claude/skills/${name}/SKILL.md`);
  const files = { [short]: SOUND_SKILL, [long]: SOUND_SKILL, 'list.json': '["skills/ops/ship-web"]' };
  expect(found('load/misplaced', files).flatMap(({ path, proposal }) => (proposal ? path : []))).toEqual([short]);
});

test.each([
  ['by its path', { 'CLAUDE.md': 'To publish, read .claude/skills/release.md.\n' }, undefined],
  [
    'through an index',
    { 'CLAUDE.md': 'See .claude/skills/index.md.\n', '.claude/skills/index.md': '- release.md\n' },
    undefined,
  ],
  ['in no way', { 'CLAUDE.md': 'Use tabs.\n' }, 'error'],
])('a loose skill that the instructions lead to %s', (_, files, level) => {
  expect(found('load/misplaced', { ...files, '.claude/skills/release.md': SOUND_SKILL })[0]?.severity).toBe(level);
});

test("an installer's skills folder is no sign of Codex", () => {
  const files = {
    'CLAUDE.md': numberedLines(3, 'Keep each change small.'),
    '.agents/skills/release/SKILL.md': SOUND_SKILL,
  };
  expect(found('agents/no-instructions', files)).toHaveLength(1);
  expect(found('agents/no-instructions', { ...files, 'skills-lock.json': '{}' })).toEqual([]);
});

test("another agent's tool names are not respelt", () => {
  const withTools = (tools) => ({
    '.claude/skills/find/SKILL.md': `---\nname: find\ndescription: Use to find.\nallowed-tools: ${tools}\n---\nGo.\n`,
  });
  expect(outcome('load/invalid-value', withTools('Bash web_search'))).toEqual([['warn', true]]);
  expect(outcome('load/invalid-value', withTools('terminal web_search'))).toEqual([]);
});

test("a repository of dotfiles keeps the user's own instructions in place", () => {
  const files = { '.gemini/GEMINI.md': 'Use tabs.\n', '.gemini/settings.json': '{}' };
  expect(outcome('load/misplaced', files)).toEqual([['error', true]]);
  expect(outcome('load/misplaced', { ...files, '.zshrc': '' })).toEqual([]);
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

test('a guide that a site leaves out gets no file beside it', () => {
  const files = { 'AGENTS.md': 'Use tabs.\n', 'CLAUDE.md': '@AGENTS.md\n', 'docs/AGENTS.md': CENTS };
  expect(outcome('agents/unseen-instructions', files)).toEqual([['info', true]]);
  expect(outcome('agents/unseen-instructions', { ...files, 'docs/_config.yml': 'exclude: [AGENTS.md]\n' })).toEqual([
    ['info', false],
  ]);
});

test('copies that differ as they did from the start have not drifted', () => {
  const copy = (tool) => `${numberedLines(12, 'Keep each change small and tested.')}Test with ${tool}.\n`;
  const drifts = (...commits) =>
    auditOf(withHistory({ 'README.md': '' }, ...commits)).findings.filter(
      ({ rule }) => rule === 'agents/drifted-copies',
    ).length;
  expect(drifts({ 'AGENTS.md': copy('npm'), 'GEMINI.md': copy('pnpm') })).toBe(0);
  expect(drifts({ 'AGENTS.md': copy('npm'), 'GEMINI.md': copy('npm') }, { 'GEMINI.md': copy('pnpm') })).toBe(1);
});

test('an @ in the words of a link is no failed import', () => {
  const importsOf = (line) => found('load/ignored-import', { 'GEMINI.md': `${line}\n`, 'docs/tools.md': CENTS }).length;
  expect([importsOf('[@docs/tools.md](docs/tools.md)'), importsOf('[@docs/tools.md]')]).toEqual([0, 1]);
});

test("a plugin's one skill right in its skills folder loads, and may name the user's .env", () => {
  const box = withHistory({
    '.claude-plugin/plugin.json': '{"name":"release","skills":["./skills/"]}',
    'skills/SKILL.md': `${SOUND_SKILL}Keys are in \${CLAUDE_PLUGIN_ROOT}/.env.\n`,
  });
  expect(box.json(['--registry']).findings).toEqual([]);
});

test('a hidden file that says the same in other sentences is no loss', () => {
  const hidden = (text) => found('load/shadowed', { 'AGENTS.md': `Plant ${WORDS}.\n`, 'CLAUDE.md': text }).length;
  expect([hidden(`We grow ${WORDS} here.\n`), hidden(CENTS)]).toEqual([0, 1]);
});

test('backticks are not put inside a call', () => {
  const garbled = (text) => outcome('load/garbled-mention', { 'GEMINI.md': text, '.gemini/settings.json': '{}' });
  expect(garbled('id String @id\n')).toEqual([['warn', true]]);
  expect(garbled('id String @id @default(cuid())\n')).toEqual([['warn', false]]);
});

test('no import is advised for a file that opens by pointing back', () => {
  const hidden = (opening) =>
    found('load/shadowed', {
      'AGENTS.md': `# Guide\n\n${opening}\n\n${numberedLines(60)}`,
      'CLAUDE.md': 'Use tabs.\n',
    });
  expect(hidden('Welcome.')).toHaveLength(1);
  expect(hidden('Read CLAUDE.md first.')).toEqual([]);
});

test.each(['v1', 'alt'])('an earlier copy of a rule is not switched on: %s', (mark) => {
  const copy = { [`.claude/rules/commits-${mark}.mdc`]: 'Sign every commit.\n' };
  expect(outcome('load/misplaced', copy)).toEqual([['error', true]]);
  expect(outcome('load/misplaced', { ...copy, '.claude/rules/commits.md': 'Squash.\n' })).toEqual([['error', false]]);
});

test('a shared folder without skills shows no agent that lacks instructions', () => {
  const lacking = (path) => found('agents/no-instructions', { 'CLAUDE.md': numberedLines(9), [path]: SOUND_SKILL });
  expect(lacking('.agents/skills/release/SKILL.md')).toHaveLength(1);
  expect(lacking('.agents/plans/release.md')).toEqual([]);
});
