import { expect, test } from 'vitest';
import { lostBetween } from '../../src/shrink/contents';
import { skill } from '../support/files';
import { around, shrunk } from './support';

const STYLE =
  '## Style\n\nRun `make lint` first. Never log `API_TOKEN`.\nThe rates are in `src/tax.ts`, as in Stripe.\n';
const SHOP = { 'CLAUDE.md': around(STYLE), 'src/tax.ts': '', Makefile: 'lint:\n' };
const rewrite = (section, text) => ({ section, action: 'rewrite', text });

test.each([
  ['Run `make lint` first.', '## Style\n\nRun `make lint` first.\n'],
  ['## Lint\n\nRun `make lint` first.\n', '## Lint\n\nRun `make lint` first.\n'],
])('a rewrite to %j lists what it loses', (text, section) => {
  const { read, changes } = shrunk(SHOP, rewrite('CLAUDE.md#Style', text));
  expect(read('CLAUDE.md')).toBe(around(section));
  expect(changes[0].lost).toEqual({
    commands: [],
    paths: ['src/tax.ts'],
    names: ['API_TOKEN', 'Stripe'],
    obligations: ['Never log `API_TOKEN`.'],
  });
});

test('a rewrite takes the line endings of its file', () => {
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const { read } = shrunk({ ...SHOP, 'CLAUDE.md': crlf(around(STYLE)) }, rewrite('CLAUDE.md#Style', 'One.\nTwo.'));
  expect(read('CLAUDE.md')).toBe(crlf(around('## Style\n\nOne.\nTwo.\n')));
});

test('a delete loses no command that the file still has', () => {
  const files = { ...SHOP, 'CLAUDE.md': around(`${STYLE}\n## Commands\n\n- \`make lint\`\n`) };
  const [{ lost }] = shrunk(files, { section: 'CLAUDE.md#Style', action: 'delete' }).changes;
  expect(lost).toMatchObject({ commands: [], paths: ['src/tax.ts'] });
  expect(lost.obligations).toContain('Run `make lint` first.');
});

test('a delete loses all but what it keeps', () => {
  const { read, changes } = shrunk(SHOP, {
    section: 'CLAUDE.md#Style',
    action: 'delete',
    keep: ['Never log `API_TOKEN`.'],
  });
  expect(read('CLAUDE.md')).toBe(around('## Style\n\nNever log `API_TOKEN`.\n'));
  expect(changes[0].lost).toMatchObject({ commands: ['make lint'], obligations: ['Run `make lint` first.'] });
});

test.each([
  ['You must always run the tests before a commit.', 'Run the tests before a commit.', 0],
  ['Never push to the main branch.', 'Always push to the main branch.', 1],
  ['Keep each line of the files under 80 columns.', 'Keep each line of the files under 120 columns.', 1],
])('the obligation %j, as %j, counts %i lost', (old, now, count) => {
  expect(lostBetween(old, now).obligations).toHaveLength(count);
});

test('a command is lost though a longer one starts with it', () => {
  expect(lostBetween('```sh\n$ npm test # all\n```', '`npm test:unit`').commands).toEqual(['npm test']);
});

test.each([
  ['.claude/skills/ship/SKILL.md', skill('ship'), 'description: "Ships: use when asked to."\n'],
  [
    '.claude/agents/ship.md',
    '---\nname: ship\ndescription: |\n  Publishes a version.\n\n  Use it for every release.\nmodel: haiku\n---\nTag it.\n',
    'description: "Ships: use when asked to."\nmodel: haiku\n',
  ],
  [
    '.codex/agents/ship.toml',
    'name = "ship"\ndescription = """\nPublishes a version of the shop.\n"""\ndeveloper_instructions = "Tag it."\n',
    'description = "Ships: use when asked to."\ndeveloper',
  ],
])('the description of %s can be rewritten', (path, text, expected) => {
  expect(shrunk({ [path]: text }, rewrite(`${path}#description`, 'Ships: use when\nasked to.')).read(path)).toContain(
    expected,
  );
});
