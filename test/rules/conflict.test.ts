import { expect, test } from 'vitest';
import { auditTree, placeOf } from '../support/audit';

const conflicts = (files) =>
  auditTree(files)
    .findings.filter(({ rule }) => rule === 'conflict/contradiction')
    .map((finding) => `${placeOf(finding)} ${finding.severity}`);

test.each([
  ['Always use semicolons.', 'Never use semicolons.'],
  ['Use tabs for indentation.', 'Indent with 2 spaces.'],
  ['Use two-space indentation.', 'Use 4 spaces for indentation.'],
  ['Use `pnpm`, not npm.', 'Always use npm to install packages.'],
  ['**IMPORTANT:** You must run the tests before committing.', "Don't run tests before committing."],
  ['Prefer named exports over default exports.', 'Use default exports.'],
  ['Avoid mocking the database.', 'Mock the database.'],
  ['Use snake_case for file names.', 'Use kebab-case for file names.'],
  ['Never commit directly to main.', 'Commit directly to main.'],
  ['Always use `any` for payloads.', 'Never use `any` for payloads, because it hides faults.'],
])('%j contradicts %j', (first, second) => {
  expect(conflicts({ 'CLAUDE.md': `- ${first}\n- ${second}\n` })).toEqual(['CLAUDE.md:2 info']);
  const apart = `\ufeff# Ledger\r\n## Code style\r\n${first}\r\n## Other notes\r\n${second}\r\n`;
  expect(conflicts({ 'CLAUDE.md': apart })).toEqual(['CLAUDE.md:5 info']);
});

test.each([
  ['Use task X.', 'Always use X, never run directly.'],
  ['Use pnpm.', 'Never use npm.'],
  ['Use spaces.', 'Indent with 2 spaces.'],
  ['Use tabs in Makefiles.', 'Use 4 spaces in Python.'],
  ['Use camelCase for variables.', 'Use PascalCase for classes.'],
  ['Always use pnpm.', 'Use npm for publishing.'],
  ['Never push to main.', 'Push to main only when asked.'],
  ['Never use mocks, except for the clock.', 'Use mocks.'],
  ['Frontend: use tabs.', 'Backend: use 4 spaces.'],
  ['In tests, use default exports.', 'Use named exports.'],
  ['Use `a.b`. Never edit it.', 'Use `c.d`. Always edit it.'],
  ['Use `fetch`.', 'Never use `fetchAll`.'],
  ['Use `any`.', 'Never use `all`.'],
])('%j agrees with %j', (first, second) => {
  expect(conflicts({ 'CLAUDE.md': `- ${first}\n- ${second}\n` })).toEqual([]);
});

test.each([
  '## Go\nUse tabs.\n## Python\nUse 4 spaces.\n',
  "Never use default exports.\n\n## Don't\n- Use default exports\n",
  'Never use default exports.\n\n- ❌ Use default exports\n',
  'Use tabs.\n\n```\nUse 4 spaces.\n```\n<!-- Use 2 spaces. -->\n',
])('sections, lists of bans and samples are no conflict: %j', (text) => {
  expect(conflicts({ 'CLAUDE.md': text })).toEqual([]);
});

test('a contradiction is a note, and only where the two can be in context together', () => {
  const [tabs, spaces] = ['Use tabs.\n', 'Use 4 spaces.\n'];
  expect(conflicts({ 'CLAUDE.md': `${tabs}\n@more.md\n`, 'more.md': spaces })).toEqual(['more.md:1 info']);
  expect(conflicts({ 'CLAUDE.md': tabs, 'api/CLAUDE.md': spaces })).toEqual(['api/CLAUDE.md:1 info']);
  expect(conflicts({ '~/.claude/CLAUDE.md': tabs, 'CLAUDE.md': spaces })).toEqual(['CLAUDE.md:1 info']);
  expect(conflicts({ 'CLAUDE.md': tabs, 'api/CLAUDE.md': `This overrides the root file. ${spaces}` })).toEqual([]);
  expect(conflicts({ 'CLAUDE.md': 'Hello.\n', 'web/CLAUDE.md': tabs, 'api/CLAUDE.md': spaces })).toEqual([]);
  expect(conflicts({ 'CLAUDE.md': tabs, 'AGENTS.md': spaces })).toEqual([]);
});
