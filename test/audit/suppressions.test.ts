import { expect, test } from 'vitest';
import { findingsOf } from '../support/audit';

const off = (scope, rest = 'load/broken-import -- written by the build') => `<!-- ctxtare-disable-${scope} ${rest} -->`;
const check = (text, options) => findingsOf({ 'CLAUDE.md': text }, '', options);

test.each([
  ['next-line', `${off('next-line')}\n\n@docs/a.md\n@docs/b.md\n`, 4],
  ['line', `@docs/a.md ${off('line')}\n@docs/b.md\n`, 2],
  ['section, under its heading', `## A\n${off('section')}\n\n### Deeper\n@docs/a.md\n## B\n@docs/b.md\n`, 7],
  ['section, above its heading', `## A\n@docs/b.md\n\n${off('section')}\n## B\n@docs/a.md\n`, 2],
])('%s covers that and no more', (_, text, line) => {
  expect(check(text)).toEqual([`load/broken-import CLAUDE.md:${line}`]);
  expect(check(text.replaceAll('\n', '\r\n'))).toEqual([`load/broken-import CLAUDE.md:${line}`]);
});

test('file covers all of it, and a family name covers its rules', () => {
  expect(check(`@docs/a.md\n\n${off('file', 'load/* -- generated')}\n`)).toEqual([]);
});

test('a comment in code is an example', () => {
  expect(check(`\`${off('file')}\`\n\n~~~\n${off('file')}\n~~~\n\n@docs/a.md\n`)).toEqual([
    'load/broken-import CLAUDE.md:7',
  ]);
});

test.each([
  ['no reason', off('file', 'load/broken-import')],
  ['no rule', off('file', '-- because')],
  ['an unknown rule', off('file', 'load/broken-imports -- because')],
  ['an unknown scope', off('all')],
])('one with %s suppresses nothing and is reported', (_, comment) => {
  expect(check(`${comment}\n@docs/a.md\n`)).toEqual([
    'load/broken-import CLAUDE.md:2',
    'suppression/invalid CLAUDE.md:1',
  ]);
});

test('a name that suppresses nothing is reported, unless its rule is off', () => {
  const text = `${off('file', 'load/broken-import, load/cut -- generated')}\n@docs/a.md\n`;
  expect(check(text)).toEqual(['suppression/unused CLAUDE.md:1']);
  expect(check(text, { rules: { 'load/cut': 'off' } })).toEqual([]);
});

test('one that only a second agent needs is in use', () => {
  const files = {
    'AGENTS.md': `${off('next-line', 'load/unexpanded-import -- for Claude Code alone')}\n@docs/a.md\n`,
    'CLAUDE.md': { link: 'AGENTS.md' },
    'docs/a.md': 'Leases last a minute.\n',
  };
  expect(findingsOf(files)).toEqual([]);
});
