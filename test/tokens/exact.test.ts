import fc from 'fast-check';
import { get_encoding } from 'tiktoken';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { getTokenizer } from '../../src/tokens';
import { readDataFileInto } from '../../src/tokens/data-file';
import { TokenEncoding } from '../../src/tokens/encoding';

/** Something for every branch of the split patterns, and the characters on which regex engines disagree. */
const AWKWARD = [
  ...[' ', '  ', '\t', '\n', '\r\n', '\r', '\v', '\u0085', '\u00a0', '\u2028', '\u3000', '\ufeff', '\u001c', '\0'],
  ...["'", "'s", "'S", "'ſ", "'re", "'LL", "'Ve", "'d", "'m", "'t", '’s', '/', '//', '-', '.', '`', '#', '_'],
  ...['a', 'the', 'Word', 'HTTP', 'ǅ', 'ʰ', 'é', 'É', '\u0301', '中', '文字', 'ก', 'ि', 'ب', 'Я', 'я', '𝐀', '𝐚'],
  ...['1', '2024', '²', '٣', 'Ⅷ', '𝟘', '😀', '👩‍💻', '─', '\ud83d', '\ude00', '<|endoftext|>'],
];

describe.each(['o200k', 'cl100k'])('%s', (id) => {
  const reference = get_encoding(`${id}_base`);
  afterAll(() => reference.free());
  const { count } = getTokenizer(id);
  const agrees = (text) => {
    expect(count(text)).toBe(reference.encode_ordinary(text).length);
  };

  test.each([
    ['awkward characters', fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 24, size: 'max' })],
    ['ASCII', fc.string({ unit: 'binary-ascii', maxLength: 80, size: 'max' })],
    ['any code points', fc.string({ unit: 'binary', maxLength: 20 })],
    ['graphemes', fc.string({ unit: 'grapheme', maxLength: 20 })],
    ['prose', fc.lorem({ mode: 'sentences', maxCount: 3 })],
  ])('agrees with tiktoken on %s', (_, texts) => {
    fc.assert(fc.property(texts, agrees), { seed: 20_240_513, numRuns: 3000 });
  });

  test('agrees with tiktoken on pieces of thousands of bytes', () => {
    const pieces = ['abet', '-=*', ' \t', '中文字'].map((units) =>
      fc.string({ unit: fc.constantFrom(...units), minLength: 900, maxLength: 2500, size: 'max' }),
    );
    fc.assert(fc.property(fc.oneof(...pieces), agrees), { seed: 7, numRuns: 30 });
  });

  const NO_ROOM = {
    Module: WebAssembly.Module,
    Instance: class {
      constructor() {
        throw new RangeError('Out of memory');
      }
    },
  };

  test.each([
    ['missing', undefined],
    ['refused its addresses', NO_ROOM],
  ])('gives the same tokens where WebAssembly is %s', (_, standIn) => {
    vi.stubGlobal('WebAssembly', standIn);
    const spare = new TokenEncoding(id, (roomFor) => readDataFileInto(`${id}.bin`, roomFor));
    vi.unstubAllGlobals();
    const givesSameRanks = (text) => {
      expect([...spare.encode(text).tokens].map((token) => token >> 8)).toEqual([...reference.encode_ordinary(text)]);
    };
    const texts = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 60, size: 'max' });
    fc.assert(fc.property(texts, givesSameRanks), { seed: 11, numRuns: 1000 });
    givesSameRanks(`${'ab'.repeat(900)} ${'a longer text '.repeat(9000)}`);
  });

  test('takes a special token as plain text', () => {
    expect(count('<|endoftext|>')).toBe(7);
  });

  // A quadratic merge would need hours for one of these.
  test.each(['a', '>', ' ', '7'])('counts a megabyte of %j', (character) => {
    const sample = reference.encode_ordinary(character.repeat(3072)).length;
    expect(count(character.repeat(3072 * 340))).toBe(sample * 340);
  });
});
