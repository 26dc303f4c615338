import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox';

const TEXT = 'Prices are kept in cents.\n';

// The cases of the recordings agents-md-shares-link and agents-md-shares-user-import, which do not count repeats.
test.each([
  ["the user's CLAUDE.md links to", { '~/.claude/CLAUDE.md': { link: '../../repo/money.md' } }, 2],
  ["the user's CLAUDE.md imports", { '~/.claude/CLAUDE.md': '@../../repo/money.md\n' }, 1],
  ["the user's CLAUDE.md imports through a link", { '~/.claude/CLAUDE.md': '@../../repo/link.md\n' }, 2],
  ["a user's rule links to", { '~/.claude/rules/money.md': { link: '../../../repo/money.md' } }, 1],
  ['a rule imports through a link', { '.claude/rules/money.md': '@../../link.md\n' }, 1],
  ['a rule copies', { '.claude/rules/money.md': TEXT }, 1],
])('how often a file is sent that AGENTS.md imports and %s', (_, files, times) => {
  const box = sandbox({ 'AGENTS.md': '@money.md\n', 'money.md': TEXT, 'link.md': { link: 'money.md' }, ...files });
  expect(box.run(['show', '--harness', 'claude']).stdout.split(TEXT.trim())).toHaveLength(times + 1);
});
