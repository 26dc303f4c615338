import { expect, test } from 'vitest';
import { roster } from '../../rules/redundant/roster';
import { findingsOf } from '../support/audit';

const NAMES = ['cart', 'tax', 'stock', 'mail', 'search', 'login', 'schema'];
const FILES = {
  ...Object.fromEntries(NAMES.flatMap((name) => [`src/${name}.ts`, `${name}.toml`]).map((path) => [path, ''])),
  'package.json': '{ "devDependencies": { "vite": "7", "eslint": "9", "typescript": "5" } }',
  'vite.config.ts': '',
  '.eslintrc.json': '{ "rules": { "no-explicit-any": "error" } }',
  'pyproject.toml': '[tool.ruff.lint]\nextend-select = ["I"]\n',
};
const found = (text, files = {}) =>
  findingsOf({ ...FILES, ...files, 'CLAUDE.md': text }, 'redundant/', { rules: { 'redundant/file-tour': 'on' } });
const ROLE = 'the screens, the queries and the sums of this part of the shop';
const each = (line) => NAMES.map(line).join('');

test.each([
  [
    'a path in brackets',
    each((name) => `- **The ${name} part** (\`src/${name}.ts\`): ${ROLE}\n`),
    'file-tour CLAUDE.md:1-7',
  ],
  [
    'a package and its place',
    each((name) => `- \`shop-${name}\` in \`src/${name}.ts\`: ${ROLE}\n`),
    'file-tour CLAUDE.md:1-7',
  ],
  [
    'a column of files',
    `\`\`\`\n${each((name) => `${name}.toml   - limits and prices\n`)}\`\`\`\n`,
    'file-tour CLAUDE.md:1-9',
  ],
  [
    'a labelled maxim',
    '- **Simplicity**: keep things simple and stick to existing patterns\n',
    'generic-advice CLAUDE.md:1',
  ],
  ['two maxims in Chinese', '- 避免过度设计，保持代码清晰易懂。\n', 'generic-advice CLAUDE.md:1'],
  ['an invitation', '## Contributing\n\nPull requests are welcome, thank you.\n', 'generic-advice CLAUDE.md:1-3'],
  ['one of a list of bans', '**Never:**\n\n- Use `any` types\n- Round a price twice\n', 'style-rule CLAUDE.md:3'],
  ['a default rule of Ruff', '- Avoid wildcard imports\n', 'style-rule CLAUDE.md:1'],
])('finds %s', (_, text, finding) => expect(found(text)).toEqual([`redundant/${finding}`]));

test.each([
  ['an account of a script', 'The hook then runs:\n\n- Import sorting with Ruff\n- The unit tests\n'],
  ['a maxim for prose', '## Tone of voice\n\n### Maxims\n\n- Prefer clarity over cleverness\n'],
  [
    'skills to load',
    `Load the one that fits from these:\n\n${each((name) => `- \`src/${name}.ts\` - work on ${name}, ${ROLE}\n`)}`,
  ],
  [
    'a list of scripts',
    `## Scripts directory\n\n${each((name) => `- \`src/${name}.ts\` - refreshes the data of ${ROLE}\n`)}`,
  ],
  ['a rule that Ruff does not select', '- Avoid mutable default arguments\n'],
  ['a ban with an exception', '- No bare `except` outside the plugin loader\n'],
  ['a rule on contributions', '## Contributing\n\nPull requests are welcome. Target the `next` branch.\n'],
])('passes over %s', (_, text) => expect(found(text)).toEqual([]));

test('config files of declared tools are a tour, not a stack', () => {
  const rows = ['`vite.config.ts`: Vite', '`.eslintrc.json`: ESLint', '`package.json`: TypeScript'];
  const text = `## Tooling\n\n${rows.map((row) => `- ${row} settings for ${ROLE}, and for ${ROLE} on phones\n`).join('')}`;
  expect(found(text)).toEqual(['redundant/file-tour CLAUDE.md:1-5']);
});

test('a roster stays for a reader that gets no listing', () => {
  const { 'CLAUDE.md': list, ...skills } = roster.examples()[0].bad;
  const files = { ...skills, 'AGENTS.md': list, 'CLAUDE.md': '@AGENTS.md\n' };
  expect(findingsOf(files, 'redundant/', { harnesses: ['claude'] })).toEqual(['redundant/roster AGENTS.md:1-5']);
  expect(findingsOf(files, 'redundant/', { harnesses: ['claude', 'codex'] })).toEqual([]);
});

test('a list that is not plainly a tour is reported only when the rule is named', () => {
  const files = {
    ...FILES,
    'CLAUDE.md': each((name) => `- \`src/${name}.ts\` - the ${name} screens and their sums\n`),
  };
  const tours = (rules) => findingsOf(files, 'redundant/', { rules });
  expect(tours({})).toEqual([]);
  expect(tours({ 'redundant/file-tour': 'on' })).toEqual(['redundant/file-tour CLAUDE.md:1-7']);
});

test('a step under a numbered heading stays in each procedure that has it', () => {
  const step = `When the templates are missing, stop and tell the user how to install them, ${ROLE}, before anything else is made.\n`;
  const guides = (heading) => ({
    'CLAUDE.md': '@screen.md\n@model.md\n',
    'screen.md': `# Making a screen\n\n## Steps\n\n### ${heading}\n\n${step}`,
    'model.md': `# Making a model\n\n## Steps\n\n### ${heading}\n\n${step}`,
  });
  expect(findingsOf(guides('Templates'), 'redundant/repeat')).toHaveLength(1);
  expect(findingsOf(guides('2. Templates'), 'redundant/repeat')).toEqual([]);
});
