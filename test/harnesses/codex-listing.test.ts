import { expect, test } from 'vitest';
import { costOfTable } from '../../src/harnesses/codex/skill-budget';
import { auditTree } from '../support/audit';

// Markers in a recording cannot show these, so they were read from the requests of Codex 0.177.3.

test.each([
  [142, 0],
  [143, 1],
  [145, 1],
  [213, 18],
])('a table of roots of %i bytes takes %i tokens of the budget', (bytes, tokens) => {
  expect(costOfTable('x'.repeat(bytes))).toBe(tokens);
});

test("the built-in root is numbered after .codex/skills and the user's, and before .agents/skills", () => {
  const skill = (name) => `---\nname: ${name}\ndescription: Trims pots\n---\n`;
  const files = {
    '.codex/skills/a/SKILL.md': skill('a'),
    '.agents/skills/b/SKILL.md': skill('b'),
    '~/.agents/skills/c/SKILL.md': skill('c'),
  };
  const [{ context }] = auditTree(files, { harnesses: ['codex'] }).agents;
  expect(context.entries.filter(({ kind }) => kind === 'skill-listing').map(({ text }) => text)).toEqual([
    '- a: (file: r0/a/SKILL.md)\n',
    '- b: (file: r3/b/SKILL.md)\n',
    '- c: (file: r1/c/SKILL.md)\n',
  ]);
});
