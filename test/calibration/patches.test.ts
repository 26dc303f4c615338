import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { figuresIn } from '../../calibration/patches/labels';
import { around, move, RELEASING } from '../shrink/support';
import { PROJECT, sandbox } from '../support/sandbox';
import { runScript } from './support';

test('a worksheet gives figures only once every change in it has a label', () => {
  const box = sandbox({
    'clones/acme+app/CLAUDE.md': around(RELEASING),
    'choices/acme+app.json': JSON.stringify({ version: 1, choices: [move('CLAUDE.md#Releasing')] }),
  });
  box.git('-C', 'clones/acme+app', 'init', '--quiet');
  box.git('-C', 'clones/acme+app', 'commit', '--quiet', '--allow-empty', '--message', 'first');
  expect(runScript(box, 'patches/blind.ts', ['worksheet', 'clones', 'choices', 'out']).stderr).toBe('');
  const out = join(box.root, 'out');
  const read = (name) => readFileSync(join(out, name), 'utf8');
  expect(read('acme+app.chosen.patch')).toContain('+++ b/docs/agents/releasing.md');
  expect(() => figuresIn(out)).toThrow('is not a valid mergeable');

  const changes = read('changes.tsv');
  box.write({
    'out/patches.tsv': read('patches.tsv').replace('\t\t\n', '\tno\twhy\n'),
    'out/changes.tsv': changes.split('\n')[0],
  });
  expect(() => figuresIn(out)).toThrow('has 1 changes and 0 labels');
  box.write({ 'out/changes.tsv': changes.replace('\t\t\n', '\tharmful\twhy\n') });
  expect(figuresIn(out).slice(2)).toEqual([
    ['Harmful changes', '1 of 1', '0 of 0'],
    ['Awkward changes', '0 of 1', '0 of 0'],
    ['Patches that could be merged as they are', '0 of 1', '0 of 0'],
  ]);
}, 120_000);

test('the published figures follow from the stored labels', () => {
  const page = readFileSync(join(PROJECT, 'docs/precision.md'), 'utf8').replace(/ +/g, ' ');
  for (const row of figuresIn(join(PROJECT, 'calibration/patches/labels')))
    expect(page).toContain(`| ${row.join(' | ')} |`);
});
