import { expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { loadTree } from './support';

const load = (files, options) => loadTree('copilot', files, options);

test('an import follows its mention, and a repeat is only named', () => {
  const source = '<imported_custom_instruction source="/home/user/project/a.md"';
  expect(load({ 'AGENTS.md': 'Read @a.md. Or @a.md\n', 'a.md': '\nUse tabs.\n' }).text).toBe(
    `<custom_instruction>\nRead @a.md\n\n${source}>\nUse tabs.\n</imported_custom_instruction>. Or @a.md\n\n${source} skipped="already-loaded" />\n\n</custom_instruction>\n\n`,
  );
});

test('an import from the root is repaired in .github', () => {
  const { faults } = load({ '.github/copilot-instructions.md': '@docs/a.md\n', 'docs/a.md': 'Use tabs.\n' });
  expect(faults).toMatchObject([{ kind: 'import-missing', repair: [{ text: '@../docs/a.md' }] }]);
});

test('a scoped rule is a row, and one whose scope is not read is a fault', () => {
  const { text, faultList } = load({
    '.github/instructions/a.instructions.md': withFrontMatter('applyTo: "db/**,*.sql"\ndescription: SQL | style'),
    '.github/instructions/b.instructions.md': withFrontMatter('globs: "db/**"'),
    '.github/instructions/c.md': withFrontMatter('applyTo: "db/**"'),
    '.github/instructions/README.md': 'How to write a rule.\n',
  });
  expect(text).toContain("| db/**, *.sql | '.github/instructions/a.instructions.md' | SQL \\| style |\n");
  expect(faultList).toEqual([
    'always-loaded .github/instructions/b.instructions.md',
    'misplaced .github/instructions/c.md',
  ]);
});

test('a block in the last key has no final line break', () => {
  const { text } = load({
    '.github/skills/a/SKILL.md': withFrontMatter('name: a\ndescription: >\n  Use for\n  <b> tags.'),
  });
  expect(text).toContain('<description>Use for &lt;b&gt; tags.</description>');
});

test("another agent's files are dropped without a fault, with the cause and the remedy", () => {
  const { entries, faults } = load({ '.claude/commands/ship.md': withFrontMatter('argument-hint: [tag]') });
  expect(entries).toMatchObject([
    { class: 'dropped', reason: expect.stringContaining('argument-hint'), remedy: expect.any(String) },
  ]);
  expect(faults).toEqual([]);
});
