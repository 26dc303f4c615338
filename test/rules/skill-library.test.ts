import { expect, test } from 'vitest';
import { withFrontMatter } from '../../rules/example-files';
import { withHistory } from '../support/history';

const skill = (name, body, more = '') =>
  withFrontMatter(`name: ${name}\ndescription: Use when asked to ${name}.${more}`, body);
const library = (...commits) =>
  withHistory(...commits)
    .json(['--registry'])
    .findings.filter(({ rule }) => rule.startsWith('skill/'))
    .map(({ severity, rule, path }) => `${severity} ${rule} ${path}`);

test('a fixture is no skill, and a template never fails a run', () => {
  const broken = skill('Some Name');
  const findings = library({
    'checker/tests/fixtures/some-name/SKILL.md': broken,
    'template/SKILL.md': skill('fill-in'),
    'archive/skills/some-name/SKILL.md': broken,
    'plugins/archive/skills/some-name/SKILL.md': broken,
    'skills/maker/SKILL.md': skill('maker'),
    'skills/maker/evals/frozen/skills/some-name/SKILL.md': broken,
    'docs/ja-JP/skills/sail/SKILL.md': 'No front matter.\n',
    'skills/test/some-name/SKILL.md': broken,
  });
  expect(findings.sort()).toEqual([
    'error skill/invalid-name plugins/archive/skills/some-name/SKILL.md',
    'error skill/invalid-name skills/test/some-name/SKILL.md',
    'info skill/front-matter docs/ja-JP/skills/sail/SKILL.md',
  ]);
});

test("a key of the plugin's own agent is deliberate", () => {
  const files = { 'skills/sweep/SKILL.md': skill('sweep', 'Sweep.\n', '\ndisable-model-invocation: true') };
  expect(library({ ...files, '.claude-plugin/plugin.json': '{"name":"chores"}' })).toEqual([]);
});

test('a file of a skill that the text names is not missing', () => {
  const shipping = { 'shipping/SKILL.md': skill('shipping'), 'shipping/references/zones.md': 'Zone 1\n' };
  const quoting = (text) => library({ ...shipping, 'quote/SKILL.md': skill('quote', text) });
  expect(quoting("Take the rates from the shipping skill's `references/zones.md`.\n")).toEqual([]);
  expect(quoting('Take the rates from `references/zones.md`.\n')).toEqual(['info skill/missing-file quote/SKILL.md']);
});

test('history proves a bundled file, whatever the wording', () => {
  const before = {
    'sail/SKILL.md': skill('sail', 'Saved routes are in `references/routes.md`.\n'),
    'sail/references/routes.md': 'North\n',
  };
  expect(library(before, { 'sail/references/routes.md': null })).toEqual(['warn skill/missing-file sail/SKILL.md']);
});

test('a dead link in a reference file is found', () => {
  const files = {
    'sail/SKILL.md': skill('sail', 'Read [the guide](references/guide.md).\n'),
    'sail/references/guide.md': 'Copy [the form](./forms/log.md), and see [the top](SKILL.md).\n',
    'sail/assets/forms/log.md': 'Date:\n',
  };
  expect(library(files)).toEqual(['warn skill/missing-file sail/references/guide.md']);
});

test.each([
  [3, (name) => `${name}-boat`, ['info skill/name-mismatch']],
  [3, (name) => `boat-${name}`, []],
  [2, (name) => `boat-${name}`, ['error skill/name-mismatch']],
  [5, (name) => name.toUpperCase(), ['info skill/invalid-name']],
  [4, (name) => name.toUpperCase(), ['error skill/invalid-name']],
])('what a library does throughout is its convention: %i skills named by %s', (count, nameOf, expected) => {
  const names = ['sail', 'row', 'moor', 'tack', 'dock'].slice(0, count);
  const files = Object.fromEntries(
    names.map((name) => [`${name}/SKILL.md`, skill(nameOf(name), 'Go.\n', '\nversion: 1')]),
  );
  expect([...new Set(library(files).map((finding) => finding.split(' ', 2).join(' ')))]).toEqual(expected);
});

test.each([
  ['Save one to [a1.md](./a1.md).\n\nSave one to [b1.md](./b1.md).\n\nIt follows [rates.csv](./rates.csv).\n', []],
  ['Write tests according to [the guide](testing.md).\n', ['warn']],
  ['It follows [rates.csv](./rates.csv).\n', ['warn']],
  ['Ask the `gitlab` skill, and its `references/ci.md`.\n', []],
  ['Old ones are in `scripts/0.1.0/`.\n', []],
])('a skill does not bundle its outputs or the files of others: %s', (body, levels) => {
  const findings = library({ 'sail/SKILL.md': skill('sail', body), 'sail/scripts/0.1.0/run.sh': '' });
  expect(findings.map((finding) => finding.split(' ')[0])).toEqual(levels);
});

test("a retired skill's notice and a fetched page's links are no faults", () => {
  const files = {
    'old/SKILL.md': '# Deprecated: use sail\n',
    'sail/SKILL.md': skill('sail', 'Read [the manual](references/rigging.md).\n'),
    'sail/references/rigging.md': 'Source: https://example.com/rigging\n\nSee [how to help](CONTRIBUTING.md).\n',
  };
  expect(library(files)).toEqual([]);
});

test('a copy that is stored deep in the tree is no published skill, but one in another skills folder is', () => {
  const broken = skill('plan', 'Read [the steps](steps.md).\n');
  expect(
    library({
      'plan/SKILL.md': skill('plan'),
      'runs/1/input/SKILL.md': broken,
      'plugins/a/skills/plan/SKILL.md': broken,
    }),
  ).toEqual(['warn skill/missing-file plugins/a/skills/plan/SKILL.md']);
});

test('a misspelt key that gives the default loses nothing', () => {
  const withValue = (value) =>
    library({ 'skills/plan/SKILL.md': skill('plan', undefined, `\nuser-invokable: ${value}`) });
  expect(withValue(true)).toEqual(['info skill/unknown-key skills/plan/SKILL.md']);
  expect(withValue(false)).toEqual(['error skill/unknown-key skills/plan/SKILL.md']);
});

test("a plugin's skill may take its name from its folder", () => {
  const files = { 'skills/plan/SKILL.md': withFrontMatter('description: Use when asked to plan.') };
  expect(library(files)).toEqual(['error skill/invalid-name skills/plan/SKILL.md']);
  expect(library({ ...files, '.claude-plugin/plugin.json': '{ "name": "chores" }' })).toEqual([]);
});
