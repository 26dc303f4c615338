import { expect, test } from 'vitest';
import { audit, countTokens, InputError, residentText } from '../../src';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';

test('the library gives what the commands print', () => {
  const box = sandbox({
    'CLAUDE.md': `${notes(2)}\n@docs/gone.md\n`,
    '~/.claude/CLAUDE.md': notes(1, 9),
    'ship/SKILL.md': skill('other'),
  });
  const options = { home: box.home, env: {} };
  const stable = ({ runtime, ...report }) => JSON.parse(JSON.stringify(report));
  expect(stable(audit(box.root, options))).toEqual(stable(box.json()));
  expect(stable(audit([`${box.root}/ship`], options))).toEqual(stable(box.json(['ship'])));
  expect(residentText(box.root, options)).toBe(box.run(['show']).stdout);
  expect(countTokens(notes(3))).toBe(box.json(['count'], { input: notes(3) }).total);
});

test('a wrong call throws InputError', () => {
  const { root } = sandbox();
  expect(() => audit(`${root}/nowhere`, { global: false })).toThrow(InputError);
  expect(() => audit(7)).toThrow(InputError);
  expect(() => countTokens(undefined)).toThrow(InputError);
  expect(() => countTokens('text', 'words')).toThrow(/unknown tokenizer/);
});

test.each([
  { budget: 'x' },
  { budget: Number.NaN },
  { window: -1 },
  { tokenizer: 'words' },
  { harnesses: ['vim'] },
  { harnesses: 'claude' },
  { exclude: 'docs' },
  { rules: { 'stale/pth': 'off' } },
  { rules: { 'stale/path': 'loud' } },
  { overrides: [{ files: ['a'] }] },
  { cwd: 3 },
  { only: 'stale/path' },
  { demote: 'no' },
])('a wrong option is named: %j', (option) => {
  const { root } = sandbox();
  const name = Object.keys(option)[0].replace(/s$/, '');
  for (const call of [audit, residentText]) {
    expect(() => call(root, { global: false, ...option })).toThrow(InputError);
    expect(() => call(root, { global: false, ...option })).toThrow(name);
  }
});

test('options that a program computes are accepted', () => {
  const { root } = sandbox({ 'CLAUDE.md': notes(3) });
  const rulesWith = (options) => audit(root, { global: false, ...options }).findings.map(({ rule }) => rule);
  for (const budget of [2.5, '2']) expect(rulesWith({ budget })).toContain('budget/exceeded');
  for (const budget of [Number.POSITIVE_INFINITY, null, undefined])
    expect(rulesWith({ budget, unrelated: 1, rules: { 'stale/path': undefined } })).not.toContain('budget/exceeded');
});
