import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solveRidge } from '../../calibration/tokens/ridge';
import { featuresOfText, train } from '../../calibration/tokens/train';
import { getTokenizer } from '../../src/tokens';
import { compose, createEstimator } from '../../src/tokens/estimate';
import { PROJECT } from '../support/sandbox';

const GUIDE = [
  '# Working on the ledger service\n\n',
  'Run `make check` before you push, and keep every migration reversible.\n\n',
  '## Conventions\n\n',
  '- Amounts are integers in cents, never floats.\n- Handlers live in `internal/http/`.\n\n',
  '| Task | Command |\n|---|---|\n| Lint | `make lint` |\n\n',
  '```go\nfunc (s *Store) Balance(id AccountID) (int64, error) {\n\treturn s.sum(id)\n}\n```\n\n',
  'Ask before you add a dependency.\n',
];

describe.each(['claude', 'claude-legacy', 'gemini'])('%s', (id) => {
  const { count, exact, accuracy } = getTokenizer(id);

  test('states the error that the manual gives', () => {
    const [, error] = /^estimated, median error ([\d.]+%)/.exec(accuracy);
    expect(exact).toBe(false);
    expect(readFileSync(join(PROJECT, 'docs/tokens.md'), 'utf8').replace(/ +/g, ' ')).toContain(
      `| \`${id}\` | Files | ${error} |`,
    );
  });

  test('gives any text a whole number, within what its bytes allow', () => {
    expect(count('')).toBe(0);
    const unit = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constantFrom('\ud800', '\udfff', '\r\n'));
    const isPlausible = (text) =>
      Number.isInteger(count(text)) && count(text) >= 1 && count(text) <= Buffer.byteLength(text) * 2 + 1;
    const texts = fc.array(unit).map((parts) => `${parts.join('')}.`);
    fc.assert(fc.property(texts, isPlausible), { seed: 11, numRuns: 1000 });
  });

  test('adds no constant to short texts', () => {
    const lines = fc.sample(fc.lorem({ maxCount: 6 }), { seed: 3, numRuns: 500 }).map((words) => `- ${words}\n`);
    const sum = lines.reduce((tokens, line) => tokens + count(line), 0);
    expect(Math.abs(sum / count(lines.join('')) - 1)).toBeLessThan(0.01);
  });

  test('counts as its weights say, whatever prices were saved or worked out before', () => {
    const weights = JSON.parse(readFileSync(join(PROJECT, `src/tokens/fitted/${id}.json`), 'utf8'));
    const agrees = (text) => count(text) === createEstimator(weights)(text);
    const texts = fc.oneof(fc.string({ unit: 'grapheme-composite', minLength: 20 }), fc.lorem(), fc.json());
    fc.assert(fc.property(texts.map(compose), agrees), { seed: 5, numRuns: 300 });
  });

  test.each(['a', ' ', '😀', '\u0301\u0323'])('stays in proportion on a megabyte of %j', (unit) => {
    const times = Math.floor(2 ** 20 / Buffer.byteLength(unit) / 64);
    expect(count(unit.repeat(times * 64)) / count(unit.repeat(times)) / 64).toBeCloseTo(1, 1);
  });
});

test('English Markdown costs Claude what is reported: about 1.6 and 1.15 times o200k_base', () => {
  const ratio = (id) => getTokenizer(id).count(GUIDE.join('')) / getTokenizer('o200k').count(GUIDE.join(''));
  expect(Math.abs(ratio('claude') - 1.6)).toBeLessThan(0.15);
  expect(Math.abs(ratio('claude-legacy') - 1.15)).toBeLessThan(0.1);
});

test('Claude counts a decomposed accent as the composed letter', () => {
  const text = 'Hãy chạy kiểm thử trước khi gửi. がんばって 시험';
  const { count } = getTokenizer('claude');
  expect(count(text.normalize('NFD'))).toBe(count(text));
});

describe('the fit', () => {
  test('weighs the evidence against the prior, and keeps the prior without any', () => {
    const row = { columns: Int32Array.of(0), amounts: Float64Array.of(1), target: 6, trust: 3 };
    const weights = solveRidge([row], Float64Array.of(2, 7), Float64Array.of(1, 1));
    expect(weights[0]).toBeCloseTo((3 * 6 + 2) / 4);
    expect(weights[1]).toBe(7);
  });

  test('learns a tokenizer that spends a token on each digit', () => {
    const numbers = (seed) => fc.sample(fc.array(fc.nat(), { minLength: 1 }), { seed, numRuns: 300 }).map(String);
    const examples = numbers(1).map((text) => ({ group: 'one', features: featuresOfText(text), tokens: text.length }));
    const unseen = numbers(2).join();
    expect(createEstimator(train(examples, { token: 1 }))(unseen) / unseen.length).toBeCloseTo(1, 1);
  });
});
