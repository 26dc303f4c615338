import { describe, expect, test } from 'vitest';
import { code, findingsAfter, guide, SOURCE, stale } from '../support/stale';

const manifest = (react) => ({ 'package.json': JSON.stringify({ dependencies: { react } }, null, 2) });

test.each([
  ['- Constants are UPPER_SNAKE_CASE: `POLL_DELAY`', []],
  ['## Naming\n\n- Modules: `late-fees.ts`', []],
  ['| Kind | Example |\n| --- | --- |\n| Module | `late-fees.ts` |', []],
  ['The desk waits `POLL_DELAY` in `late-fees.ts`.', ['warn POLL_DELAY', 'warn late-fees.ts']],
])('a name that shows a convention needs nothing to bear it: %s', (text, expected) => {
  const before = guide(text, { 'src/late-fees.ts': 'export const POLL_DELAY = 5;\n' });
  expect(stale(before, guide(text))).toEqual(expected);
});

test('the links of a sample are not checked, although a code block in it ends its fence', () => {
  const sample = '```markdown\n# Tool\n\n```sh\nmake\n```\n\nSee [the options](src/options.md).\n```\n';
  expect(stale(guide(`Read [the plan](src/design.md).\n\n${sample}`))).toEqual(['warn src/design.md']);
});

test('commands with a slash between them are read one by one', () => {
  const files = guide('Run `make test / make lint / make tidy`.', { Makefile: 'test:\n\ttrue\nlint:\n\ttrue\n' });
  expect(stale(files)).toEqual(['info tidy']);
});

test.each([
  ['- `data/raw/`\n- `data/failed/`', { 'data/raw/a.json': '{}' }, []],
  ['- `plugins/mail/`\n- `plugins/fax/`', { 'plugins/mail/index.ts': '' }, ['warn plugins/fax/']],
  ['- `src/`\n- `reports/`', { 'src/out.ts': "write('reports');\n" }, []],
  ['| Desk | `src/main.ts` |\n|-|-|\n| A | `src/shelf.ts` |\n| Other editor | `servers.json` |', {}, []],
  ['### Create these files:\n\n1. `src/main.ts`\n2. `src/nav.ts`', {}, []],
  ['Jobs are `src/{verb}_{thing}.ts`: `src/send_mail.ts`.', {}, []],
  ['See `ledger/post.rs`.', { 'crates/ledger/src/post.rs': '' }, []],
  ['Types are in `src/[module].ts`.', {}, []],
])('neighbours prove only what git would have kept here: %s', (text, files, expected) => {
  expect(stale(guide(text, files))).toEqual(expected);
});

test('a folder that fills and drains may be empty', () => {
  const text = 'Open proposals wait in `inbox/`.';
  const holding = (name) => guide(text, { [`inbox/${name}.md`]: `${name}\n` });
  expect(stale(holding('a'), holding('b'), holding('c'), guide(text))).toEqual([]);
  expect(stale(holding('a'), guide(text))).toEqual(['warn inbox/']);
});

test('lost data that the code goes on naming is of the project that the code runs in', () => {
  const text = 'The tool reads `site/desk-rules.yaml` and `site/*/rules`.';
  const reader = (step) => ({ 'src/read.ts': `open('site/desk-rules.yaml', 'site/*/rules'); // ${step}\n` });
  const before = guide(text, { ...reader(1), 'site/desk-rules.yaml': 'a: 1\n', 'site/a/rules/b': 'c\n' });
  expect(stale(before, guide(text, reader(1)))).toEqual(['warn site/desk-rules.yaml']);
  expect(stale(before, ...Array.from({ length: 12 }, (_, step) => guide(text, reader(step))))).toEqual([]);
});

test('in a document that is only pointed to, a warning needs a link or a whole path that was real', () => {
  const text =
    '- `src/main.ts`\n- `src/shelf.ts`\n- `src/never.ts`\n\nSee `src/fees.ts`, `lateFee()` and [this](gone.md).\n';
  const files = guide('Read `docs/desk.md`.', { 'docs/desk.md': text });
  expect(stale({ ...files, 'src/fees.ts': 'export function lateFee() {}\n' }, files).sort()).toEqual([
    'info lateFee',
    'info src/never.ts',
    'warn gone.md',
    'warn src/fees.ts',
  ]);
});

test.each([
  ['Prefer `useId()` (React 18+) to a counter.', []],
  ['React 17 hid this fault, React 19 shows it.', []],
  ['Ids follow React v5.', []],
  ['- [React 18 release notes](https://react.dev/blog)', []],
  ['React 17 から移行したコンポーネントはそのまま維持する。', []],
  ['- React 18', ['warn 18']],
])('a version counts only as a claim about today: %s', (text, expected) => {
  expect(stale(guide(text, manifest('^19.1.0')))).toEqual(expected);
});

test('a version far behind counts once the manifest has had it', () => {
  expect(stale(guide('- React 15', manifest('^15.2.0')), guide('- React 15', manifest('^19.1.0')))).toEqual([
    'warn 15',
  ]);
});

test('a broken import is told once, and follows its renamed file', () => {
  const [finding, ...others] = findingsAfter(
    guide('@docs/api.md', { 'docs/api.md': code('api') }),
    guide('@docs/api.md', { 'guides/api.md': code('api') }),
  );
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: 'load/broken-import', proposal: { edits: [{ text: 'guides/api.md' }] } });
});

test("an installed skill's AGENTS.md does not speak of this repository", () => {
  const skill = { '.agents/skills/fast/SKILL.md': '---\nname: fast\ndescription: Use when slow.\n---\nGo.\n' };
  const page = { '.agents/skills/fast/AGENTS.md': 'See [this](./other.md).\n' };
  expect(stale({ ...SOURCE, 'AGENTS.md': 'Use tabs.\n', ...skill, ...page })).toEqual([]);
});

test.each([
  ['## Removed\n\n- `src/send_mail.ts`', []],
  ['`src/send_mail.ts` signs with a key (`keys/`, gitignored).', ['warn src/send_mail.ts']],
  ['Mail leaves through `src/send_mail.ts`.', ['warn src/send_mail.ts']],
])('a deleted file may be named as deleted: %s', (text, expected) => {
  expect(stale(guide(text, { 'src/send_mail.ts': code('mail') }), guide(text))).toEqual(expected);
});

test('a name that stood there before any file bore it names a kind of file', () => {
  const text = 'Each change has its `design.md`.';
  const withFile = guide(text, { 'changes/fees/design.md': 'Fees.\n' });
  expect(stale(guide(text), withFile, guide(text))).toEqual([]);
  expect(stale(SOURCE, withFile, guide(text))).toEqual(['warn design.md']);
});

test('a drawing claims nothing beside a blank', () => {
  const drawn = (line) => guide(`\`\`\`\nsrc/\n├── main.ts\n├── shelf.ts\n${line}└── fees.ts\n\`\`\``);
  expect(stale(drawn('├── [feature]/\n'))).toEqual([]);
  expect(stale(drawn(''))).toEqual(['warn fees.ts']);
});

test('a script may have moved into the only package', () => {
  const scripts = JSON.stringify({ scripts: { lint: 'true' } });
  const text = 'Run `npm run lint`.';
  expect(stale(guide(text, { 'package.json': scripts }), guide(text, { 'web/package.json': scripts }))).toEqual([]);
});

test('a line that gives the new place names the old one as history', () => {
  const [before, after] = ['lib/fees', 'src/fees'].map((folder) => ({ [`${folder}/late.ts`]: code('late') }));
  const staleAfterMove = (text) => stale(guide('Fees are in `lib/fees/`.', before), guide(text, after));
  expect(staleAfterMove('Fees are in `src/fees/` (promoted from `lib/fees/`).')).toEqual([]);
  expect(staleAfterMove('All fees are in `lib/fees/`.')).toEqual(['warn lib/fees/']);
});

test('a page that took another ending is not said to have moved to its snapshot', () => {
  const text = 'See `docs/fees.md`.';
  const after = { 'docs/fees.mdx': `import a from 'b';\n${code('page')}`, 'site/v1/fees.md': code('page') };
  const [{ proposal }] = findingsAfter(guide(text, { 'docs/fees.md': code('page') }), guide(text, after));
  expect(proposal.edits[0].text).toBe('docs/fees.mdx');
});

test('a word after a closing backtick and a slash is no slash command', () => {
  const skill = { '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Use when shipping.\n---\nGo.\n' };
  expect(stale(guide('- Run `/ship` on a `Ticker`/loader command.', skill))).toEqual([]);
});

test('a drawn folder is renamed only if what is drawn in it went along', () => {
  const repairOf = (child) => {
    const text = `\`\`\`\nsrc/\n├── main.ts\n├── shelf.ts\n└── app/\n    └── ${child}\n\`\`\``;
    const [finding] = findingsAfter(
      guide(text, { 'src/app/icon.ts': code('icon') }),
      guide(text, { 'src/public/icon.ts': code('icon') }),
    );
    return finding.proposal?.edits[0].text;
  };
  expect([repairOf('icon.ts'), repairOf('scripts/')]).toEqual(['public/', undefined]);
});

test('a command that first goes to where the file has moved is still right', () => {
  const staleWith = (opening) => {
    const text = `\`\`\`sh\n${opening}\nbun test lib/fees.test.ts\n\`\`\``;
    return stale(
      guide(text, { 'lib/fees.test.ts': code('fees') }),
      guide(text, { 'web/lib/fees.test.ts': code('fees') }),
    );
  };
  expect([staleWith('cd web'), staleWith('')]).toEqual([[], ['warn lib/fees.test.ts']]);
});

test('a folder that is drawn after it has gone is only a note', () => {
  const text = '```\nsrc/\n├── main.ts\n├── shelf.ts\n└── utils/\n```';
  expect(stale({ ...SOURCE, 'src/utils/a.ts': code('a') }, SOURCE, guide(text))).toEqual(['info utils/']);
});

test.each(['```sh\ndotnet build Shop.slnx -c Release\n```', 'Run `dotnet test Shop.slnx` first.'])(
  "a command's argument is a file if one lay there while the line stood: %s",
  (text) => {
    const solution = { 'Shop.slnx': '<Solution />\n' };
    expect(stale(guide(text, solution), guide(text))).toEqual(['warn Shop.slnx']);
    expect(stale({ ...SOURCE, ...solution }, SOURCE, guide(text))).toEqual([]);
  },
);

test('what is drawn below a file is no path', () => {
  const drawing = '```\nsrc/\n├── main.ts\n│   └── routes.ts\n└── shelf.ts\n```';
  expect(stale(SOURCE, guide(drawing))).toEqual([]);
});

test('an ignored output is not the namesake that was deleted elsewhere', () => {
  const files = { '.gitignore': '/ui/dist\n', 'ui/app.ts': code('app') };
  const text = 'The server embeds `ui/dist`.';
  expect(stale(guide(text, { ...files, 'old/ui/dist/app.js': code('old') }), guide(text, files))).toEqual([]);
});

test('an arrow to a folder of the same name tells what became of a file', () => {
  const split = (text) =>
    stale(guide(text, { 'src/loan.ts': code('loan') }), guide(text, { 'src/loan/fee.ts': '', 'src/out/a.ts': '' }));
  expect(split('- `src/loan.ts` → `src/loan/`')).toEqual([]);
  expect(split('- `src/loan.ts` → `src/out/`')).toEqual(['warn src/loan.ts']);
});

describe('a version that another source bears out', () => {
  const pom = (...versions) =>
    `<project><properties><five>5.10.0</five></properties>${versions
      .map(
        ([name, version]) => `<dependency><artifactId>${name}</artifactId><version>${version}</version></dependency>`,
      )
      .join('')}<java.version>21</java.version></project>`;

  test("is a server's, not its client's", () => {
    const client = { 'package.json': '{ "dependencies": { "redis": "^5.1.0" } }' };
    expect(stale(guide('Sessions live in Redis 7.', client))).toEqual(['warn 7']);
    const server = { 'compose.yaml': 'services:\n  cache:\n    image: redis:7-alpine\n' };
    expect(stale(guide('Sessions live in Redis 7.', { ...client, ...server }))).toEqual([]);
  });

  test('is that of a later member of the family', () => {
    const old = ['junit', '4.13.2'];
    expect(stale(guide('Tests use JUnit 5.', { 'pom.xml': pom(old) }))).toEqual(['warn 5']);
    const today = ['junit-jupiter', '$'.concat('{five}')];
    expect(stale(guide('Tests use JUnit 5.', { 'pom.xml': pom(old, today) }))).toEqual([]);
  });

  test('opens a case', () => {
    expect(stale(guide('We use Java 17, with records.', { 'pom.xml': pom() }))).toEqual(['warn 17']);
    expect(stale(guide('For Java 17, pass the flag.', { 'pom.xml': pom() }))).toEqual([]);
  });
});

test('the guide of archived code fails no run', () => {
  const guideIn = (folder) => guide('Hello.', { [`${folder}/CLAUDE.md`]: 'Read [the notes](notes.md).\n' });
  expect(stale(guideIn('billing'))).toEqual(['warn notes.md']);
  expect(stale(guideIn('archive/billing'))).toEqual(['info notes.md']);
});

test("a file of a dependency is not the repository's", () => {
  const text = 'Assets load through `flutter/services.dart`.';
  const manifest = (name) => ({ 'pubspec.yaml': `dependencies:\n  ${name}:\n    sdk: any\n` });
  expect(stale(guide(text, manifest('drift')))).toEqual(['info flutter/services.dart']);
  expect(stale(guide(text, manifest('flutter')))).toEqual([]);
});

test.each(['.', '..', '·'])('a stray %s in a drawing is no folder', (mark) => {
  const drawing = '```\nsrc/\n├── main.ts\n├── shelf.ts\n└── loans/\n│ .\n    └── fee.ts\n```'.replace(
    '│ .',
    `│ ${mark}`,
  );
  expect(stale(SOURCE, guide(drawing, { 'src/loans/fee.ts': '' }))).toEqual([]);
});

test('a command that is to be run only if it exists may be missing, in Japanese too', () => {
  const scripts = { 'package.json': '{ "scripts": { "lint": "x", "e2e": "x" } }' };
  const line = (remark) => `- \`pnpm lint\`\n- \`pnpm e2e\`\n- \`pnpm run smoke\`${remark}を実行。`;
  expect(stale(guide(line(''), scripts))).toEqual(['warn smoke']);
  expect(stale(guide(line('（存在時）'), scripts))).toEqual([]);
});

test('a task in a stage of a plan stays as it was written', () => {
  const under = (heading) => {
    const text = `## ${heading}\n\n- [ ] \`src/loan.ts\` - the fees`;
    return stale(guide(text, { 'src/loan.ts': code('loan') }), guide(text));
  };
  expect([under('Phase 2: loans'), under('Before a release')]).toEqual([[], ['warn src/loan.ts']]);
});

test('a column of old paths claims none of them', () => {
  const table = (title) => guide(`| ${title} | Role |\n| --- | --- |\n| \`src/loan.ts\` | fees |`);
  expect([stale(table('Old path')), stale(table('Path'))]).toEqual([[], ['info src/loan.ts']]);
});
