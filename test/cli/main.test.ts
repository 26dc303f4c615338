import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { sandbox } from '../support/sandbox';

test('prints its version', () => {
  expect(sandbox().run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('a mistyped command gets the real one, unless a folder has that name', () => {
  const box = sandbox({ 'shoe/CLAUDE.md': 'Use tabs.\n' });
  expect(box.run(['pln'])).toMatchObject({ status: 2, stderr: expect.stringContaining('did you mean "plan"?') });
  expect(box.run(['scoer', '--json']).stderr).toContain('did you mean "score"?');
  expect(box.run(['elsewhere']).stderr).toContain('cannot read elsewhere');
  expect(box.run(['shoe']).status).toBe(0);
});

test('a bad flag is one line and exit 2', () => {
  const { status, stdout, stderr } = sandbox().run(['--versoin']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toBe("ctxtare: unknown option '--versoin' (Did you mean --version?)\n");
});
