import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readRepositories } from '../../calibration/corpus/repositories';
import FIGURES from '../../calibration/patches/figures.json';
import { readLabels } from '../../calibration/patches/labels';
import { harmOf, share } from '../../calibration/patches/shares';
import { notes } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';
import { listOfRepositories, runScript, tsv } from './support';

const COLUMNS = ['repo', 'path', 'line', 'kind', 'rule', 'id', 'verdict', 'reason'];
const STOCK = 'This file provides guidance to Claude Code when working with code in this repository.';

function row(id, verdict) {
  return ['acme/app', 'CLAUDE.md', 1, 'deleted', 'redundant/boilerplate', id, verdict, 'why'];
}

test('harm is counted by half, kind and rule, and a flaw is counted apart', () => {
  const harm = harmOf(
    [
      { repo: 'acme/app', kind: 'move', rule: 'scope/topic', verdict: 'harmful' },
      { repo: 'acme/app', kind: 'deleted', rule: 'redundant/stack', verdict: 'safe' },
      { repo: 'acme/lib', kind: 'move', rule: 'scope/topic', verdict: 'flawed' },
    ],
    [
      { repo: 'acme/app', half: 'held-out' },
      { repo: 'acme/lib', half: 'tuning' },
    ],
  );
  expect(harm['held-out']).toEqual({
    deleted: { labelled: 1, harmful: 0, flawed: 0 },
    move: { labelled: 1, harmful: 1, flawed: 0 },
  });
  expect(harm.tuning.move).toEqual({ labelled: 1, harmful: 0, flawed: 1 });
  expect(harm.all.move).toEqual({ labelled: 2, harmful: 1, flawed: 1 });
  expect(harm.rules['scope/topic']).toEqual(harm.all.move);
});

test('a share is rounded up, and there is none of an empty sample', () => {
  expect([share(5, 99), share(1, 20), share(0, 0)]).toEqual(['5.1% (5 of 99)', '5% (1 of 20)', '-']);
});

test('a label for an unknown repository, or a second one for a change, is refused', () => {
  expect(() => harmOf([{ repo: 'acme/app' }], [])).toThrow('is not among the repositories');
  const box = sandbox({ 'twice.tsv': tsv(COLUMNS, row('0'.repeat(16), 'safe'), row('0'.repeat(16), 'harmful')) });
  expect(() => readLabels(join(box.root, 'twice.tsv'))).toThrow('has more than one label');
});

test('no figures are written until every change has a label, and the label of a vanished change does not count', () => {
  const box = sandbox({
    'acme+app/.git/HEAD': 'ref: refs/heads/main\n',
    'acme+app/CLAUDE.md': `${STOCK}\n\n${notes(1)}`,
    'list.tsv': listOfRepositories(['acme/app', 'a'.repeat(40), 'MIT', 'app', 'held-out']),
    'blind.tsv': tsv(COLUMNS),
    'current.tsv': tsv(COLUMNS),
  });
  const output = join(box.root, 'out.json');
  const run = () => runScript(box, 'patches/harm.ts', ['.', '--list', 'list.tsv', '--labels', '.', '--output', output]);

  const first = run();
  expect(first.status).toBe(1);
  expect(existsSync(output)).toBe(false);
  const exhibit = JSON.parse(first.stdout);
  expect(exhibit).toMatchObject({ kind: 'deleted', path: 'CLAUDE.md', line: 1, text: STOCK });

  box.write({ 'current.tsv': tsv(COLUMNS, row(exhibit.id, 'harmful'), row('0'.repeat(16), 'safe')) });
  expect(run().stdout).toContain('100% (1 of 1)');
  expect(JSON.parse(readFileSync(output, 'utf8')).current.all.deleted).toEqual({ labelled: 1, harmful: 1, flawed: 0 });
}, 120_000);

test.each(['blind', 'current'])('the stored figures of the %s labels follow from them', (pass) => {
  const labels = readLabels(join(PROJECT, `calibration/patches/labels/${pass}.tsv`));
  expect(harmOf(labels, readRepositories())).toEqual(FIGURES[pass]);
});

test('the published shares are the stored ones', () => {
  const page = readFileSync(join(PROJECT, 'docs/savings.md'), 'utf8');
  for (const { deleted, move } of [FIGURES.blind['held-out'], FIGURES.current.all]) {
    expect(page).toContain(share(deleted.harmful, deleted.labelled));
    expect(page).toContain(share(move.harmful, move.labelled));
    expect(page).toContain(share(move.flawed, move.labelled));
  }
});
