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

test('imports run one way, in the order of the table in the architecture page', () => {
  const layers = [...read('docs/architecture.md').matchAll(/^\| (`(?:src|rules)\/.*?) +\|/gm)].flatMap(([, cell]) =>
    cell
      .replaceAll('`', '')
      .replace(/\.ts\b/g, '')
      .split(', '),
  );
  const layerOf = (path) => layers.findIndex((layer) => `${path}/`.startsWith(layer));
  const wrongWay = sources.flatMap((file) =>
    [...read(file).matchAll(/(?:from |import\(|require\()'(\.[^']*)(?<!\.json)'/g)]
      .map(([, target]) => posix.join(posix.dirname(file), target))
      .filter((target) => layerOf(target) > layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(sources.filter((file) => layerOf(file) === -1)).toEqual([]);
  expect(wrongWay).toEqual([]);
});

test('only probes start programs or open sockets, apart from read-only git', () => {
  const starters = sources.filter((file) => /^import (?!type).*'node:(?:child_process|https?|net)'/m.test(read(file)));
  expect(starters.filter((file) => !file.startsWith('src/probes/'))).toEqual(['src/workspace/revision.ts']);
});
