import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { changed, cloneOf, commitAll, committed } from './support';

const IMPORTS = fc.subarray([
  '@docs/style.md',
  '@AGENTS.md',
  '@docs/gone.md',
  '@lib/NOTES.md',
  'Tax is in `src/tax.ts`.',
]);
const text = fc
  .tuple(fc.integer({ min: 1, max: 12 }), fc.nat(50), IMPORTS)
  .map(([count, from, imports]) => `# Shop\n\n${notes(count, from)}\n${imports.join('\n\n')}\n`);
const trees = fc.record(
  {
    'AGENTS.md': text,
    'CLAUDE.md': fc.oneof(text, fc.constant({ link: 'AGENTS.md' })),
    'GEMINI.md': fc.oneof(text, fc.constant({ link: 'AGENTS.md' })),
    'docs/style.md': text.map((own) => own.replaceAll('\n', '\r\n')),
    'web/CLAUDE.md': text,
    'src/tax.ts': fc.constant('export const rate = 19;\n'),
    '.claude/rules/größe.md': text,
    '.agents/skills/fold/SKILL.md': fc.constant(skill('fold')),
    '.claude/skills': fc.constant({ link: '../.agents/skills' }),
  },
  { requiredKeys: ['AGENTS.md', 'CLAUDE.md', 'src/tax.ts'] },
);

const inClone = (box, ...args) => box.git('-C', '../clone', ...args);
const LOCAL = { '../clone/CLAUDE.local.md': notes(20, 60), '../clone/.claude/rules/mine/own.md': '@gone.md\n' };

/** Each makes `../clone`. `isWhole` is false where the clone has more, or less, than the commit. */
const CHECKOUTS = {
  'core.autocrlf': { isWhole: true, make: (box) => cloneOf(box, '-c', 'core.autocrlf=true') },
  'eol=crlf': {
    isWhole: true,
    make(box) {
      box.write({ '../attributes': '*.md text=auto eol=crlf\n' });
      cloneOf(box, '-c', `core.attributesFile=${join(box.base, 'attributes')}`);
    },
  },
  'links as text': { isWhole: true, make: (box) => cloneOf(box, '-c', 'core.symlinks=false') },
  'a sparse checkout': {
    isWhole: true,
    make(box) {
      cloneOf(box);
      inClone(box, 'sparse-checkout', 'set', 'src');
    },
  },
  'a partial clone': { isWhole: true, make: (box) => cloneOf(box, '--filter=blob:none') },
  'a sparse partial clone': { make: (box) => cloneOf(box, '--filter=blob:none', '--sparse') },
  'a shallow clone': { isWhole: true, make: (box) => cloneOf(box, '--depth=1') },
  '.git/info/exclude': {
    make(box) {
      cloneOf(box);
      box.write({ ...LOCAL, '../clone/.git/info/exclude': 'CLAUDE.local.md\nmine/\n' });
    },
  },
  'the global ignore file': {
    make(box) {
      cloneOf(box);
      box.write({ ...LOCAL, '~/.config/git/ignore': 'CLAUDE.local.md\nmine/\n' });
    },
  },
  'a submodule': {
    make(box) {
      const library = committed({ 'NOTES.md': notes(4, 80) });
      const allowed = ['-c', 'protocol.file.allow=always'];
      box.git(...allowed, 'submodule', '--quiet', 'add', library.root, 'lib');
      cloneOf(commitAll(box));
      inClone(box, ...allowed, 'submodule', '--quiet', 'update', '--init');
    },
  },
};

const NO_CHANGE = { new: [], fixed: [], changes: [], folders: [], programs: [], loosened: [], saved: 0 };

test.each(Object.entries(CHECKOUTS))(
  'a tree has not changed from its own commit, with %s',
  { timeout: 120_000 },
  (_, { make, isWhole }) => {
    fc.assert(
      fc.property(trees, fc.constantFrom([], ['--cwd', 'all']), (tree, scope) => {
        const box = committed(tree);
        if (isWhole) box.run(['--baseline', '../base.json', ...scope]);
        make(box);
        const objects = () => inClone(box, 'count-objects', '-v');
        const before = objects();
        for (const against of isWhole ? ['HEAD', '../base.json'] : ['HEAD']) {
          const { status, stdout } = box.run(
            ['--compare', against, '--max-growth', '0', '--fail-on', 'info', '--json', ...scope],
            { cwd: '../clone' },
          );
          expect(JSON.parse(stdout).comparison).toMatchObject(NO_CHANGE);
          expect(status).toBe(0);
        }
        expect(objects()).toBe(before);
      }),
      { seed: 17, numRuns: 3 },
    );
  },
);

test('an edit in a CRLF checkout costs what it costs with LF', () => {
  const box = committed({ 'GEMINI.md': notes(20) });
  const clone = cloneOf(box, '-c', 'core.autocrlf=true');
  box.write({ 'GEMINI.md': notes(21), '../clone/GEMINI.md': notes(21).replaceAll('\n', '\r\n') });
  const { saved } = box.json(['--compare', 'HEAD']).comparison;
  expect(saved).toBeLessThan(0);
  expect(box.json(['--compare', 'HEAD'], clone).comparison.saved).toBe(saved);
});

test('a partial clone that lacks the earlier text says so, and the advice works', () => {
  const box = changed({ 'CLAUDE.md': notes(2) }, { 'CLAUDE.md': notes(3) });
  const clone = cloneOf(box, '--filter=blob:none');
  const { status, stderr } = box.run(['--compare', 'base'], clone);
  expect([status, stderr]).toEqual([2, expect.stringContaining('lacks CLAUDE.md as of base')]);
  inClone(box, ...stderr.trim().split(': git ')[1].split(' '));
  expect(box.run(['--compare', 'base'], clone).status).toBe(0);
});

describe('before the first commit', () => {
  test('HEAD is an empty tree, and no growth limit applies', () => {
    const box = sandbox({ 'CLAUDE.md': notes(2) });
    box.git('add', '-A');
    expect(box.run(['--compare', 'HEAD', '--max-growth', '5%'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('no commit yet'),
    });
    box.write({ 'CLAUDE.md': '@docs/gone.md\n' });
    expect(box.run(['--compare', 'HEAD']).status).toBe(1);
  });

  test('another revision is missing for that reason', () => {
    expect(sandbox({ 'CLAUDE.md': notes(2) }).run(['--compare', 'main'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no commit yet'),
    });
  });
});

test('outside git, the message says so', () => {
  const box = sandbox({ 'CLAUDE.md': notes(2) });
  rmSync(join(box.root, '.git'), { recursive: true });
  expect(box.run(['--compare', 'HEAD']).stderr).toContain('not a git repository');
});

test('a start folder that the base lacks is compared too', () => {
  const box = committed({ 'CLAUDE.md': notes(2) });
  box.write({ 'web/CLAUDE.md': notes(2, 9) });
  const { before, saved } = box.json(['web', '--compare', 'HEAD']).comparison;
  expect([before, Math.sign(saved)]).toEqual([box.json(['--no-global']).totals.resident, -1]);
});
