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
  expect(() => audit(root, { global: false, harnesses: ['vim'] })).toThrow(/unknown harness/);
  expect(() => countTokens('text', 'words')).toThrow(/unknown tokenizer/);
});
