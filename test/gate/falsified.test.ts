import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { changed, cloneOf } from './support';

const TAX = 'export const rate = 19;\nexport function roundToCent(net) {\n  return (net * (100 + rate)) / 100;\n}\n';
const scripts = (name) => JSON.stringify({ scripts: { [name]: 'true' } });
const BEFORE = {
  'CLAUDE.md': 'Tax is worked out in `src/tax.ts`.\n\nRound money with `roundToCent`.\n\nRun `npm run verify` first.\n',
  'src/tax.ts': TAX,
  'test/tax.ts': '1\n',
  'package.json': scripts('verify'),
};

const CHANGES = [
  ['renames a cited file', { 'src/tax.ts': null, 'src/pricing/vat.ts': TAX }, 'src/pricing/vat.ts'],
  ['removes a cited name', { 'src/tax.ts': TAX.replace('roundToCent', 'roundMoney') }, 'roundToCent'],
  ['renames a cited script', { 'package.json': scripts('check') }, 'verify'],
];

test.each(CHANGES)('a change that %s fails, also in a shallow clone that has only the base', (_, change, named) => {
  const box = changed(BEFORE, change);
  const shallow = cloneOf(box, '--depth=1', '--no-tags');
  box.git('-C', '../clone', 'fetch', '--quiet', '--depth=1', 'origin', 'tag', 'base');
  for (const options of [{}, shallow]) {
    const { comparison } = box.json(['--compare', 'base'], options);
    expect(comparison.new).toMatchObject([
      { severity: 'warn', path: 'CLAUDE.md', message: expect.stringContaining(named) },
    ]);
  }
});

test('it passes when the instructions follow', () => {
  const [[, rename]] = CHANGES;
  const box = changed(BEFORE, { ...rename, 'CLAUDE.md': BEFORE['CLAUDE.md'].replace('src/tax', 'src/pricing/vat') });
  expect(box.run(['--compare', 'base']).status).toBe(0);
});

test('a line that was false before is no fault of a change, although only one side can prove it', () => {
  const box = changed(BEFORE, { 'src/tax.ts': TAX.replace('roundToCent', 'roundMoney') });
  box.git('commit', '--quiet', '--allow-empty', '--all', '--message=Rename');
  box.run(['--baseline', '../baseline.json'], cloneOf(box, '--depth=1', '--no-tags'));
  box.write({ 'baseline.json': readFileSync(join(box.base, 'baseline.json')) });
  expect(JSON.parse(readFileSync(join(box.root, 'baseline.json'))).findings).toEqual([]);
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message=Record');
  expect(box.json(['--compare', 'baseline.json']).comparison).toMatchObject({ new: [], unchanged: 1 });
  box.write({ 'package.json': scripts('check') });
  expect(box.json(['--compare', 'baseline.json']).comparison.new).toMatchObject([{ rule: 'stale/command' }]);
});

test('a file that never loaded is no new fault when its text changes', () => {
  const box = changed({ 'claude.md': '# Shop\n\nUse tabs.\n' }, { 'claude.md': '# Tea shop\n\nUse tabs, always.\n' });
  expect(box.json(['--compare', 'base']).comparison).toMatchObject({ new: [], fixed: [], unchanged: 1 });
});
