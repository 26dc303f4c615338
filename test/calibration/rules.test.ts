import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BLIND, figuresOf } from '../../calibration/rules/figures';
import FIGURES from '../../calibration/rules/figures.json';
import { readLabels } from '../../calibration/rules/labels';
import { drawLines, placeOfLine, residentLines } from '../../calibration/rules/lines';
import { observe } from '../../calibration/rules/observe';
import { withFigures } from '../../calibration/rules/page';
import { precisionsOf, strideSample } from '../../calibration/rules/precision';
import { isClaimed } from '../../calibration/rules/recall';
import { precisionCell, precisionSentence } from '../../calibration/rules/statement';
import { percent } from '../../calibration/rules/summary';
import { auditTree } from '../support/audit';
import { notes } from '../support/files';
import { PROJECT, sandbox } from '../support/sandbox';
import { listOfRepositories, runScript, tsv } from './support';

const FINDING_COLUMNS = ['rule', 'repo', 'path', 'line', 'id', 'verdict', 'reason'];
const LINE_COLUMNS = ['repo', 'path', 'line', 'hash', 'verdict', 'kind', 'reason'];
const PAGE = readFileSync(join(PROJECT, 'docs/precision.md'), 'utf8');
const STOCK = 'This file provides guidance to Claude Code when working with code in this repository.';

function linesOf(repo, text) {
  return residentLines(repo, auditTree({ 'CLAUDE.md': text }));
}

function observed(rule, severity, count) {
  return Array.from({ length: count }, (_, line) => ({
    repo: 'acme/app',
    half: 'held-out',
    run: 'default',
    id: `${rule} ${line}`,
    finding: { rule, severity, path: 'CLAUDE.md', line },
  }));
}

function labelsOf(...groups) {
  return { findings: new Map(groups.flatMap(([verdict, some]) => some.map(({ id }) => [id, { verdict }]))) };
}

test('resident lines leave out blank lines, stripped comments and text that loads on demand', () => {
  const audit = auditTree({ 'CLAUDE.md': `${notes(1)}\n<!-- aside -->\n\n${notes(1, 2)}`, 'api/CLAUDE.md': notes(3) });
  expect(residentLines('acme/app', audit).map(placeOfLine)).toEqual(['acme/app/CLAUDE.md:1', 'acme/app/CLAUDE.md:5']);
});

test('a huge file gets no more of the draw than a small one, whatever the order', () => {
  const lines = [...linesOf('a/huge', notes(400)), ...linesOf('b/small', notes(12)), ...linesOf('c/tiny', notes(2))];
  const drawn = drawLines(lines, 22);
  expect(['a/huge', 'b/small', 'c/tiny'].map((repo) => drawn.filter((line) => line.repo === repo).length)).toEqual([
    10, 10, 2,
  ]);
  expect(drawLines(lines.toReversed(), 22).map(placeOfLine)).toEqual(drawn.map(placeOfLine));
});

test('a sample is everything, or evenly spread', () => {
  expect(strideSample([1, 2, 3], 4)).toEqual([1, 2, 3]);
  expect(strideSample([...Array(12).keys()], 4)).toEqual([1, 4, 7, 10]);
});

test('a sampled rule weighs as much as all its findings', () => {
  const [many, few] = [observed('a/many', 'info', 360), observed('a/few', 'warn', 40)];
  expect(precisionsOf([...many, ...few], labelsOf(['right', many], ['wrong', few]))).toEqual({
    all: { findings: 400, labelled: 80, right: 40, precision: 0.9 },
    warnAndAbove: { findings: 40, labelled: 40, right: 0, precision: 0 },
  });
});

test.each([
  ['info', 1],
  ['warn', 0],
])('an overstated finding at %s has precision %d', (severity, precision) => {
  const findings = observed('a/rule', severity, 1);
  expect(precisionsOf(findings, labelsOf(['overstated', findings])).all.precision).toBe(precision);
});

test('the whole corpus weighs the sample of each half by its findings', () => {
  const many = observed('a/rule', 'info', 90);
  const few = observed('a/rule', 'info', 10).map((own) => ({
    ...own,
    half: 'tuning',
    repo: 'b/app',
    id: `b ${own.id}`,
  }));
  const { whole } = figuresOf([...many, ...few], [], labelsOf(['right', many], ['wrong', few])).precision;
  expect(whole.default.rules['a/rule']).toMatchObject({
    repositories: 2,
    all: { findings: 100, labelled: 50, right: 40, precision: 0.9 },
  });
});

test('a rule has a blind figure only if it had a finding then', () => {
  expect(precisionCell('redundant/file-tour', BLIND.precision)).toBe('88.8% (8 of 9)');
  expect(precisionSentence('redundant/file-tour', FIGURES)).toContain('Blind, before that fitting: 88.8% (8 of 9)');
  expect(precisionSentence('redundant/tour-rows', FIGURES)).not.toContain('Blind');
});

test('no figure reaches a bar by rounding', () => {
  expect([0.9496, 0.95, 0.29, null].map(percent)).toEqual(['94.9%', '95%', '29%', '-']);
});

test('a heading is found only with the whole of its section', () => {
  const lines = linesOf('acme/app', `## Gone\n${notes(1)}## Kept\n${notes(2, 2)}`);
  const findings = [2, 4].map((line) => ({
    repo: 'acme/app',
    finding: { path: 'CLAUDE.md', range: lines[0].file.lines.rangeOf(line) },
  }));
  expect(lines.map((line) => isClaimed(line, findings))).toEqual([true, true, false, true, false]);
});

test('the command lists what has no label, writes the figures once all has one, and notices changed text', () => {
  const box = sandbox({
    'list.tsv': listOfRepositories(['acme/app', 'a'.repeat(40), 'MIT', 'app', 'held-out']),
    'findings.tsv': tsv(FINDING_COLUMNS),
    'lines.tsv': tsv(LINE_COLUMNS),
    'page.md': PAGE,
    'acme+app/CLAUDE.md': `${STOCK}\n\n${notes(1)}`,
  });
  box.git('init', '-q', 'acme+app');
  const run = () =>
    runScript(box, 'rules/main.ts', [
      '.',
      '--list',
      'list.tsv',
      '--labels',
      '.',
      '--output',
      'out.json',
      '--page',
      'page.md',
    ]);
  const rowsOf = ({ stdout }) => stdout.split('\n').filter((line) => line.includes('\t'));

  const first = run();
  expect(first.status).toBe(1);
  expect(first.stdout).toContain(`> 1 ${STOCK}`);
  expect(existsSync(join(box.root, 'out.json'))).toBe(false);
  const [stock, note, finding] = rowsOf(first);
  expect(finding).toMatch(/^redundant\/boilerplate\tacme\/app\tCLAUDE.md\t1\t/);

  box.write({
    'findings.tsv': tsv(FINDING_COLUMNS, [finding, 'right', 'stock']),
    'lines.tsv': tsv(
      LINE_COLUMNS,
      [stock, 'redundant', 'boilerplate', 'stock'],
      [note, 'redundant', 'generic', 'missed'],
    ),
  });
  expect(run().status).toBe(0);
  const figures = JSON.parse(readFileSync(join(box.root, 'out.json'), 'utf8'));
  expect(figures.recall).toMatchObject({ recall: 0.5, byKind: { generic: { lines: 1, found: 0 } } });
  expect(readFileSync(join(box.root, 'page.md'), 'utf8')).toMatch(
    /85% +\| 50% \(1 of 2\): \*\*missed\*\* +\| 31\.4% \(22 of 70\): \*\*missed/,
  );
  expect(precisionCell('redundant/boilerplate', figures.precision.whole)).toBe('100% (1 of 1)');
  expect(precisionSentence('redundant/boilerplate', figures)).toContain('100% (1 of 1) in an audit, in 1 repository');
  expect(precisionSentence('stale/path', figures)).toContain('no finding in the corpus');

  box.write({ 'acme+app/CLAUDE.md': `${STOCK}\n\n${notes(1, 2)}` });
  expect(rowsOf(run())).toEqual([expect.stringMatching(/^acme\/app\tCLAUDE.md\t3\t/)]);
}, 120_000);

test('a missing clone is an error, not a repository without findings', () => {
  expect(() => observe(sandbox().root, { repo: 'acme/app', kind: 'app' })).toThrow('is not a clone of acme/app');
});

test('two labels for one finding are refused', () => {
  const row = ['a/rule', 'acme/app', 'CLAUDE.md', 1, '0'.repeat(16), 'right', 'why'];
  const box = sandbox({ 'findings.tsv': tsv(FINDING_COLUMNS, row, row), 'lines.tsv': tsv(LINE_COLUMNS) });
  expect(() => readLabels(box.root)).toThrow('has more than one label');
});

test('the stored labels are well formed, and the stored recall is over them', () => {
  const lines = [...readLabels(join(PROJECT, 'calibration/rules/labels')).lines.values()];
  expect(lines).toHaveLength(300);
  expect(lines.filter(({ verdict }) => verdict === 'redundant')).toHaveLength(FIGURES.recall.redundant.lines);
});

test('the published page shows the stored figures', () => {
  expect(withFigures(PAGE, FIGURES)).toBe(PAGE);
});
