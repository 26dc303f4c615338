import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { outlineOf } from '../../src/outline/outline';
import { referenceTo } from '../../src/outline/reference';
import { referenceText } from '../../src/reporters/reference';
import { getTokenizer, TOKENIZER_IDS } from '../../src/tokens';
import { sandbox } from '../support/sandbox';
import { SAMPLES } from './samples';

const NAMES = Object.keys(SAMPLES);
const outline = (name, text, encoding = 'utf8') => outlineOf(name, Buffer.from(text, encoding));

describe('an outline', () => {
  test.each(NAMES)('of %s', (name) => {
    const whole = { ...outline(name, SAMPLES[name]), omitted: { lines: 0, imports: 0 } };
    expect(referenceText({ kept: [], outlines: [whole] })).toMatchSnapshot();
  });

  test.each(NAMES)('of %s is the same with CRLF and in UTF-16', (name) => {
    const saved = `\ufeff${SAMPLES[name].replaceAll('\n', '\r\n')}`;
    expect(outline(name, saved, 'utf16le')).toEqual(outline(name, SAMPLES[name]));
  });

  test('masks secrets and keeps the line numbers after them', () => {
    const key = [`-----BEGIN PRIVATE ${'KEY'}-----`, 'Mq7x'.repeat(16), `-----END PRIVATE ${'KEY'}-----`];
    expect(outline('key.pem', [...key, 'after'].join('\n')).lines).toMatchObject([
      { line: 1, text: '[masked private key]' },
      { line: 4, text: 'after' },
    ]);
    expect(outline('a.ts', `const key = 'gh${'p'}_${'q7Xk2'.repeat(8)}';`).lines[0].text).toBe(
      "const key = '[masked GitHub token]'",
    );
  });

  test.each(['{', '(', '(]', '`${', "'", '/[', '/* ', '@a ', 'class a{', 'a<', '\n', 'def f(\n', 'pub ', 'a;', 'r#'])(
    'gets through 200 KB of %j in every language',
    (unit) => {
      for (const name of NAMES.slice(1, 6))
        expect(outline(name, unit.repeat(200_000 / unit.length)).lineCount).toBeGreaterThan(0);
    },
    60_000,
  );
});

test('for any files and budget, a reference fits and each of its lines starts that line of the file', () => {
  const box = sandbox();
  const allLines = Object.values(SAMPLES).flatMap((text) => text.split('\n'));
  const shuffled = fc
    .array(fc.constantFrom(...allLines), { maxLength: 80, size: 'max' })
    .map((lines) => lines.join('\n'));
  const file = fc
    .constantFrom(...NAMES)
    .chain((name) => fc.tuple(fc.constant(name), fc.oneof(fc.constant(SAMPLES[name]), shuffled)));
  const files = fc.uniqueArray(file, { minLength: 1, maxLength: 4, selector: ([name]) => name });
  const property = fc.property(
    files,
    fc.integer({ min: 100, max: 1200 }),
    fc.constantFrom(...TOKENIZER_IDS),
    (entries, budget, id) => {
      box.write(Object.fromEntries(entries));
      const written = (reference) => referenceText(reference).replaceAll(`${box.root}/`, '');
      const weigh = (reference) => getTokenizer(id).count(written(reference));
      const reference = referenceTo(
        entries.map(([name]) => `${box.root}/${name}`),
        { keep: [], budget, weigh },
      );
      expect(weigh(reference)).toBeLessThanOrEqual(budget);
      for (const [index, { lines }] of reference.outlines.entries()) {
        const source = entries[index][1].split('\n');
        // Outside source code, the sample's `password: Argon2Hash` is masked.
        for (const { line, text } of lines) expect(source[line - 1].startsWith(text.split('[masked')[0])).toBe(true);
      }
    },
  );
  fc.assert(property, { seed: 8, numRuns: 300 });
}, 120_000);

describe('ctxtare ref', () => {
  test('keeps a file whole and shrinks the others, details first', () => {
    const { stdout, status } = sandbox(SAMPLES).run([
      'ref',
      'shop.tsx',
      'guide.md',
      'jobs.py',
      '--budget',
      '260',
      '--keep',
      './guide.md',
    ]);
    expect(status).toBe(0);
    expect(getTokenizer('claude').count(stdout)).toBeLessThanOrEqual(260);
    expect(stdout).toContain(
      `./guide.md (13 lines, whole)\n${SAMPLES['guide.md']}\nshop.tsx (TypeScript, 39 lines, shortened)`,
    );
    expect(stdout).toContain('export interface Cart');
    expect(stdout).toContain('class Job(Base)');
    expect(stdout).not.toContain('owner: string');
  });

  test('gives the outline as JSON, and only the name of a binary file', () => {
    const box = sandbox({ 'a.go': 'package a\nimport "os"\n', 'a.png': Buffer.from([137, 0, 0, 0, 255, 254]) });
    expect(box.json(['ref', 'a.go', 'a.png']).files).toMatchObject([
      { path: 'a.go', language: 'Go', lines: 2, imports: ['os'], outline: [{ line: 1, text: 'package a' }] },
      { path: 'a.png', shows: 'nothing', outline: [] },
    ]);
  });

  test.each([
    [[], 'name at least one file'],
    [['none.ts'], 'cannot read none.ts'],
    [['.'], 'it is a folder'],
    [['--budget', '20', '--keep', 'jobs.py'], 'a budget of 20 tokens is too small: the kept files take'],
  ])('refuses %j', (args, cause) => {
    const { status, stdout, stderr } = sandbox(SAMPLES).run(['ref', ...args]);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(cause);
  });
});
