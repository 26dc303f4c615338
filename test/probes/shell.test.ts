import { expect, test } from 'vitest';
import { findGitBash } from '../../src/probes/process/shell';

const DISK = [
  'C:\\Windows\\System32\\bash.exe',
  'D:\\Git\\cmd\\git.exe',
  'D:\\Git\\bin\\bash.exe',
  'E:\\own\\bash.exe',
];

test.each([
  [{ Path: 'C:\\Windows\\System32;D:\\Git\\cmd' }, 'D:\\Git\\bin\\bash.exe'],
  [{ Path: 'D:\\Git\\cmd', CLAUDE_CODE_GIT_BASH_PATH: 'E:\\own\\bash.exe' }, 'E:\\own\\bash.exe'],
  [{ Path: 'C:\\Windows\\System32' }, undefined],
])('Git Bash is found beside git or where the user says, and is never the Bash of WSL: %j', (env, expected) => {
  expect(findGitBash(env, (path) => DISK.includes(path))).toBe(expected);
});
