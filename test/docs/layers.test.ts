import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/sandbox';

const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const sources = ['src', 'rules'].flatMap((folder) =>
  readdirSync(join(PROJECT, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
);

const importsWhere = (matches) =>
  sources.flatMap((file) =>
    [...read(file).matchAll(/(?:from |import\(|require\()'(\.[^']*)(?<!\.json)'/g)]
      .map(([, target]) => posix.join(posix.dirname(file), target))
      .filter((target) => matches(file, target))
      .map((target) => `${file} imports ${target}`),
  );

test('no rule family imports another', () => {
  const families = new Set(sources.flatMap((file) => /^rules\/([^/]+)\//.exec(file)?.[1] ?? []));
  const familyOf = (path) => [...families].find((family) => `${path}/`.startsWith(`rules/${family}/`));
  expect(families).toContain('stale');
  expect(
    importsWhere((file, target) => familyOf(file) && familyOf(target) && familyOf(file) !== familyOf(target)),
  ).toEqual([]);
});

test('the workspace writes nothing', () => {
  const writes = /\b(?:write|append|mkdir|mkdtemp|rm|rename|cp|symlink|unlink)(?:File)?Sync\b/;
  expect(sources.filter((file) => file.startsWith('src/workspace/') && writes.test(read(file)))).toEqual([]);
});

test('imports run one way, in the order of the table in the architecture page', () => {
  const layers = [...read('docs/architecture.md').matchAll(/^\| (`(?:src|rules)\/.*?) +\|/gm)].flatMap(([, cell]) =>
    cell
      .replaceAll('`', '')
      .replace(/\.ts\b/g, '')
      .split(', '),
  );
  const layerOf = (path) => layers.findIndex((layer) => `${path}/`.startsWith(layer));
  const wrongWay = importsWhere((file, target) => layerOf(target) > layerOf(file));
  expect(sources.filter((file) => layerOf(file) === -1)).toEqual([]);
  expect(wrongWay).toEqual([]);
});

test('only probes start programs or open sockets, apart from read-only git', () => {
  const starters = sources.filter((file) =>
    /(?:^import (?!type).*|require\()'node:(?:child_process|https?|net)'/m.test(read(file)),
  );
  expect(starters.filter((file) => !file.startsWith('src/probes/'))).toEqual(['src/workspace/git/run.ts']);
});
