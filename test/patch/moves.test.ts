import { describe, expect, test } from 'vitest';
import { chosen, steps, useObedientRules } from './support';

useObedientRules();

const CODE = { 'api/main.go': '', 'db/a.sql': '' };
const sectionOf = (title, extra = '') => `## ${title}\n\n${steps(title)}${extra}`;
const around = (section) => `# Shop\n\nOne.\n\n${section}\n## Last\n\nTwo.\n`;
const demoted = (files, settings) => chosen({ ...CODE, ...files }, { demote: true }, settings);

test('nothing moves without --demote', () => {
  expect(chosen({ 'CLAUDE.md': around(sectionOf('Api')) }).changes).toEqual([]);
});

describe('for Claude Code alone', () => {
  test.each([
    ['Api', '.claude/rules/api.md', '---\npaths:\n  - "api/**"\n---\n\n'],
    ['Sql', '.claude/rules/sql.md', '---\npaths:\n  - "**/*.sql"\n---\n\n'],
    [
      'Release',
      '.claude/skills/release/SKILL.md',
      '---\nname: release\ndescription: "Use for Release in this repository."\n---\n\n',
    ],
    ['Log', 'docs/agents/archive/log.md', ''],
  ])('%s goes to %s and leaves nothing', (title, path, frontMatter) => {
    const { read, projection } = demoted({ 'CLAUDE.md': around(sectionOf(title)) });
    expect(read(path)).toBe(frontMatter + sectionOf(title));
    expect(read('CLAUDE.md')).toBe('# Shop\n\nOne.\n\n## Last\n\nTwo.\n');
    expect(projection.after).toBeLessThan(projection.before - 100);
  });

  test('a deeper instruction file takes the text when git ignores the rules, and keeps its own', () => {
    const { read } = demoted({
      'CLAUDE.md': around(sectionOf('Api')),
      '.gitignore': '.claude/\n',
      'api/CLAUDE.md': 'Own.',
    });
    expect(read('api/CLAUDE.md')).toBe(`Own.\n\n${sectionOf('Api')}`);
  });

  test('a document takes the text when an agent turns out not to load the rule', () => {
    const settings = JSON.stringify({ claudeMdExcludes: ['**/.claude/rules/**'] });
    const { read } = demoted({ 'CLAUDE.md': around(sectionOf('Sql')), '.claude/settings.json': settings });
    expect([read('.claude/rules/sql.md'), read('docs/agents/sql.md')]).toEqual([undefined, sectionOf('Sql')]);
  });
});

test.each([{}, { harnesses: ['claude'] }])('text that Codex reads too goes to a document, with %j', (settings) => {
  const { read } = demoted({ 'AGENTS.md': around(sectionOf('Api')), 'CLAUDE.md': { link: 'AGENTS.md' } }, settings);
  expect(read('AGENTS.md')).toBe(around('## Api\n\nRead `docs/agents/api.md` when you work on `api/`.\n'));
  expect(read('docs/agents/api.md')).toBe(sectionOf('Api'));
});

test('copies of one file point to one document', () => {
  const text = around(sectionOf('Glossary'));
  const { changes } = demoted({ 'AGENTS.md': text, 'CLAUDE.md': text });
  expect(changes.map(({ destination }) => destination.path)).toEqual(Array(2).fill('docs/agents/glossary.md'));
});

test.each([
  ['a name that is taken', { 'docs/agents/Glossary.md': 'Own.\n' }, 'docs/agents/glossary-2.md'],
  ['a published docs folder', { 'mkdocs.yml': '' }, 'agent-docs/glossary.md'],
  ['an ignored docs folder', { '.gitignore': 'docs/\n' }, 'agent-docs/glossary.md'],
  ['a file called docs', { docs: 'Own.\n' }, 'agent-docs/glossary.md'],
  ['a link called docs', { docs: { link: 'api' } }, 'api/agents/glossary.md'],
])('a document avoids %s', (_, files, path) => {
  expect(demoted({ 'CLAUDE.md': around(sectionOf('Glossary')), ...files }).read(path)).toBe(sectionOf('Glossary'));
});

test('private text goes only where git does not look', () => {
  const files = { 'CLAUDE.local.md': around(sectionOf('Glossary')) };
  expect(demoted(files).reasons).toEqual([expect.stringContaining('private')]);
  expect(demoted({ ...files, '.gitignore': '*.local.md\n' }).read('docs/agents/glossary.local.md')).toBe(
    sectionOf('Glossary'),
  );
});

test('links lead where they did', () => {
  const links =
    '\n[a](api/main.go) ![b](<x y.png>) [c](#last) [d](#glossary) [e](https://example.com) `[f](g)` [h][ref]\n';
  const text = `${around(sectionOf('Glossary', links))}\n[ref]: db/a.sql#L1\n`;
  expect(demoted({ 'CLAUDE.md': text }).read('docs/agents/glossary.md')).toBe(
    sectionOf(
      'Glossary',
      '\n[a](../../api/main.go) ![b](<../../x%20y.png>) [c](../../CLAUDE.md#last) [d](#glossary) [e](https://example.com) `[f](g)` [h][ref]\n\n[ref]: ../../db/a.sql#L1\n',
    ),
  );
});

test('a section arrives whole, with its subsections and what could have been deleted', () => {
  const section = sectionOf('Glossary', `- DROP\n\n${sectionOf('Sql').replace('##', '###')}`);
  const { read, changes } = demoted({ 'CLAUDE.md': around(section) });
  expect([read('docs/agents/glossary.md'), changes.length]).toEqual([section, 1]);
});

test.each([
  ['too little', '## Glossary\n\nA ledger is a book.\n'],
  ['holds an import', sectionOf('Glossary', '\n@guide.md\n')],
  ['defines a link', `[a][ref]\n\n${sectionOf('Glossary', '\n[ref]: guide.md\n')}`],
])('a move is left out: %s', (reason, section) => {
  const { changes, reasons } = demoted({ 'CLAUDE.md': around(section), 'guide.md': 'Name every constraint.\n' });
  expect([changes, reasons]).toEqual([[], [expect.stringContaining(reason)]]);
});

test('a move is made in both copies of a file or in neither', () => {
  const section = sectionOf('Glossary', '- REASON\n');
  const { changes } = demoted({ 'CLAUDE.md': around(section), 'AGENTS.md': `${around(section)}CLAIM\n` });
  expect(changes).toEqual([]);
});

test('a move goes ahead without a subsection that a link leads to', () => {
  const linked = '### Terms\n\nA ledger is a book.\n';
  const { read } = demoted({ 'CLAUDE.md': `[terms](#terms) first.\n\n${sectionOf('Glossary', `\n${linked}`)}` });
  expect(read('CLAUDE.md')).toBe(
    `[terms](#terms) first.\n\n## Glossary\n\nGlossary: see \`docs/agents/glossary.md\`.\n\n${linked}`,
  );
});
