import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { around, move, RELEASING, refusalsIn, shrunkIn } from './support';

const TEXT = `${around(RELEASING)}
## Till

### Usage

\`\`\`sh
till open
till close
\`\`\`

## Kiosk

### Usage

@guide.md

## Linked

See [the last](#last).

<!-- BEGIN:tool -->
## Managed
Tills close at six.
<!-- END:tool -->
`;
const FILES = {
  'CLAUDE.md': TEXT,
  'guide.md': notes(2, 30),
  'README.md': 'A shop.\n',
  '.claude/skills/ship/SKILL.md': skill('ship'),
  '~/.claude/CLAUDE.md': '## Mine\n\nI like short answers.\n',
  out: { link: '..' },
};
const release = (more) => move('CLAUDE.md#Releasing', more);

test.each([
  ['did you mean "Releasing"', move('CLAUDE.md#Releasng')],
  ['"CLAUDE.md#Till/Usage" and "CLAUDE.md#Kiosk/Usage"', move('CLAUDE.md#Usage')],
  ['there is no file CLAUD.md', { section: 'CLAUD.md#Last', action: 'keep' }],
  ['no agent loads README.md', move('README.md')],
  ['has no lines 5-900', move('CLAUDE.md:5-900')],
  ['overlaps CLAUDE.md#Releasing', release(), { section: 'CLAUDE.md:7-8', action: 'delete' }],
  ['has changed', release({ hash: '00000000' })],
  ['exists already', release({ to: 'README.md' })],
  ['in another case', release({ to: 'readme.md' })],
  ['outside the repository', release({ to: '../notes.md' })],
  ['outside the repository', release({ to: '~/notes.md' })],
  ['out of the repository', release({ to: 'out/notes.md' })],
  ['installed, not written here', release({ to: '.git/notes.md' })],
  ['the path of a Markdown file', release({ to: 'ci.yml' })],
  ['needs "paths"', release({ to: '.claude/rules/ship.md' })],
  ['would still send it', release({ to: '.claude/CLAUDE.md' })],
  ['there is no folder db', release({ to: 'folder:db' })],
  ['no usable glob', release({ paths: ['../**'] })],
  ['must quote the section', release({ keep: ['Never release on Fridays.'] })],
  ['and not the heading', release({ keep: ['Releasing'] })],
  ['"text" goes with rewrite', release({ text: 'Short.' })],
  ['needs "text"', release({ action: 'rewrite' })],
  ['leaves a code block or comment open', release({ action: 'rewrite', text: '```sh\nmake' })],
  ['would raise load/broken-import', release({ action: 'rewrite', text: '@docs/gone.md' })],
  ['within a code block', move('CLAUDE.md:23-24')],
  ['holds an import', move('CLAUDE.md#Kiosk')],
  ['would no longer load guide.md', { section: 'CLAUDE.md#Kiosk', action: 'rewrite', text: 'None.' }],
  ['a link in CLAUDE.md leads to its heading', { section: 'CLAUDE.md#Last', action: 'delete' }],
  ['a tool maintains', move('CLAUDE.md#Managed')],
  ['outside the repository', move('~/.claude/CLAUDE.md#Mine')],
  ['can only be rewritten', move('.claude/skills/ship/SKILL.md#description')],
])('%s: %j', (reason, ...choices) => {
  expect(refusalsIn(sandbox(FILES), choices)).toEqual([expect.stringContaining(reason)]);
});

test('a patch that would show a credential', () => {
  const box = sandbox({ 'CLAUDE.md': around(`${RELEASING}- ghp_${'R8kQz3VbN1xT7mLc5WdY2hJf9PsA4uGe6XoB'}\n`) });
  expect(refusalsIn(box, [release()])).toEqual([expect.stringContaining('would show a credential')]);
});

test('a choice that drives two copies apart, with the choice that is missing', () => {
  const text = `${around(RELEASING)}\n${notes(30, 40)}`;
  const box = sandbox({ 'CLAUDE.md': text, 'GEMINI.md': text.replace('Queue 1 ', 'Line 1 ') });
  expect(refusalsIn(box, [release()]).at(-1)).toContain('name GEMINI.md#Releasing too');
  expect(refusalsIn(box, [release(), move('GEMINI.md#Releasing')])).toEqual([]);
});

describe('git loses no text', () => {
  const committed = (files) => {
    const box = sandbox({ 'CLAUDE.md': around(RELEASING), 'src/a.ts': '', ...files });
    box.git('add', '--all', '--force');
    box.git('commit', '--quiet', '--message', 'first');
    return box;
  };
  const toDocs = [release({ to: 'docs/ship.md' })];

  test.each(['.gitignore', '.git/info/exclude'])('to %s', (path) => {
    const box = committed({ [path]: 'docs/\n' });
    expect(refusalsIn(box, toDocs)).toEqual([expect.stringContaining('git ignores it')]);
    expect(shrunkIn(box, [release()]).read('agent-docs/releasing.md')).toBe(RELEASING);
  });

  test("to the user's global ignore file", () => {
    const box = committed({ '~/.config/git/ignore': 'docs/\n' });
    expect(box.run(['shrink', '--move', 'CLAUDE.md#Releasing']).stdout).toContain('+++ b/agent-docs/releasing.md');
  });

  test('to a submodule that is not checked out', () => {
    const box = committed({});
    box.git('update-index', '--add', '--cacheinfo', `160000,${'a'.repeat(40)},docs`);
    expect(refusalsIn(box, toDocs)).toEqual([expect.stringContaining('submodule')]);
  });

  test('to a sparse checkout', () => {
    const box = committed({ 'docs/ship.md': 'Mine.\n' });
    box.git('sparse-checkout', 'set', 'src');
    expect(refusalsIn(box, toDocs)).toEqual([expect.stringContaining('sparse checkout')]);
  });

  test('of a tracked file that an ignore file names', () => {
    expect(shrunkIn(committed({ '.gitignore': 'CLAUDE.md\n' }), toDocs).read('docs/ship.md')).toBe(RELEASING);
  });

  test('and gains none that is private', () => {
    const box = sandbox({ 'CLAUDE.md': around(RELEASING), '.git/info/exclude': 'CLAUDE.md\n' });
    expect(refusalsIn(box, toDocs)).toEqual([expect.stringContaining('private')]);
  });
});
