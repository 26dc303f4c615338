import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deletionsIn } from '../../calibration/rules/deletions';
import { figuresTable, withFigures } from '../../calibration/rules/figures';
import { readLabels } from '../../calibration/rules/labels';
import { sampleOf, strideSample } from '../../calibration/rules/observe';
import { percent } from '../../calibration/rules/summary';
import { withHistory } from '../support/history';
import { PROJECT, sandbox } from '../support/sandbox';

const HEADER = 'id\tgroup\trule\trepo\tplace\tverdict\treason\n';
const SHOP = { repo: 'acme/shop', commit: '0'.repeat(40), kind: 'app' };

test('a sample is everything, or evenly spread', () => {
  expect(strideSample([1, 2], 3)).toEqual([1, 2]);
  expect(strideSample([1, 2, 3, 4, 5, 6], 3)).toEqual([1, 3, 5]);
});

test('no figure reaches a bar by rounding', () => expect(percent(0.94999 - 0.0001)).toBe('94.9%'));

test('an overstated finding is right only as a note', () => {
  const table = figuresTable(['warnings', 'notes'].map((group) => ({ group, repo: 'a/b', verdict: 'overstated' })));
  expect(table).toMatch(/Warnings.* 0% \(0 of 1\).*missed/);
  expect(table).toMatch(/Notes.* 100% \(1 of 1\).*met/);
});

test('the command lists what has no label, and writes the figures once all has one', () => {
  const box = withHistory({ 'CLAUDE.md': 'See `src/Cart.ts`.\n', 'src/cart.ts': '' });
  renameSync(box.root, join(box.base, 'acme+shop'));
  const [list, labels, page] = ['list.tsv', 'labels.tsv', 'page.md'].map((name) => join(box.base, name));
  writeFileSync(list, `repo\tcommit\tkind\n${Object.values(SHOP).join('\t')}\n`);
  writeFileSync(labels, HEADER);
  writeFileSync(page, '<!-- written by npm run calibrate -->\n<!-- end of figures -->\n');
  const script = [join(PROJECT, 'node_modules/tsx/dist/cli.mjs'), join(PROJECT, 'calibration/rules/main.ts')];
  const run = () =>
    box.spawn(process.execPath, [...script, box.base, '--list', list, '--labels', labels, '--page', page], {
      cwd: '..',
    });

  const first = run();
  const rows = first.stdout.split('\n').filter((line) => line.includes('\t'));
  expect([first.status, rows.map((row) => row.split('\t')[1])]).toEqual([1, ['warnings', 'repairs']]);
  expect(first.stdout).toContain('replaces "src/Cart.ts" with "src/cart.ts"');

  writeFileSync(labels, HEADER + rows.map((row) => `${row}\tright\tThe case differs.\n`).join(''));
  expect(run().status).toBe(0);
  expect(readFileSync(page, 'utf8')).toContain('100% (1 of 1)');
});

test('a missing clone is an error, not a repository without findings', () => {
  expect(() => sampleOf(sandbox().base, SHOP)).toThrow(/is not a clone of acme\/shop/);
});

test('two labels for one finding are refused', () => {
  const row = `${'a'.repeat(16)}\tnotes\tstale/path\ta/b\tCLAUDE.md:1\tright\tGone.\n`;
  const box = sandbox({ 'labels.tsv': HEADER + row + row });
  expect(() => readLabels(join(box.root, 'labels.tsv'))).toThrow(/more than one label/);
});

test.skipIf(process.platform === 'win32')('a deleted file counts only when a warning names it', () => {
  const text = 'Carts are in `src/cart.ts`.\n\n```js\nload("src/tax.ts");\n```\n';
  const box = withHistory({ 'CLAUDE.md': text, 'src/cart.ts': '1\n', 'src/tax.ts': '2\n', 'src/main.ts': '3\n' });
  expect(deletionsIn(box.root)).toEqual([
    { path: 'src/cart.ts', place: 'CLAUDE.md:1', isWarned: true },
    { path: 'src/tax.ts', place: 'CLAUDE.md:4', isWarned: false },
  ]);
  expect(box.git('status', '--short')).toBe('');
});

test('the published page shows the stored labels', () => {
  const page = readFileSync(join(PROJECT, 'docs/precision.md'), 'utf8');
  expect(withFigures(page, readLabels(join(PROJECT, 'calibration/rules/labels.tsv')))).toBe(page);
});
