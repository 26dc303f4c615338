import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splicedBytes } from '../../src/patch/splice';
import { SourceFile } from '../../src/workspace/source-file';
import { sandbox } from '../support/sandbox';

const PIECES = ['61', '0a', 'c3a9', 'e282ac', 'f09f9880', '80', '80808080', 'e282', 'f09f', 'ff'];

test('a splice lands on its bytes, wherever it lies among long and broken characters', () => {
  const noise = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 600, size: 'max' })
    .map((pieces) => Buffer.from(pieces.join(''), 'hex'));
  fc.assert(
    fc.property(noise, noise, (before, after) => {
      const around = (word) => Buffer.concat([before, Buffer.from(word), after]);
      const file = new SourceFile('/repo/a.md', 'a.md', around('OLD'));
      const start = file.text.indexOf('OLD');
      expect(splicedBytes(file, [{ start, end: start + 3, text: 'NEWER' }]).equals(around('NEWER'))).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a huge file gets one round, and the user is told', () => {
  const box = sandbox({ 'GEMINI.md': 'Ask @alice now.\n'.repeat(70_000) });
  expect(box.run(['--fix', '--harness', 'gemini']).stderr).toContain('stopped after 1 round;');
});
