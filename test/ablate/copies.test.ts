import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { eventually, idsIn, isRunning } from '../probes/support';
import { skipOnWindows } from '../support/platform';
import { CLI } from '../support/sandbox';
import { contentsOf, INSTRUCTIONS, project } from './support';

skipOnWindows('the runners are scripts for a POSIX shell, and get signals');

const RELEASES = ['AGENTS.md#Releases'];

test('a copy has uncommitted and ignored context files, but no build output, probes or history', () => {
  const box = project({
    '.gitignore': '.claude/\nCLAUDE.local.md\nbuild/\nnotes/\nnode_modules/\n',
    'CLAUDE.local.md': 'See @notes/mine.txt',
    '.claude/settings.local.json': '{}',
    '.claude/worktrees/old/AGENTS.md': INSTRUCTIONS,
    'notes/mine.txt': 'x',
    'notes/AGENTS.md': 'x',
    'build/out.js': 'x',
    'node_modules/a/README.md': 'x',
  });
  box.git('add', '.');
  box.git('commit', '-qm', 'start');
  box.write({ 'new.txt': 'x' });
  const command = 'find . -type f -not -path "./.git/*" | LC_ALL=C sort; git status -s; git log -p | grep -c glaze';
  const files = [
    '.claude/settings.local.json',
    '.gitignore',
    'AGENTS.md',
    'CLAUDE.local.md',
    'new.txt',
    'notes/AGENTS.md',
    'notes/mine.txt',
  ];
  const listing = files.map((file) => `./${file}\n`).join('');
  expect(box.seenBy(RELEASES, command)).toEqual([`${listing}1\n`, `${listing}0\n`]);
});

test("no link leads a runner to the user's files", () => {
  const box = project({
    '~/shared/rules.md': '# One\na\n# Two\nb\n',
    '.claude/rules': { link: '../../home/shared' },
    'outside.md': { link: '../home/shared/rules.md' },
    'dangling.md': { link: '../home/absent.md' },
    up: { link: '..' },
    self: { link: '.' },
    loop: { link: 'loop' },
  });
  symlinkSync(join(box.root, 'AGENTS.md'), join(box.root, 'CLAUDE.md'));
  const before = [box.root, box.home].map(contentsOf);
  const names = 'CLAUDE.md outside.md dangling.md .claude/rules/rules.md self/AGENTS.md up/repo/AGENTS.md';
  const scribble = `for name in ${names}; do echo x >> $name; done`;
  expect(box.seenBy(['CLAUDE.md#Releases'], `grep -c glaze AGENTS.md; ${scribble}`)).toEqual(['1\n', '0\n']);
  expect(box.seenBy(['.claude/rules/rules.md#One'], `cat .claude/rules/*; ${scribble}`)[1]).toBe('# Two\nb\n');
  expect([box.root, box.home].map(contentsOf)).toEqual(before);
  expect(readdirSync(box.temporary)).toEqual([]);
});

test("neither a .git file nor git's variables lead to the user's repository", () => {
  const box = project();
  box.git('add', '.');
  box.git('commit', '-qm', 'start');
  box.git('worktree', 'add', '-q', '../linked');
  const before = contentsOf(box.root);
  const options = { cwd: '../linked', env: { GIT_DIR: join(box.root, '.git') } };
  expect(box.seenBy(RELEASES, 'git tag scribble; git tag', options)).toEqual(['scribble\n', 'scribble\n']);
  expect(contentsOf(box.root)).toEqual(before);
});

test('a temporary folder below instructions is refused', () => {
  const box = project({ '~/CLAUDE.md': 'x' });
  const stderrWith = (TMPDIR) => box.ablate(RELEASES, 'true', { env: { TMPDIR } }).stderr;
  expect(stderrWith(join(box.root, 'probes'))).toContain('is inside the repository; set TMPDIR');
  expect(stderrWith(box.home)).toContain(`would also read ${box.home}/CLAUDE.md`);
});

test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('a run ended by %s leaves the tree byte for byte', async (signal) => {
  const box = project();
  const before = contentsOf(box.root);
  const file = join(box.base, 'ids');
  const runner = `grep glaze AGENTS.md && exit; rm AGENTS.md; echo $$ > ${file}; exec sleep 100`;
  const child = spawn(process.execPath, [CLI, ...box.argsOf(RELEASES, runner)], { cwd: box.root, env: box.env });
  const [id] = await idsIn(file);
  child.kill(signal);
  await once(child, 'exit');
  // Nothing can clean up after SIGKILL.
  if (signal === 'SIGKILL') process.kill(Number(id));
  else expect(readdirSync(box.temporary)).toEqual([]);
  await eventually(() => expect(isRunning(id)).toBe(false));
  expect(contentsOf(box.root)).toEqual(before);
});
