import { expect, test } from 'vitest';
import { auditTree } from '../support/audit';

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
