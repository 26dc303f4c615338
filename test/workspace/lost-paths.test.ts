import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { whyGitWouldLose } from '../../src/workspace/git/lost-paths';
import { openWorkspace } from '../../src/workspace/open';
import { absolutePath } from '../../src/workspace/paths';
import { sandbox } from '../support/sandbox';

function lossesIn(box, paths) {
  const workspace = openWorkspace(absolutePath(box.root), { global: false });
  return paths.map((path) => whyGitWouldLose(workspace, path));
}

test('a path is lost when any of the three kinds of ignore file covers it', () => {
  const box = sandbox({ '.gitignore': 'a/\n!c/kept.md\n', '.git/info/exclude': 'b/\n', '~/.gitignore': 'c/*\n' });
  box.git('config', 'core.excludesFile', join(box.home, '.gitignore'));
  expect(lossesIn(box, ['a/x.md', 'b/x.md', 'c/x.md', 'c/kept.md', 'd/x.md'])).toEqual([
    'ignored',
    'ignored',
    'ignored',
    undefined,
    undefined,
  ]);
});

test('a path is lost in a submodule, checked out or not', () => {
  const box = sandbox({ 'nested/.git': 'gitdir: ../elsewhere\n' });
  box.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},docs`);
  expect(lossesIn(box, ['docs/a/x.md', 'nested/x.md', 'docs.md'])).toEqual(['submodule', 'submodule', undefined]);
});

test('a path is lost outside a sparse checkout, tracked or new', () => {
  const box = sandbox({ 'docs/a.md': 'a', 'src/app/a.ts': 'a', 'src/lib/a.ts': 'b' });
  box.git('add', '.');
  box.git('commit', '-qm', 'start');
  box.git('sparse-checkout', 'set', '--cone', 'src/app');
  expect(lossesIn(box, ['docs/a.md', 'new/x.md', 'src/lib/x.md'])).toEqual(['sparse', 'sparse', 'sparse']);
  expect(lossesIn(box, ['x.md', 'src/x.md', 'src/app/deep/x.md'])).toEqual([undefined, undefined, undefined]);
});

test('outside git, only .gitignore counts', () => {
  const box = sandbox({ '.gitignore': 'a/\n' });
  rmSync(join(box.root, '.git'), { recursive: true });
  expect(lossesIn(box, ['a/x.md', 'b/x.md'])).toEqual(['ignored', undefined]);
});
