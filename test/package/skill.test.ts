import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HARNESSES } from '../../src/harnesses';
import { PROJECT, sandbox } from '../support/sandbox';

const SKILL = readFileSync(join(PROJECT, '.agents/skills/ctxtare/SKILL.md'), 'utf8');

test.each(HARNESSES.filter(({ skills }) => skills))(
  "the package's skill costs $label at most 100 tokens, with no findings",
  ({ id, skills }) => {
    const { entries, findings } = sandbox({ [`${skills.folders[0]}/ctxtare/SKILL.md`]: SKILL }).json(['--harness', id]);
    expect(entries.find(({ kind }) => kind === 'skill-listing').tokens).toBeLessThanOrEqual(100);
    expect(findings).toEqual([]);
  },
);

test('it meets the specification', () => {
  expect(sandbox({ 'ctxtare/SKILL.md': SKILL }).json(['ctxtare']).findings).toEqual([]);
});

test('each command in its table runs', () => {
  const box = sandbox({ 'ctxtare/SKILL.md': SKILL });
  const commands = [...SKILL.matchAll(/\| `ctxtare ([^`\\]+)/g)].map(([, args]) =>
    args
      .trim()
      .replace(/FILE|path\/to\/SKILL\.md/, 'ctxtare/SKILL.md')
      .replace('RULE', 'load/cut')
      .split(' '),
  );
  expect(commands.map((args) => box.run(args).status)).toEqual([0, 0, 0, 0, 0, 0]);
});
