import { expect, test } from 'vitest';
import { loadTree } from './support';

const FILES = {
  'AGENTS.md': 'Use tabs.\n',
  'prompts/base.md': 'Be brief.\n',
  'prompts/old.md': 'Be long.\n',
  'README.md': 'Shop\n',
};

test('nothing is resident until it is declared, and likely files get a note', () => {
  const { classes, unmeasured } = loadTree('generic', FILES);
  expect(classes).toEqual([]);
  expect(unmeasured.map(({ name }) => name)).toEqual(['AGENTS.md, prompts/base.md and prompts/old.md']);
});

test('globs load in their order, each file once, and one without a match gets a note', () => {
  const resident = ['prompts/*.md', './AGENTS.md', '**/base.md', '!prompts/old.md', 'notes/*.md'];
  const { classes, unmeasured } = loadTree('generic', FILES, { resident });
  expect(classes).toEqual(['resident instructions prompts/base.md', 'resident instructions AGENTS.md']);
  expect(unmeasured.map(({ name }) => name)).toEqual(['notes/*.md', 'prompts/old.md']);
});

test('a glob past the limits is refused', () => {
  expect(() => loadTree('generic', FILES, { resident: ['{a,b}'.repeat(12)] })).toThrow('cannot use the glob');
});
