import { expect, test } from 'vitest';
import { notes } from '../support/files';
import { startEditor } from './editor';

const RELEASING = notes(12, 20);
const GUIDE = `# Shop\n\n${notes(3)}\n## Releasing\n\n${RELEASING}\n## Money\n\n${notes(2, 50)}`;
const movesOf = (actions) => actions.filter(({ kind }) => kind === 'refactor.extract');

test.each([
  [/to a document/, 'docs/agents/releasing.md', true],
  [/to a skill/, '.claude/skills/releasing/SKILL.md', false],
  [/to the archive/, 'docs/agents/archive/releasing.md', false],
])('a section of an unsaved buffer moves %s, word for word', async (title, destination, hasPointer) => {
  const editor = await startEditor({ 'CLAUDE.md': notes(3) });
  editor.open('CLAUDE.md', GUIDE);
  await editor.pick('CLAUDE.md', 'Releasing', title);
  expect(editor.textOf(destination)).toContain(RELEASING);
  expect(editor.textOf('CLAUDE.md')).not.toContain(RELEASING);
  expect(editor.textOf('CLAUDE.md').includes(destination)).toBe(hasPointer);
  expect(editor.textOf('CLAUDE.md')).toContain(notes(2, 50));
  expect(await editor.findings()).toEqual([]);
});

test('moves are offered on the heading of a resident section, and nowhere else', async () => {
  const editor = await startEditor({ 'CLAUDE.md': GUIDE, 'web/CLAUDE.md': GUIDE.replaceAll('Queue', 'Lane') });
  for (const name of ['CLAUDE.md', 'web/CLAUDE.md']) editor.open(name);
  expect(movesOf(await editor.actions('CLAUDE.md', 'Money'))).toHaveLength(3);
  expect(movesOf(await editor.actions('CLAUDE.md', 'Queue 50'))).toEqual([]);
  expect(movesOf(await editor.actions('web/CLAUDE.md', 'Money'))).toEqual([]);
});

test('a move that cannot be made says why', async () => {
  const editor = await startEditor({ 'CLAUDE.md': `${GUIDE}\n@docs/money.md\n`, 'docs/money.md': notes(2, 70) });
  editor.open('CLAUDE.md');
  const [move] = movesOf(await editor.actions('CLAUDE.md', 'Money'));
  expect((await editor.resolve(move)).disabled.reason).toContain('import');
});

test('a rule file that a move empties is deleted', async () => {
  const name = '.claude/rules/releasing.md';
  const editor = await startEditor({ 'CLAUDE.md': notes(3), [name]: `# Releasing\n\n${RELEASING}` });
  editor.open(name);
  const move = movesOf(await editor.actions(name, 'Releasing')).find(({ title }) => title.endsWith('skill'));
  expect((await editor.resolve(move)).edit.documentChanges).toContainEqual({ kind: 'delete', uri: editor.uriOf(name) });
});
