import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PROJECT } from '../support/sandbox';

const LITERAL = String.raw`/((?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\\\n])+)/[a-z]*`;
const CALL = new RegExp(String.raw`\b(?:anyCase|inAnyScript)\(\s*${LITERAL}(?:,\s*${LITERAL})?`, 'g');

test('a pattern for text in small letters holds no capital, which could never match', () => {
  const patterns = ['src', 'rules']
    .flatMap((folder) => readdirSync(join(PROJECT, folder), { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.ts'))
    .flatMap((path) => [...readFileSync(join(PROJECT, path), 'utf8').matchAll(CALL)])
    .flatMap(([, latin, others = '']) => [latin, others]);
  expect(patterns.length).toBeGreaterThan(100);
  expect(patterns.filter((pattern) => /\p{Lu}/u.test(pattern.replace(/\\p\{\w+\}|\\./g, '')))).toEqual([]);
});
