import { expect, test } from 'vitest';
import { findingsOf } from '../support/audit';

test('an index of scoped rules is no list of broken imports', () => {
  const indexOf = (path) => ({
    '.github/copilot-instructions.md': `- file: @${path}\n`,
    [path]: '---\napplyTo: "**/*.sql"\n---\nName each constraint.\n',
  });
  expect(findingsOf(indexOf('.github/instructions/sql.instructions.md'), 'load/broken-import')).toEqual([]);
  expect(findingsOf(indexOf('docs/sql.md'), 'load/broken-import')).toHaveLength(1);
});

test.each([
  ['For details, see @docs/sql.md', 0],
  ['Read @docs/sql.md before a migration.', 0],
  ['Follow @docs/sql.md at all times. Ask if unsure.', 1],
  ['@docs/sql.md', 1],
])('further reading needs no expansion: %j', (text, count) => {
  const files = { 'AGENTS.md': `${text}\n`, 'docs/sql.md': 'Name each constraint.\n' };
  expect(findingsOf(files, 'load/unexpanded-import')).toHaveLength(count);
});
