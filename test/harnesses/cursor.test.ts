import { expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { loadTree } from './support';

const load = (files) => loadTree('cursor', files);

test('the front matter of a rule decides its class, and need not be YAML', () => {
  const { classes, entries, faults, builtInCharacters } = load({
    '.cursor/rules/always.mdc': withFrontMatter('globs: *.ts\nalwaysApply: true'),
    '.cursor/rules/asked.mdc': withFrontMatter('description: Use when: releasing\nglobs:\nalwaysApply: false'),
    '.cursor/rules/manual.mdc': withFrontMatter('alwaysApply: false'),
    '.cursor/rules/sql/scoped.mdc': withFrontMatter('globs: *.sql, db/**/*.{ts,js}'),
    'api/.cursor/rules/always.mdc': withFrontMatter('alwaysApply: true'),
  });
  expect(classes).toEqual([
    'resident rule .cursor/rules/always.mdc',
    'resident rule-listing .cursor/rules/asked.mdc',
    'onDemand rule .cursor/rules/asked.mdc',
    'onDemand rule .cursor/rules/manual.mdc',
    'onDemand rule .cursor/rules/sql/scoped.mdc',
    'onDemand rule api/.cursor/rules/always.mdc',
  ]);
  expect(entries[4].scope.globs).toEqual(['*.sql', 'db/**/*.{ts,js}']);
  expect(faults).toEqual([]);
  expect(builtInCharacters).toBeUndefined();
});

test('rules that end in .md are one finding, labelled as documented', () => {
  const rule = withFrontMatter('alwaysApply: true');
  const { findings } = load({
    '.cursor/rules/a.md': rule,
    '.cursor/rules/b.md': rule,
    '.cursor/rules/README.md': rule,
  });
  expect(findings).toMatchObject([
    { rule: 'load/misplaced', message: expect.stringMatching(/Cursor \(documented\).*2 files/) },
  ]);
  expect(findings[0].proposal.edits).toHaveLength(2);
});

test('manual and scoped skills are not listed', () => {
  const skill = (name, more) => ({
    [`.cursor/skills/${name}/SKILL.md`]: withFrontMatter(`name: ${name}\ndescription: >\n  Use for ${name}.\n${more}`),
  });
  expect(
    load({
      ...skill('a', 'license: MIT'),
      ...skill('b', 'disable-model-invocation: true'),
      ...skill('c', 'paths:\n  - "db/**"'),
    }).text,
  ).toBe('a: Use for a.\n');
});
