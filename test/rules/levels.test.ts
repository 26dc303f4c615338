import { describe, expect, test } from 'vitest';
import { RULES } from '../../rules';
import { numberedLines, SOUND_SKILL } from '../../rules/example-files';
import { ALL_PROSE, auditTree, findingsOf } from '../support/audit';
import { sandbox } from '../support/sandbox';

const PROMPT = '---\nname: label-bugs\ndescription: Use when a bug report needs labels.\n---\n\nPick one label.\n';
const CLAUDE = { 'CLAUDE.md': 'Use tabs.\n' };
const levelsOf = (files, rule, settings) =>
  auditTree(files, settings).findings.flatMap((found) => (found.rule === rule ? found.severity : []));

test.each([
  ['a prompt in a folder that other tools use too', { ...CLAUDE, '.github/skills/label-bugs.md': PROMPT }, ['info']],
  ['several such prompts', { '.github/skills/a.md': PROMPT, '.github/skills/b.md': PROMPT }, ['info', 'info']],
  ["one file in a second agent's folder", { ...CLAUDE, '.gemini/skills/label-bugs.md': PROMPT }, ['info']],
  ['the only agent', { '.claude/skills/label-bugs.md': PROMPT }, ['error']],
  [
    'an agent with another sign',
    { '.github/copilot-instructions.md': 'Use tabs.\n', '.github/skills/label-bugs.md': PROMPT },
    ['error'],
  ],
])('a loose file fails a run only for an agent in real use: %s', (_, files, levels) => {
  expect(levelsOf(files, 'load/misplaced')).toEqual(levels);
});

test('an agent that the user names is in real use, and one that a comparison carries over is not', () => {
  const files = { ...CLAUDE, '.github/skills/label-bugs.md': PROMPT };
  expect(levelsOf(files, 'load/misplaced', { harnesses: ['copilot'] })).toEqual(['error']);
  expect(levelsOf(files, 'load/misplaced', { detectedHarnesses: ['copilot'] })).toEqual(['info']);
});

test('what only documentation says of an agent is a note', () => {
  expect(levelsOf({ '.cursor/rules/money.md': 'Use cents.\n' }, 'load/misplaced')).toEqual(['info']);
});

test('a reading of prose is a note, unless the owner raises the rule', () => {
  const files = { 'CLAUDE.md': '- Always squash commits.\n- Never squash commits.\n' };
  const rule = 'conflict/contradiction';
  expect(levelsOf(files, rule)).toEqual(['info']);
  expect(levelsOf(files, rule, { rules: { [rule]: 'error' } })).toEqual(['error']);
});

test('no reading of prose claims to be more than a note', () => {
  const heuristic = RULES.filter(({ evidence }) => evidence === 'heuristic');
  expect(heuristic.filter(({ severity }) => severity !== 'info').map(({ name }) => name)).toEqual([]);
});

describe('merged rules', () => {
  const RULE = 'Amounts are whole cents in every table and message, and are converted only when a page is rendered';
  const NEAR = { 'CLAUDE.md': `${RULE} for the customer.\n`, '.claude/rules/money.md': `Remember: ${RULE}.\n` };

  test('a former name switches off only what it stood for', () => {
    const files = { ...NEAR, '.claude/rules/again.md': `Use tabs.\n\n${NEAR['CLAUDE.md']}` };
    const found = (rules) => findingsOf(files, 'redundant/repeat', { rules });
    expect(found({})).toHaveLength(2);
    expect(found({ 'redundant/near-repeat': 'off' })).toEqual(['redundant/repeat .claude/rules/again.md:3']);
  });

  test.each(['scope/lookup', 'scope/topic', 'redundant/readme'])('the retired name %s is accepted', (name) => {
    const box = sandbox({
      'CLAUDE.md': 'Use tabs.\n',
      'ctxtare.config.json': JSON.stringify({ rules: { [name]: 'off' } }),
    });
    expect([box.run().status, box.run(['--explain', name]).status]).toEqual([0, 0]);
  });

  test('a rule that is off claims no text from the others', () => {
    const notes = numberedLines(8, 'The carrier signs each delivery event before it is sent.');
    const files = { 'CLAUDE.md': `# Shop\n\nAn online shop.\n\n## Adding endpoints\n\n${notes}` };
    expect(findingsOf(files, 'scope/', ALL_PROSE)).toEqual(['scope/procedure CLAUDE.md:5-14']);
    expect(findingsOf(files, 'scope/', { rules: { 'scope/*': 'on', 'scope/procedure': 'off' } })).toEqual([
      'scope/reference CLAUDE.md:5-14',
    ]);
  });

  test.each(['scope/procedure', 'scope/recipe', 'scope'])(
    'a rule that is off by default runs for --only %s',
    (name) => {
      const box = sandbox({
        'CLAUDE.md': `# Shop\n\nAn online shop.\n\n## Releasing\n\n${numberedLines(40, 'Sign the archive.')}`,
      });
      expect(box.run(['--fix', '--demote']).stdout).toBe('');
      expect(box.run(['--fix', '--demote', '--only', name]).stdout).toContain(
        '+++ b/.claude/skills/releasing/SKILL.md',
      );
    },
  );
});

test('a folder that moved and broke many links is told once', () => {
  const trees = ['alder', 'birch', 'cedar', 'elm'].flatMap((name) => [
    [`.gemini/skills/${name}/SKILL.md`, { link: `../../../trees/${name}/SKILL.md` }],
    [`trees/all/${name}/SKILL.md`, SOUND_SKILL],
  ]);
  const box = sandbox({ 'GEMINI.md': 'Use tabs.\n', ...Object.fromEntries(trees) });
  expect(box.json().findings).toHaveLength(4);
  expect(box.run().stdout.match(/load\/broken-link\].*/g)).toEqual([expect.stringContaining('(4 findings)')]);
});

test('a skill that its own agent takes fails no run for an agent that only AGENTS.md shows', () => {
  const files = {
    'AGENTS.md': 'Use tabs.\n',
    '.agents/skills/release/SKILL.md': `\ufeff${SOUND_SKILL}`,
    'opencode.json': '{}',
  };
  const levelIn = (more) =>
    auditTree({ ...files, ...more }).findings.find(({ rule }) => rule === 'load/rejected').severity;
  expect([levelIn({}), levelIn({ '.codex/config.toml': '' })]).toEqual(['info', 'error']);
});

test("a project may switch off a server that only the user's config defines", () => {
  const levels = (keys) => levelsOf({ '.codex/config.toml': `[mcp_servers.docs]\n${keys}\n` }, 'load/rejected-config');
  expect(levels('enabled = false')).toEqual(['info']);
  expect(levels('enabled = false\ntool_timeout_sec = 9')).toEqual(['info']);
  expect(levels('args = ["docs"]')).toEqual(['error']);
});
