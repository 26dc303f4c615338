import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { clone } from '../../calibration/corpus/clone';
import { readRepositories } from '../../calibration/corpus/repositories';
import { compareText } from '../../src/text/words';
import { sandbox } from '../support/sandbox';
import { listOfRepositories, runScript } from './support';

/** A repository at BASE/acme/app with two commits; `repository` names the first. */
function upstream() {
  const box = sandbox({ 'notes.txt': 'first\n' });
  box.git('add', '.');
  box.git('commit', '-qm', 'First');
  const commit = box.git('rev-parse', 'HEAD').trim();
  box.write({ 'notes.txt': 'second\n' });
  box.git('commit', '-qam', 'Second');
  box.git('clone', '-q', '--bare', '.', join(box.base, 'acme/app'));
  return {
    box,
    base: pathToFileURL(box.base).href,
    corpus: join(box.base, 'corpus'),
    repository: { repo: 'acme/app', commit },
  };
}

test('the halves alternate by kind and name', () => {
  const sorted = readRepositories().toSorted((a, b) => compareText(a.kind, b.kind) || compareText(a.repo, b.repo));
  expect(sorted).toHaveLength(42);
  expect(sorted.map(({ half }) => half)).toEqual(sorted.map((_, index) => (index % 2 ? 'held-out' : 'tuning')));
});

test('a repository is cloned at the listed commit, once', () => {
  const { base, corpus, repository } = upstream();
  expect(clone(corpus, repository, base)).toBe('cloned');
  expect(readFileSync(join(corpus, 'acme+app/notes.txt'), 'utf8')).toBe('first\n');
  expect(clone(corpus, repository, base)).toBe('present');
});

test('a folder at another commit is left as it is', () => {
  const { box, base, corpus, repository } = upstream();
  clone(corpus, { ...repository, commit: box.git('rev-parse', 'HEAD').trim() }, base);
  expect(() => clone(corpus, repository, base)).toThrow(`is not at ${repository.commit}`);
  expect(readFileSync(join(corpus, 'acme+app/notes.txt'), 'utf8')).toBe('second\n');
});

test('the command goes on after a failure, and leaves no part of the failed clone', () => {
  const { box, base, corpus, repository } = upstream();
  const row = (repo) => [repo, repository.commit, 'MIT', 'app', 'tuning'];
  box.write({ 'list.tsv': listOfRepositories(row('acme/gone'), row('acme/app')) });
  const { status, stdout, stderr } = runScript(box, 'corpus/main.ts', [corpus, '--list', 'list.tsv', '--base', base]);
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'acme/app: cloned\n' });
  expect(stderr).toMatch(/^acme\/gone: git fetch failed: .+\n$/);
  expect(readdirSync(corpus)).toEqual(['acme+app']);
});

test.each([
  [listOfRepositories(['../app', 'a'.repeat(40), 'MIT', 'app', 'tuning']), 'list.tsv:2: "../app" is not a valid repo'],
  [listOfRepositories(['acme/app', 'main', 'MIT', 'app', 'tuning']), 'list.tsv:2: "main" is not a valid commit'],
  ['repo\tcommit\n', 'must have the columns repo, commit, licence, kind, half'],
])('a bad list is refused: %#', (list, message) => {
  expect(() => readRepositories(join(sandbox({ 'list.tsv': list }).root, 'list.tsv'))).toThrow(message);
});
