import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import buildTokenTables from '../../scripts/token-tables';
import { TokenEncoding } from '../../src/tokens/encoding';
import { PROJECT } from '../support/sandbox';

const PATH = join(PROJECT, 'data/cl100k.bin');

test('a table that is up to date is not written again', async () => {
  const { ino, mtimeNs } = statSync(PATH, { bigint: true });
  await buildTokenTables();
  expect(statSync(PATH, { bigint: true })).toMatchObject({ ino, mtimeNs });
});

test.each([
  ['empty', (file) => file.subarray(0, 0)],
  ['cut in its slots', (file) => file.subarray(0, 500_000)],
  ['a byte short', (file) => file.subarray(0, -1)],
  ['of another version', (file) => file.fill(9, 0, 1)],
])('a table that is %s is refused', (_, damage) => {
  expect(() => new TokenEncoding('cl100k', () => damage(readFileSync(PATH)))).toThrow('cl100k.bin is damaged');
});
