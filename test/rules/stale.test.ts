import { describe, expect, test } from 'vitest';
import { pathReferences } from '../../src/project/cited/resolve';
import { auditTree, findingsOf } from '../support/audit';

const fence = (text, language = '') => `\`\`\`${language}\n${text}\n\`\`\`\n`;
const scripts = (name, ...names) =>
  JSON.stringify({ name, scripts: Object.fromEntries(names.map((n) => [n, 'true'])) });
const found = (files, rule) => auditTree(files).findings.filter((finding) => finding.rule === rule);
const marked = (files, rule) => found(files, rule).map(({ file, range }) => file.slice(range));

describe('paths', () => {
  const PROJECT = {
    '.gitignore': 'reports/\n*.secret.json\n',
    'app/billing/invoice.rb': '',
    'app/mail/send.rb': '',
    'core/src/main/java/acme/Job.java': '',
    'docs/guide.md': '',
    'lib/tax.rb': '',
    'rates/2024.csv': '',
    'src/util/dates.ts': '',
    'src/app/(shop)/[id]/page.tsx': '',
    'widgets/clock/demos/basic.html': '',
    'config/app.yml.example': '',
  };
  const stale = (text, more = {}) => marked({ ...PROJECT, 'CLAUDE.md': text, ...more }, 'stale/path');

  test.each([
    ['See `src/util/money.ts` for rounding.', 'src/util/money.ts'],
    ['Read docs/design.md first.', 'docs/design.md'],
    ['Follow [the plan](docs/plan.md#steps).', 'docs/plan.md'],
    ['Handlers live in `app/jobs/`.', 'app/jobs/'],
    ['The parser is in `src/parser`.', 'src/parser'],
    ['Rounding is at `lib/round.rb:12`.', 'lib/round.rb'],
    ['| File | Job |\n|---|---|\n| `lib/vat.rb` | VAT |', 'lib/vat.rb'],
    ['Read `ARCHITECTURE.md` before you start.', 'ARCHITECTURE.md'],
    ['- `app/`: the site\n- `lib/`: helpers\n- `worker/`: queues', 'worker/'],
    ['- `app/`\n  - `billing/`\n  - `mail/`\n  - `search/`', 'search/'],
    ['Never edit `src/util/schema.ts` by hand.', 'src/util/schema.ts'],
    ['Add new routes to `src/routes.ts`.', 'src/routes.ts'],
    ['Before you write a migration, read `docs/migrations.md`.', 'docs/migrations.md'],
    ['Save time: the helpers are in `lib/helpers.rb`.', 'lib/helpers.rb'],
    ['The guide is `Docs/guide.md`.', 'Docs/guide.md'],
    ['Types are generated from `src/schema.prisma`.', 'src/schema.prisma'],
    ['Names are checked in `src/util/user-name.ts`.', 'src/util/user-name.ts'],
    ['The old parser is `src/old/parser.ts`.', 'src/old/parser.ts'],
    ['設計は `docs/sekkei.md` を参照。', 'docs/sekkei.md'],
    [fence('ledger/\n├── app/\n│   ├── billing/\n│   └── search/\n│       └── index.rb\n└── lib/'), 'search/'],
  ])('finds the dead path in %j', (text, path) => {
    expect(stale(text)).toEqual([path]);
    expect(stale(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual([path]);
  });

  test('finds a dead path in a repository that has nothing else', () => {
    const text =
      'The entry point is `src/server.ts`.\n\nSee `billing/invoice.py` and notes/setup.md.\n\n- guides/a11y.md\n';
    expect(marked({ 'AGENTS.md': text }, 'stale/path')).toEqual([
      'src/server.ts',
      'billing/invoice.py',
      'notes/setup.md',
      'guides/a11y.md',
    ]);
  });

  test('silence on what only looks like a dead path', () => {
    const lookAlikes = [
      fence('app/\n├── billing/\n└── mail/'),
      fence('plugin/\n├── hooks/\n│   └── start.rb\n└── plugin.yml'),
      fence('app/\n├── billing/\n├── mail/\n└── assets/   # generated'),
      'Each widget has a `demos/` folder.',
      '- `app/`\n  - `billing/invoice.rb`',
      'Rates are in `rates/YEAR.csv`, `rates/<year>.csv`, `rates/{year}.csv` and `rates/*.csv`.',
      'Name it after the class, e.g. `lib/parser.rb`.',
      'See `lib/foo.rb`, `src/MyWidget.tsx`, `path/to/file.ts` and `core/.../Job.java`.',
      'Open `out/site/index.html`, `var/app.log`, `.env_py/bin/activate` or `reports/unit.md`.',
      'Keys are in `config/keys.secret.json`, settings in `config/app.yml`.',
      'We speak `TLS/1.3`; see `acme.dev/guide`, `acme.dev/guide/intro.html` and `GET /v1/jobs/`.',
      'It has `read/write` access, and/or uses `@acme/ui/hooks`, `net/http` and React/Next.js.',
      'Work on a branch such as `fix/topic`. The branch `docs/typos` is mine.',
      'See [mail](mailto:a@example.com), [app](vscode://file/a.ts), [top](#top), [site](/pricing) and s3://bucket/docs/a.md.',
      'Import `src/util/dates`, and see `src/app/(shop)/[id]/page.tsx`.',
      'Create `src/util/money.ts` with the helpers.',
      'If `docs/local.md` exists, read it.',
      '`src/util/time.ts` was removed.',
      'The report is written to `docs/report.md`.',
      'Do not create files like `src/helpers.ts`.',
      'Your settings are in `~/.config/acme/settings.json` and `/etc/acme/app.conf`.',
      fence('@retry(times=3)\nopen("src/missing.py")', 'python'),
      '~~~\nsee docs/gone.md\n~~~',
      '    cat docs/gone.md',
      '<!-- docs/gone.md -->',
      '````md\n```\n[a](docs/gone.md)\n```\n````',
      '```\nunclosed docs/gone.md',
    ];
    expect(stale(lookAlikes.join('\n\nThen.\n\n'))).toEqual([]);
  });

  test.each([
    ['a short-lived folder', 'Drafts are in `docs/drafts/` only while a review is open.\n\nKeep `docs/drafts/` small.'],
    ['a date pattern', 'Each change is one `lib/YYYYMMDD_topic.rb`.'],
    ['the caption of a sample', `**\`lib/20240101_add_tax.rb\`**:\n${fence('class AddTax; end', 'ruby')}`],
    ['a repository named by its owner', 'Port the change to `acme/handbook` (the `docs/billing/` folder).'],
    ['a repository named in words', "The mobile repo's `docs/intro.md` has the same text."],
    ['a section on other repositories', '## Related repositories\n\n- The client starts at `src/main.ts`.'],
    ["a user's project", 'In your app, the hook is in `src/hooks.ts`.'],
    ["a dependency's source", 'The loader skips links (`engine-rs/loader/src/walk.rs`).'],
    ['a deep path that shares only its top', 'It follows the scheduler model: `lib/queue/fair/weights`.'],
    ['a rejected alternative', 'A second file instead (`lib/tax_eu.rb`) breaks the loader.'],
    ["a tool's own folder", 'Plans are kept in `.claude/plans/`.'],
    ['a column of imports', '| Import | Job |\n|---|---|\n| `app/mail/queue` | Queues |'],
  ])('silence on %s', (_, text) => expect(stale(text, { '.claude/settings.json': '{}' })).toEqual([]));

  test("silence on a package's exports", () => {
    const more = { 'kit/package.json': scripts('kit'), 'kit/AGENTS.md': 'Servers use `kit/http/server`.' };
    expect(stale('', more)).toEqual([]);
  });

  test('what one file says of a short-lived folder holds in another', () => {
    const rule = { '.claude/rules/review.md': 'Keep `docs/drafts/` small.' };
    expect(stale('', rule)).toEqual(['docs/drafts/']);
    expect(stale('`docs/drafts/` is temporary.', rule)).toEqual([]);
  });

  test.each([
    ['See `lib/vat.rb`.', 'info'],
    ['See [the plan](notes/old/design.md).', 'warn'],
    ['See `app/search/index.rb`.', 'info'],
    ['See `app/old/billing/v1/send.rb`.', 'info'],
    [fence('app/\n├── billing/\n├── mail/\n└── search/'), 'warn'],
    ['See `Lib/tax.rb`.', 'warn'],
    ['- `lib/tax.rb`: tax\n- `lib/vat.rb`: saved rates, for example', 'warn'],
    ['| Job | File |\n|---|---|\n| Tax | `lib/tax.rb` |\n| VAT | `lib/vat.rb` |', 'warn'],
    ['See `worker/queue.rb`.', 'info'],
    ['See `app/search/query/parse.rb`.', 'info'],
    ['See [the page](guide/intro).', 'info'],
    ['Read `PLAN.md` first.', 'info'],
    ['See `app/a/one.rb`, `app/b/two.rb`, `app/c/three.rb` and `app/d/four.rb`.', 'info'],
  ])('the severity of %j follows the evidence', (text, severity) => {
    const severities = found({ ...PROJECT, 'CLAUDE.md': text }, 'stale/path').map((finding) => finding.severity);
    expect([...new Set(severities)]).toEqual([severity]);
  });

  test('a namesake is named, and is no repair', () => {
    const files = { 'CLAUDE.md': '## References\n- docs/design.md\n', 'docs/old/design.md': '' };
    const [finding] = found(files, 'stale/path');
    expect(finding).toMatchObject({ severity: 'info', line: 2, column: 3, proposal: undefined });
    expect(finding.help).toContain('Similar: docs/old/design.md.');
  });

  test("a skill cited under an ignored folder is dead when it is checked in under another agent's", () => {
    const text = 'Follow `.claude/skills/tidy` and `.claude/skills/mine`.';
    expect(stale(text, { '.gitignore': '.claude/', '.codex/skills/tidy/SKILL.md': '' })).toEqual([
      '.claude/skills/tidy',
    ]);
  });

  test('an imported skill speaks of other projects', () => {
    expect(stale('@skills/tdd/SKILL.md', { 'skills/tdd/SKILL.md': 'See `src/setup.ts`.' })).toEqual([]);
  });

  test('two candidates give no repair', () => {
    const files = { 'CLAUDE.md': 'See docs/design.md.', 'a/design.md': '', 'b/design.md': '' };
    expect(found(files, 'stale/path').map(({ proposal }) => proposal)).toEqual([undefined]);
  });

  test('a nested file is read from its own folder and from the root', () => {
    const text = 'See `billing/invoice.rb`, `lib/tax.rb`, [the guide](../docs/guide.md) and `billing/refund.rb`.';
    expect(stale('', { 'app/CLAUDE.md': text })).toEqual(['billing/refund.rb']);
  });

  test("a submodule's files and the user's own instructions are left alone", () => {
    const more = {
      '.gitmodules': '[submodule "x"]\n\tpath = lib/engine\n',
      '~/.claude/CLAUDE.md': 'See `src/gone.ts`.',
    };
    expect(stale('See `lib/engine/core.c`.', more)).toEqual([]);
  });

  test('the cited paths that exist are given with their places', () => {
    const { workspace } = auditTree({ ...PROJECT, 'CLAUDE.md': 'See `util/dates.ts`, `lib/vat.rb` and `TLS/1.3`.' });
    expect(pathReferences(workspace, workspace.read(`${workspace.root}/CLAUDE.md`))).toMatchObject([
      { path: 'src/util/dates.ts' },
    ]);
  });
});

describe('commands', () => {
  const PROJECT = {
    'package.json': scripts('root', 'build', 'test'),
    'packages/web/package.json': scripts('@acme/web', 'dev', 'storybook'),
    Makefile: 'include mk/docs.mk\nFLAGS := -a\ncheck fmt: deps\n\ttrue\nimage-%:\n\ttrue\n',
    'mk/docs.mk': 'manual:\n\ttrue\n',
    'site/Makefile': 'pdf:\r\n\ttrue\r\n',
    justfile: 'alias t := unit\nport := "1"\nmod db\n@unit filter="a:b":\n  true\n',
    'Taskfile.yml': 'version: 3\nincludes:\n  ui: ./ui\ntasks:\n  lint:\n    aliases: [l]\n',
    'scripts/seed.sh': '',
  };
  const stale = (text, more = {}) => marked({ ...PROJECT, 'AGENTS.md': text, ...more }, 'stale/command');

  test.each([
    ['Run `npm run lint`.', 'lint'],
    ['Run `CI=1 pnpm test:e2e --watch`.', 'test:e2e'],
    ['Run `yarn typecheck`.', 'typecheck'],
    ['Run `pnpm --filter @acme/web build`.', 'build'],
    ['Run `pnpm --filter @acme/api build`.', '@acme/api'],
    ['Run `npm run build -w packages/web`.', 'build'],
    ['Run `yarn workspace @acme/web test`.', 'test'],
    ['Run `cd site && make check`.', 'check'],
    ['Run `make -C site fmt`.', 'fmt'],
    ['Run `make check bundle`.', 'bundle'],
    ['Run `just port`.', 'port'],
    ['Run `task vet`.', 'vet'],
    [fence('$ make release V=1  # ship it', 'console'), 'release'],
    [fence('./scripts/reset.sh --all', 'bash'), './scripts/reset.sh'],
  ])('finds the dead command in %j', (text, word) => {
    expect(stale(text)).toEqual([word]);
    expect(stale(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual([word]);
  });

  test('silence on what works, or is no command', () => {
    const lookAlikes = [
      fence('cd site\nmake pdf\ncd ..\nmake check', 'sh'),
      fence('cd packages/web && npm run dev\nnpm run build', 'sh'),
      fence('git clone https://example.com/other\ncd other\nmake world', 'sh'),
      fence('make sure that it passes\njust ask first\ntask list is empty'),
      fence('make nothing', 'python'),
      'In the site folder, run `make pdf`. In the web package, `pnpm storybook`.',
      '`make manual`, `make image-arm`, `just t`, `just db migrate`, `task l`, `task ui:build`.',
      '`pnpm install`, `pnpm vitest`, `yarn tsc`, `bun test`, `npm ci`, `npm run lint --if-present`.',
      '`npm run <script>`, `make TARGET`, `pnpm --filter <name> dev`, `pnpm --filter web dev`, `pnpm -r dev`.',
      'There is no `npm run lint`. Never run `make deploy`.',
      'In the website repo, run `npm run publish`.',
      '`bash scripts/seed.sh`, `node dist/main.js`.',
    ];
    expect(stale(lookAlikes.join('\n\n'))).toEqual([]);
  });

  test("a nested file is held against its own package's manifest", () => {
    expect(stale('', { 'packages/web/AGENTS.md': 'Run `npm run dev`, then `npm run devs`.' })).toEqual(['devs']);
  });

  test('a manifest that cannot be read gives nothing', () => {
    expect(stale('Run `npm run lint`.', { 'package.json': '{' })).toEqual([]);
  });
});

describe('skills and commands', () => {
  const PROJECT = {
    '.claude/skills/release/SKILL.md': '---\ndescription: Use when releasing.\n---\n',
    '.claude/commands/triage.md': 'Sort the issues.\n',
    '~/.claude/skills/notes/SKILL.md': '---\ndescription: Use when noting.\n---\n',
  };
  const stale = (text) =>
    found({ ...PROJECT, 'CLAUDE.md': text }, 'stale/reference').map(
      ({ file, range, severity }) => `${file.slice(range)} ${severity}`,
    );

  test.each([
    ['Use the `relase` skill.', 'relase info'],
    ['- `/triage`: sort\n- `/deploy`: ship', 'deploy info'],
    ['Run `/ship-it` when done.', 'ship-it info'],
    ['Use `/ship-it` when done.', 'ship-it info'],
    ['Use the db-migrate skill.', 'db-migrate info'],
  ])('finds the dead name in %j', (text, expected) => expect(stale(text)).toEqual([expected]));

  test('silence when the next sentence says how to install it, or a list is mostly of other things', () => {
    expect(stale('Load the `screens` skill. Install it with `pipx install screens`.')).toEqual([]);
    expect(stale('- `/release`: notes\n- `/pricing`: plans\n- `/about`: the team')).toEqual([]);
  });

  test('silence on what exists, is built in, comes from elsewhere or is a route', () => {
    const text =
      'Run `/triage`, `/release` or `/compact`. Use the `notes` skill.\n\nThe `/health` route answers. Use `/tmp` for scratch. Use `/login` as the endpoint.\n\nUse the `kit:plan` skill. Use the `brainstorm` skill from the team plugin.';
    expect(stale(text)).toEqual([]);
  });
});

describe('scope globs', () => {
  const rule = (...globs) => `---\npaths: ${JSON.stringify(globs)}\n---\nKeep it short.\n`;
  const FILES = { 'src/http/users.ts': '', 'src/app/(shop)/page.tsx': '', '.gitignore': 'made/\n' };
  const stale = (...globs) => marked({ ...FILES, '.claude/rules/a.md': rule(...globs) }, 'stale/glob');

  test.each([[['src/api/**']], [['**/*.sql']], [['src/**/*.{py,pyi}']], [['src/api/*.ts', 'src/**']]])(
    'finds the first of %j',
    (globs) => expect(stale(...globs)).toEqual([globs[0]]),
  );

  test.each([
    [['*.ts']],
    [['src/**/*.{js,ts}']],
    [['**/*.ts', '**/*.jsx']],
    [['src/app/(shop)/*.tsx']],
    [['made/**/*.ts']],
    [['src/http']],
  ])('silence on %j', (globs) => expect(stale(...globs)).toEqual([]));

  test('a dead glob beside a live one is information', () => {
    const files = { ...FILES, '.claude/rules/a.md': rule('src/api/*.ts', 'src/**') };
    expect(found(files, 'stale/glob')).toMatchObject([{ severity: 'info' }]);
  });

  test('a set of rules for many languages is meant', () => {
    const pack = Object.fromEntries(
      ['go', 'py', 'rs'].map((type) => [`.claude/rules/${type}.md`, rule(`**/*.${type}`)]),
    );
    expect(findingsOf({ ...FILES, ...pack }, 'stale/')).toEqual([]);
  });
});
