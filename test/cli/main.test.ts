import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { sandbox } from '../support/sandbox';

test('prints its version', () => {
  expect(sandbox().run(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('a bad flag is one line and exit 2', () => {
  const { status, stdout, stderr } = sandbox().run(['--versoin']);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toBe("ctxtare: unknown option '--versoin' (Did you mean --version?)\n");
});
