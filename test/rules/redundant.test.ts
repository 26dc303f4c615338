import { describe, expect, test } from 'vitest';
import { parseMarkdown } from '../../src/markdown/document';
import { drawnTree } from '../../src/markdown/drawn-tree';
import { textOf } from '../../src/text/ranges';
import { ALL_PROSE, auditTree, findingsOf } from '../support/audit';

const SOURCE = Object.fromEntries(
  ['main', 'cart', 'tax', 'stock', 'gen/api', 'adapters/mail', 'adapters/post'].map((name) => [`src/${name}.ts`, '']),
);
const MANIFEST = {
  'package.json': JSON.stringify({
    name: 'ledgerly',
    dependencies: { react: '^19.1.0', next: '15.2.0', zod: '^4.0.0' },
    devDependencies: { typescript: '^5.9.0', vitest: '^4.0.0', tailwindcss: '^4.0.0' },
  }),
};
const fenced = (text, info = '') => `\`\`\`${info}\n${text}\n\`\`\`\n`;
const found = (text, files = {}) =>
  findingsOf({ ...SOURCE, ...MANIFEST, ...files, 'CLAUDE.md': text }, 'redundant/', ALL_PROSE);

/** The text that `--fix` would delete. */
function deleted(files, options = {}) {
  return auditTree(files, { ...ALL_PROSE, ...options })
    .findings.filter(({ evidence, proposal }) => evidence === 'enforced' && proposal?.action === 'delete')
    .map(({ file, proposal }) => textOf(file.text, proposal.ranges))
    .join('');
}

describe('drawnTree', () => {
  const nodesOf = (text) =>
    drawnTree(
      text,
      parseMarkdown(text).allBlocks.find(({ type }) => type === 'code'),
    );

  test.each([
    ['box drawing', fenced('app/\n├── billing/  # invoices\n│   └── pay.ts\n└── main.ts')],
    ['ASCII', fenced('app\n|-- billing  // invoices\n|   `-- pay.ts\n`-- main.ts')],
    ['indentation', fenced('app/\n  billing/ - invoices\n    pay.ts\n  main.ts\n  ...', 'text')],
    [
      'icons and CRLF',
      fenced('📁 app/\n├─ 📁 billing/ ← invoices\n│  └─ 📄 pay.ts\n└─ 📄 main.ts').replaceAll('\n', '\r\n'),
    ],
    ['a list item', '- Layout:\n\n  ```\n  app/\n  ├── billing/ # invoices\n  │   └── pay.ts\n  └── main.ts\n  ```\n'],
  ])('reads %s', (_, text) => {
    const nodes = nodesOf(text);
    expect(nodes.map(({ path, isFolder, comment }) => [path, isFolder, comment])).toEqual([
      ['app', true, ''],
      ['app/billing', true, 'invoices'],
      ['app/billing/pay.ts', false, ''],
      ['app/main.ts', false, ''],
    ]);
    expect(textOf(text, [nodes[2].range])).toBe('pay.ts');
    expect(nodes[2].parent).toBe(nodes[1]);
  });

  test.each([
    'Is it paid?\n├─ Yes → ship it\n└─ No → send a reminder',
    '┌───────┐\n│ a.ts  │\n├───────┤\n│ b.ts  │\n└───────┘',
    'main()\n├── cart.add()\n└── cart.total()',
    'App\n├── Header\n└── Footer',
    'node_modules/\ndist/\n.env',
    'cd src/\nnode main.js --port=1\nls docs/',
  ])('sees no tree in %j', (text) => expect(nodesOf(fenced(text))).toBeUndefined());
});

describe.each([
  ['LF', (text) => text],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a BOM', (text) => `\ufeff${text}`],
])('with %s', (_, encode) => {
  test.each([
    ['a cliché inside a specific rule', '- Check quotas in `Plan.build` and fail fast\n'],
    ['a cliché beside a fact', '- Write clean code: the ledger module is audited every quarter\n'],
    ['a cliché with a specific child', '- Follow best practices\n  - Lock the invoice row first\n'],
    ['a cliché as a topic', 'Call the reviewer bot for:\n\n- descriptive naming\n'],
    ["the project's own name", 'Ledgerly is a tax tool\n'],
    ['an instruction that names a language', 'Write samples in TypeScript\n'],
    [
      'instructions under a stack heading',
      '## Stack\n\n- Write samples in TypeScript\n- Use Zod, not hand-made checks\n',
    ],
    ['supported frameworks', '## Supported frameworks\n\n- React\n- Next.js\n'],
    ['a version that the manifest does not give', '## Stack\n\n- React 17\n- Next.js 12\n'],
    ['a tree to copy', `Each adapter must look like this:\n\n${fenced('adapters/\n├── mail.ts\n└── post.ts')}`],
    ['files that are off limits', '## Do not touch\n\n- `src/tax.ts`\n- `src/cart.ts`\n- `src/gen/`\n'],
    ['a stock opening that goes on', 'This file provides guidance to coding agents. Answer in Dutch.\n'],
    [
      'a rule about the change log',
      '## Changelog\n\n- Add an entry for each visible change\n- Group entries by package\n- Link the ticket\n',
    ],
    [
      'one line under two subjects',
      ['Server', 'Client']
        .map((side) => `## ${side}\n\n- Runs on the port that is given in its own settings file\n`)
        .join('\n'),
    ],
    [
      'a step that two procedures share',
      '1. Open the vault\n2. Wait until the ledger reports that it is idle\n\nThen:\n\n1. Close it\n2. Wait until the ledger reports that it is idle\n',
    ],
    [
      'one remedy for two problems',
      ['a lock', 'a crash']
        .map((cause) => `After ${cause}, recover.\n\n${fenced('ledger reset --keep-data --wait-until-idle')}`)
        .join('\n'),
    ],
  ])('raises nothing on %s', (_, text) => expect(found(encode(text))).toEqual([]));

  test('deletes a tree, and not the rule in the same section', () => {
    const tree = fenced('src/\n├── cart.ts\n├── tax.ts\n└── adapters/\n    └── mail.ts');
    const text = `## Layout\n\n${tree}\nNever hand-edit the mirror in \`src/gen/\`.\n`;
    expect(deleted({ ...SOURCE, 'CLAUDE.md': encode(text) })).toBe(encode(tree).replace('\ufeff', ''));
  });

  test('thins out a tree with a prohibition, and orphans nothing', () => {
    const tree =
      'src/\n├── main.ts\n├── cart.ts\n├── tax.ts\n├── stock.ts\n└── gen/\n    └── api.ts  # never edit by hand';
    expect(deleted({ ...SOURCE, 'CLAUDE.md': encode(fenced(tree)) }).match(/[\w.]+/g)).toEqual([
      'main.ts',
      'cart.ts',
      'tax.ts',
      'stock.ts',
    ]);
  });

  test('moves an annotated tree whole', () => {
    const tree =
      'shop/\n└── src/\n    ├── cart.ts  # 购物车与优惠券\n    ├── tax.ts  # rates for each country\n    └── adapters/\n        └── mail.ts';
    expect(found(encode(fenced(tree)))).toEqual(['redundant/file-tour CLAUDE.md:1-8']);
  });

  test('leaves the byte-order mark when it deletes line 1', () => {
    const text = encode('This document offers guidance to AI agents working in this repo.\n');
    expect(deleted({ 'CLAUDE.md': text })).toBe(text.replace('\ufeff', ''));
  });
});

test.each([
  ['package.json', MANIFEST['package.json'], '- **Framework**: Next.js 15\n- Tailwind CSS for styling'],
  [
    'pyproject.toml',
    '[project]\nrequires-python = ">=3.12"\ndependencies = ["uvicorn[standard]", "fastapi>=0.1"]',
    '- Python 3.12+\n- FastAPI',
  ],
  ['requirements.txt', 'Django==5.1.2\ncelery\n', '- Django 5.1\n- Celery'],
  ['Cargo.toml', '[dependencies]\naxum = "0.8"\ntokio = { version = "1.4" }', '- Axum 0.8\n- Async runtime: Tokio'],
  ['go.mod', 'go 1.24\nrequire (\n\tgithub.com/go-chi/chi/v5 v5.2.0\n)', '- Go 1.24\n- Router: chi'],
  ['Gemfile', "gem 'rails', '~> 8.0'\ngem 'sidekiq'", '- Ruby on Rails 8\n- Sidekiq'],
  [
    'build.gradle.kts',
    'plugins { kotlin("jvm") }\nimplementation("io.ktor:ktor-server-core:3.0.0")',
    '- Kotlin\n- Ktor 3',
  ],
  [
    'pom.xml',
    '<java.version>21</java.version><artifactId>spring-boot-starter-web</artifactId>',
    '- Java 21\n- Spring Boot',
  ],
  ['composer.json', '{"require":{"php":"^8.3","laravel/framework":"^12.0"}}', '- PHP 8.3\n- Laravel 12'],
  [
    'Shop.csproj',
    '<TargetFramework>net9.0</TargetFramework><PackageReference Include="Serilog" />',
    '- C#, .NET 9\n- Logging: Serilog',
  ],
])('deletes the stack that %s declares, and keeps what it does not', (name, manifest, list) => {
  for (const text of [manifest, `\ufeff${manifest.replaceAll('\n', '\r\n')}`]) {
    expect(deleted({ [name]: text, 'CLAUDE.md': `## Tech stack\n\n${list}\n- Database: Firebird\n` })).toBe(
      `${list}\n`,
    );
  }
});

describe('style rules', () => {
  test.each([
    ['.prettierrc', 'printWidth: 100\n', 'Max line length: 100 characters', 'Max line length: 80 characters'],
    ['.prettierrc.json', '{}', 'Use 2 spaces for indentation.', 'Use four spaces for indentation.'],
    [
      '.prettierrc.toml',
      'printWidth = 90',
      'Lines should not exceed 90 characters',
      'Files should not exceed 90 lines',
    ],
    ['prettier.config.js', 'export default { semi: false }', 'No semicolons', 'Always use semicolons'],
    ['package.json', '{"prettier": {"singleQuote": true}}', '使用单引号', '使用双引号'],
    ['biome.json', '{"formatter": {"indentStyle": "tab"}}', 'Use tabs for indentation', 'Use 2 spaces for indentation'],
    ['eslint.config.js', "rules: { 'no-var': 'error', eqeqeq: 'off' }", 'Never use `var`', 'Use `===`'],
    [
      '.editorconfig',
      '[*]\nindent_style = space\nindent_size = 2\n[*.kt]\nindent_size = 4',
      'Kotlin: 4 spaces',
      'Indent with 2 spaces',
    ],
    ['pyproject.toml', '[tool.black]\nline-length = 100', 'Line length: 100', 'Line length: 88'],
    ['ruff.toml', '[format]\nquote-style = "single"', 'Use single quotes', 'Use single quotes in SQL'],
    ['rustfmt.toml', 'max_width = 120', 'Keep lines under 120 characters', 'Keep commit lines under 120 characters'],
    ['go.mod', 'go 1.24', 'Indent with tabs', 'Indent YAML with tabs'],
    [
      '.rubocop.yml',
      'Layout/LineLength:\n  Max: 90',
      'Wrap lines at 90 columns',
      'Wrap lines at 90 columns, except in the ledger',
    ],
  ])('follows %s', (name, config, same, other) => {
    expect(deleted({ [name]: config, 'CLAUDE.md': `- ${same}\n- ${other}\n` })).toBe(`- ${same}\n`);
  });

  test.each([
    [
      'an override',
      { '.prettierrc': '{"semi": false, "overrides": [{"options": {"semi": true}}]}' },
      '- No semicolons\n',
    ],
    ['an inherited config', { '.prettierrc': '"@shop/prettier-config"\n' }, '- Use double quotes\n'],
    ['another language', { '.prettierrc': '{}' }, '## Python\n\n- Use double quotes\n'],
    ['commit messages', { '.prettierrc': '{}' }, '## Commits\n\n- Wrap lines at 80 columns\n'],
    ['a list of what to avoid', { '.prettierrc': '{}' }, 'Avoid:\n\n- Semicolons\n'],
    ['no tool', {}, '- Use double quotes\n'],
  ])('is silent with %s', (_, files, text) => expect(deleted({ ...files, 'CLAUDE.md': text })).toBe(''));
});

describe('repeats', () => {
  const RULE = '- Amounts are whole cents everywhere and are converted only for display.\n';

  test.each(['CLAUDE.local.md', '~/.claude/CLAUDE.md'])('keeps the shared copy, not the one in %s', (path) => {
    const files = { [path]: `${RULE}- Be brief\n`, 'CLAUDE.md': `- Answer in Dutch\n${RULE}` };
    expect(findingsOf(files, 'redundant/')).toEqual([`redundant/repeat ${path}:1`]);
  });

  test.each([
    ['a link', { 'AGENTS.md': RULE, 'CLAUDE.md': { link: 'AGENTS.md' } }],
    ['a copy for another agent', { 'AGENTS.md': RULE, 'CLAUDE.md': RULE }],
    ['a file that loads on demand', { 'CLAUDE.md': RULE, 'api/CLAUDE.md': RULE }],
    ['a whole file, which is another rule', { 'CLAUDE.md': RULE, '.claude/rules/a.md': RULE }],
  ])('raises nothing on %s', (_, files) => expect(findingsOf(files, 'redundant/repeat')).toEqual([]));

  test('leaves an imported README as it is', () => {
    const files = { ...SOURCE, 'CLAUDE.md': '@README.md\n', 'README.md': fenced('src/\n├── cart.ts\n└── tax.ts') };
    expect(findingsOf(files, 'redundant/')).toEqual([]);
  });
});

test('archives a log without the lasting rule in it', () => {
  const text =
    '## 更新日志\n\n- 2025-03-01 接入了新的支付渠道\n- 2025-03-09 修复了优惠券的舍入\n- 2025-04-02 禁止直接修改账本\n';
  const [{ rule, proposal }] = auditTree({ 'CLAUDE.md': text }).findings;
  expect([rule, proposal.action]).toEqual(['redundant/status-log', 'archive']);
  expect(textOf(text, proposal.ranges).match(/2025-\d\d-\d\d/g)).toEqual(['2025-03-01', '2025-03-09']);
});

const many = (line) => Array.from({ length: 20_000 }, (_, index) => line(index)).join('\n');

test.each([
  ['one letter', () => 'a'.repeat(2 ** 20)],
  ['quote marks', () => '>'.repeat(2 ** 20)],
  ['brackets', () => '['.repeat(2 ** 20)],
  ['equal lines', () => many(() => '- Amounts are whole cents everywhere and in every table.')],
  [
    'nearly equal lines',
    () => many((index) => `- Amounts are whole cents everywhere and in every table of shop ${index}.`),
  ],
  ['scattered advice', () => many((index) => (index % 2 ? '- Write clean code' : `- Rule ${index}`))],
  ['sections', () => many((index) => `## Deployment\n\nShip build ${index}${' to the mirror'.repeat(8)}.\n`)],
  ['a tree', () => fenced(`src/\n${many((index) => `├── dir${index}/main.ts`)}`)],
])('gives few findings on a huge file of %s', { timeout: 60_000 }, (_, build) => {
  const { findings } = auditTree({ ...SOURCE, 'CLAUDE.md': build() });
  expect(findings.filter(({ rule }) => /^(?:redundant|scope)\//.test(rule)).length).toBeLessThanOrEqual(16);
});
