import { realpathSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runAudit } from '../../src/audit/run/audit';
import { toReport } from '../../src/audit/views/report';
import { decodeText } from '../../src/workspace/decode';
import { disk } from '../../src/workspace/file-system';
import { expandBraces, globProblem } from '../../src/workspace/globs';
import { gitignoreMatcher } from '../../src/workspace/ignore-pattern';
import { IgnoreRules } from '../../src/workspace/ignore-rules';
import { comparablePath, dirname, foldersUp, isInside, join, relative, resolveFrom } from '../../src/workspace/paths';
import { Workspace } from '../../src/workspace/workspace';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';

describe('links', () => {
  test('lead where the system says, or are named as dangling or looping', () => {
    const name = fc.constantFrom('a', 'b', 'c', 'dir', 'file', '..', '.');
    const target = fc.array(name, { minLength: 1, maxLength: 3 }).map((names) => names.join('/'));
    fc.assert(
      fc.property(fc.tuple(target, target, target), ([a, b, c]) => {
        const { root, home } = sandbox({
          file: '',
          'dir/file': '',
          a: { link: a },
          b: { link: b },
          'dir/c': { link: c },
        });
        const workspace = new Workspace({ root, user: { home, env: {} } });
        for (const path of ['a', 'b', 'dir/c'].map((own) => join(root, own))) {
          const location = workspace.locate(path);
          if ('real' in location) expect(location.real).toBe(realpathSync.native(path));
          else expect(() => realpathSync.native(path)).toThrow(location.type === 'loop' ? /ELOOP/ : /ENOENT|ENOTDIR/);
        }
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('are not followed out of the repository without the user, not even to look', () => {
    const { root } = sandbox({
      '../secret.md': notes(1),
      'CLAUDE.md': '@../secret.md\n',
      'AGENTS.md': { link: '../secret.md' },
      '.claude/skills': { link: '../..' },
    });
    const touched = [];
    const spy = Object.fromEntries(
      Object.entries(disk).map(([name, call]) => [name, (path) => touched.push(path) && call(path)]),
    );
    toReport(runAudit(new Workspace({ root, fileSystem: spy }), root, { harnesses: ['all'] }));
    expect(touched.length).toBeGreaterThan(0);
    expect(touched.filter((path) => !isInside(root, path))).toEqual([]);
  });
});

test('the tree leaves out ignored folders, dependencies and other checkouts, but not ignored files', () => {
  const { root } = sandbox({
    '.gitignore': 'build/\n*.local.md\nout*\n',
    'web/.gitignore': '!out-kept\n',
    'CLAUDE.local.md': '',
    'build/a': '',
    'web/out/a': '',
    'web/out-kept/a': '',
    'node_modules/x/a': '',
    'vendor/lib/.git': 'gitdir: elsewhere',
    'vendor/lib/a': '',
  });
  const { tree } = new Workspace({ root });
  expect(tree.files).toEqual(['.gitignore', 'CLAUDE.local.md', 'web/.gitignore', 'web/out-kept/a']);
  expect(['build/new/file', 'x.local.md', 'web/out-kept/a'].map((path) => tree.isIgnored(path))).toEqual([
    true,
    true,
    false,
  ]);
});

test('the search for plain text never changes what an ignore file means', () => {
  const word = (...pieces) =>
    fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 5 }).map((chosen) => chosen.join(''));
  const pattern = word('a', 'b', 'ab', '.', '/', '*', '**/', '/**', '?', '[ab]', '[!a]', '[', ']', '!', '\\', ' ', '#');
  const path = fc
    .array(word('a', 'b', '.b', ' a', '!', '['), { minLength: 1, maxLength: 3 })
    .map((names) => names.join('/'));
  fc.assert(
    fc.property(fc.array(pattern, { maxLength: 3 }), path, (patterns, asked) => {
      const bytes = Buffer.from(patterns.join('\n'));
      const list = (folder) => (folder === '/repo' ? [{ name: '.gitignore', type: 'file' }] : []);
      const rules = new IgnoreRules({ root: '/repo', list, read: () => ({ bytes }) }, ['.gitignore']);
      for (const path of [asked, `${asked}/`])
        expect(rules.covers(path)).toBe(gitignoreMatcher(patterns).ignores(path));
    }),
    { seed: 1, numRuns: 40_000 },
  );
});

test('the order in which the disk lists files changes nothing', () => {
  const names = ['b', 'a', 'Z', 'é', '10', '9'];
  const { root } = sandbox(
    Object.fromEntries(
      names.flatMap((name, index) => [
        [`.claude/rules/${name}.md`, notes(2, index)],
        [`.agents/skills/${name}/SKILL.md`, skill('same')],
        [`${name}/AGENTS.md`, '@gone.md\n'],
      ]),
    ),
  );
  const reportOn = (fileSystem) =>
    JSON.stringify(toReport(runAudit(new Workspace({ root, fileSystem }), root, { harnesses: ['all'] })));
  expect(reportOn({ ...disk, list: (folder) => disk.list(folder).reverse() })).toBe(reportOn(disk));
});

test('Windows paths keep their drive or share', () => {
  expect(foldersUp('C:/work/repo')).toEqual(['C:/work/repo', 'C:/work', 'C:/']);
  expect(foldersUp('//host/share/repo')).toEqual(['//host/share/repo', '//host/share/']);
  expect([join('C:/work', '../../x'), resolveFrom('C:/work', 'D:/x/'), dirname('C:/x')]).toEqual([
    'C:/x',
    'D:/x',
    'C:/',
  ]);
  expect([relative('C:/work/a', 'C:/work/b/c'), relative('C:/work', 'D:/x'), relative('C:/', 'C:/x')]).toEqual([
    '../b/c',
    'D:/x',
    'x',
  ]);
  expect(isInside('C:/work', 'C:/workshop')).toBe(false);
});

test.each([
  ['UTF-8 with a byte-order mark', Buffer.from('\ufeffcafé – “ok”')],
  ['UTF-16', Buffer.from('\ufeffcafé – “ok”', 'utf16le')],
  ['big-endian UTF-16', Buffer.from('\ufeffcafé – “ok”', 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('caf\xe9 \x96 \x93ok\x94', 'latin1')],
])('text saved as %s is decoded', (_, bytes) => {
  expect(decodeText(bytes)).toBe('café – “ok”');
});

test('braces expand, up to a limit', () => {
  expect(expandBraces('{src,lib}/*.{ts,{m,c}js}').toSorted()).toEqual(
    expect.arrayContaining(['lib/*.cjs', 'src/*.ts']),
  );
  expect(globProblem('{a,b}'.repeat(11))).toMatch(/1,000 patterns/);
  expect(globProblem('*a'.repeat(20))).toMatch(/wildcards/);
  expect(globProblem('packages/**/src/**/*.{test,spec}.*')).toBeUndefined();
});

test("on Windows, an agent's spelling of a path does not matter", () => {
  const spellings = ['C:/Users/Kim/Shop', 'c:\\users\\kim\\shop', '\\\\?\\C:\\Users\\Kim\\Shop'];
  expect(new Set(spellings.map((path) => comparablePath(path, true))).size).toBe(1);
  expect(comparablePath('/home/Kim', false)).toBe('/home/Kim');
});
