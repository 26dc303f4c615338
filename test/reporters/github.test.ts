import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inertLine } from '../../src/reporters/terminal';
import { sandbox } from '../support/sandbox';
import { changedDemo, commit, DEMO, HOSTILE, ODD_FOLDER } from './support';

/** Reads the commands as the runner does. */
function annotationsOf(box, args = [], options = {}) {
  const { stdout } = box.run([...args, '--format', 'github'], options);
  const [headline, ...lines] = stdout.trimEnd().split('\n');
  expect(headline).toMatch(/^ctxtare: [\w .,:()]+$/);
  return lines.map((line) => {
    const [, level, properties, data] = /^::(error|warning|notice) (.*?)::(.*)$/.exec(line);
    const pairs = properties.split(',').map((pair) => /^(\w+)=(.*)$/.exec(pair).slice(1).map(decodeURIComponent));
    return { level, ...Object.fromEntries(pairs), text: decodeURIComponent(data) };
  });
}

test('annotates the place of a finding', () => {
  expect(annotationsOf(sandbox(DEMO))).toContainEqual({
    level: 'error',
    file: 'CLAUDE.md',
    line: '7',
    endLine: '7',
    col: '1',
    endColumn: '16',
    title: 'ctxtare load/broken-import',
    text: expect.stringContaining('docs/payment.md does not exist\n'),
  });
});

test('gives paths from the root when started in a subfolder, with git or without', () => {
  const box = sandbox({ 'app/CLAUDE.md': '@docs/gone.md\n' });
  const options = { cwd: 'app', env: { GITHUB_WORKSPACE: box.root } };
  expect(annotationsOf(box, [], options)).toMatchObject([{ file: 'app/CLAUDE.md' }]);
  rmSync(join(box.root, '.git'), { recursive: true });
  expect(annotationsOf(box, [], options)).toMatchObject([{ file: 'app/CLAUDE.md' }]);
});

test('attaches a finding outside the repository to no file', () => {
  const [annotation] = annotationsOf(sandbox({ '~/.claude/CLAUDE.md': '@docs/gone.md\n' }));
  expect(annotation.file).toBeUndefined();
  expect(annotation.text).toContain('~/.claude/CLAUDE.md:1');
});

test('keeps a name from ending its command or starting another', () => {
  const annotations = annotationsOf(sandbox(HOSTILE));
  expect(annotations.find(({ title }) => title.endsWith('always-loaded')).file).toBe(
    `.claude/rules/${inertLine(ODD_FOLDER)}/a.md`,
  );
  expect(annotations[0]).toMatchObject({ title: 'ctxtare unmeasured', text: expect.stringContaining(' %0A ') });
});

test('after a comparison, annotates growth and new findings only', () => {
  const annotations = annotationsOf(changedDemo(), ['--compare', 'HEAD', '--max-growth', '5']);
  expect(annotations.filter(({ level }) => level !== 'notice')).toMatchObject([
    { title: 'ctxtare growth', text: expect.stringContaining('past the limit of 5 tokens') },
    { file: 'CLAUDE.md', line: '8' },
  ]);
});

test('says why a run fails whose budget was exceeded before', () => {
  const box = sandbox({ 'CLAUDE.md': 'Keep amounts as whole pence.\n' });
  commit(box);
  expect(annotationsOf(box, ['--compare', 'HEAD', '--budget', '3'])).toMatchObject([
    { title: 'ctxtare budget/exceeded' },
  ]);
});
