import { expect, test } from 'vitest';
import { renderFindings } from '../../src/reporters/findings';
import { colorsFor } from '../../src/reporters/terminal';
import { renderText } from '../../src/reporters/text';
import { auditTree } from '../support/audit';

const colors = colorsFor({}, {});
const screenOf = (files, settings = {}, verbose = false) =>
  renderText({ audit: auditTree(files, settings) }, { colors, verbose, top: 5 });
const lastLine = (text) => text.split('\n').at(-1);
const count = (text, part) => text.split(part).length - 1;
const finding = (line, more) => ({
  rule: 'stale/path',
  severity: 'warn',
  evidence: 'enforced',
  path: 'CLAUDE.md',
  line,
  endLine: line,
  column: 1,
  tokens: 2,
  message: `src/old/${line}.ts does not exist`,
  help: 'Correct it.',
  source: { title: 'the tree' },
  ...more,
});
const listed = (findings, verbose = false) => renderFindings(findings, colors, verbose).join('\n');
const ADVICE = '- Write clean, readable code\n- Follow best practices\n';

test('findings of any rule that name one cause are told once, and at every place with --verbose', () => {
  const findings = [1, 2, 3, 4, 5, 6].map((line) =>
    finding(line, { sharedCause: 'src/old/ was deleted', rule: line > 3 ? 'load/broken-link' : 'stale/path' }),
  );
  expect(listed(findings)).toBe(
    [
      'warn[stale/path] src/old/ was deleted (6 findings)',
      ' --> CLAUDE.md:1:1',
      '  = here: src/old/1.ts does not exist',
      '  = also at CLAUDE.md:2, CLAUDE.md:3, CLAUDE.md:4 and 2 more',
      '  = help: Correct it.',
      '  = 12 tokens; source: the tree',
      '',
    ].join('\n'),
  );
  expect(count(listed(findings, true), '-->')).toBe(6);
});

test('a cause with one finding is told in the words of that finding', () => {
  expect(listed([finding(1, { sharedCause: 'src/old/ was deleted' })])).toMatch(/^warn\S+ src\/old\/1.ts does not/);
});

test('a few warnings are all in full, and of very many none is lost from the count', () => {
  const many = (length) => listed(Array.from({ length }, (_, index) => finding(index + 1)));
  expect(count(many(8), '= help')).toBe(8);
  expect(count(many(30), 'warn[')).toBe(20);
  expect(many(30)).toContain('10 warnings more; --verbose shows them.');
});

test('proved notes get a line for each rule, and heuristic notes one line in all', () => {
  const note = (line, rule, more) => finding(line, { severity: 'info', rule, tokens: line * 10, ...more });
  const move = { evidence: 'heuristic', proposal: { action: 'move' } };
  const notes = [
    note(1, 'skill/long-body'),
    note(2, 'skill/long-body'),
    note(3, 'scope/section', move),
    note(4, 'scope/example', move),
    note(5, 'skill/no-trigger', { evidence: 'heuristic' }),
  ];
  expect(listed(notes).split('\n')).toEqual([
    'info[skill/long-body] CLAUDE.md:2 src/old/2.ts does not exist (20 tokens), and 1 more of this rule',
    'info 3 notes rest only on a reading of the prose: 70 tokens could go or load on demand (see ctxtare shrink); --verbose shows the rest',
    '',
  ]);
});

test('one missing import in two files is one thing to fix', () => {
  const screen = screenOf({ 'CLAUDE.md': '@docs/gone.md\n\n@rest.md\n', 'rest.md': '@docs/gone.md\n' });
  expect(count(screen, '[load/broken-import]')).toBe(1);
  expect(lastLine(screen)).toMatch(/^Found 2 errors: 1 thing to fix\. Run `ctxtare --explain load\/broken-import`/);
});

test.each([
  [
    'a fault that a patch fixes',
    { '.claude/rules/db.md': '---\nglobs: db/**\n---\nUse UTC.\n', 'db/a.sql': '' },
    {},
    'ctxtare --fix',
  ],
  ['suggestions alone', { 'CLAUDE.md': ADVICE }, {}, 'ctxtare shrink'],
  ['a named agent', { 'AGENTS.md': ADVICE }, { harnesses: ['codex'] }, 'ctxtare shrink --harness codex'],
  ['a folder with a space', { 'my app/CLAUDE.md': ADVICE }, { cwd: 'my app' }, "ctxtare shrink 'my app'"],
  ['other notes', { 'CLAUDE.md': '- Always squash commits.\n- Never squash commits.\n' }, {}, 'ctxtare --verbose'],
])('the last line names one command for %s', (_, files, settings, command) => {
  expect(lastLine(screenOf(files, settings)).match(/`.*`/)[0]).toBe(`\`${command}\``);
});
