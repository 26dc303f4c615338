import { describe, expect, test } from 'vitest';
import { notes } from '../support/files';
import { withHistory } from '../support/history';
import { sandbox } from '../support/sandbox';
import { around, move, RELEASING, shrunk, shrunkIn } from './support';

const SHOP = { 'CLAUDE.md': around(RELEASING), 'db/a.sql': '' };
const release = (more) => move('CLAUDE.md#Releasing', more);
const pointed = (sentence) => around(`## Releasing\n\n${sentence}\n`);
const NOTHING_LEFT = '# Shop\n\nPrices are in cents.\n\n## Last\n\nTenants share no cache.\n';

test.each([
  [{}, 'Releasing: see `docs/agents/releasing.md`.'],
  [{ when: 'When you publish.' }, 'Read `docs/agents/releasing.md` when you publish.'],
  [{ pointer: 'Lies {path} vor jedem Release.' }, 'Lies `docs/agents/releasing.md` vor jedem Release.'],
  [{ pointer: 'Vor jedem Release lesen' }, 'Vor jedem Release lesen (`docs/agents/releasing.md`)'],
  [
    { when: 'you publish', keep: ['Queue 2 drains only after its lease of 14 seconds ends.'] },
    'Queue 2 drains only after its lease of 14 seconds ends.\n\nRead `docs/agents/releasing.md` when you publish.',
  ],
])('a move with %j leaves its pointer, and arrives whole', (more, sentence) => {
  const { read } = shrunk(SHOP, release(more));
  expect([read('CLAUDE.md'), read('docs/agents/releasing.md')]).toEqual([pointed(sentence), RELEASING]);
});

test.each([
  [{ paths: ['db/**'] }, '.claude/rules/releasing.md', '---\npaths:\n  - "db/**"\n---\n\n'],
  [{ paths: ['db/**'], to: '.claude/rules/db.md' }, '.claude/rules/db.md', '---\npaths:\n  - "db/**"\n---\n\n'],
  [{ to: 'folder:db' }, 'db/CLAUDE.md', ''],
  [
    { to: 'skill', when: 'you publish' },
    '.claude/skills/releasing/SKILL.md',
    '---\nname: releasing\ndescription: "Releasing in this repository. Use when you publish."\n---\n\n',
  ],
  [{ action: 'archive' }, 'docs/agents/archive/releasing.md', ''],
])('%j goes to %s and needs no pointer', (more, path, frontMatter) => {
  const { read } = shrunk(SHOP, release(more));
  expect([read('CLAUDE.md'), read(path)]).toEqual([NOTHING_LEFT, frontMatter + RELEASING]);
});

test.each([
  [{ paths: ['db/**'] }, 'Read `docs/agents/releasing.md` when you work on `db/**`.'],
  [{ to: 'folder:db' }, 'Read `db/AGENTS.md` when you work on `db/`.'],
  [{ to: 'skill', when: 'you publish' }, 'Read `.agents/skills/releasing/SKILL.md` when you publish.'],
])('text of AGENTS.md always leaves a pointer: %j', (more, sentence) => {
  const { read } = shrunk({ 'AGENTS.md': around(RELEASING), 'db/a.sql': '' }, move('AGENTS.md#Releasing', more));
  expect(read('AGENTS.md')).toBe(pointed(sentence));
});

test('a document takes the text when the agent turns out not to load the rule', () => {
  const settings = JSON.stringify({ claudeMdExcludes: ['**/.claude/rules/**'] });
  const { changes } = shrunk({ ...SHOP, '.claude/settings.json': settings }, release({ paths: ['db/**'] }));
  expect(changes[0].destination.path).toBe('docs/agents/releasing.md');
});

test('neighbours with one file and occasion share a pointer', () => {
  const tags = `## Tags\n\n${notes(3, 10)}`;
  const both = ['Tags', 'Releasing'].map((title) => move(`CLAUDE.md#${title}`, { to: 'ship.md', when: 'you ship' }));
  const { read } = shrunk({ 'CLAUDE.md': around(`${RELEASING}\n${tags}`) }, ...both);
  expect([read('CLAUDE.md'), read('ship.md')]).toEqual([
    pointed('Read `ship.md` when you ship.'),
    `${RELEASING}\n${tags}`,
  ]);
});

test('repeated headings get names from their parents, and a name that a file has is avoided', () => {
  const text = `## Till\n\n### Usage\n\n${notes(3)}\n## Kiosk\n\n### Usage\n\n${notes(3, 5)}\n${RELEASING}`;
  const choices = ['Till/Usage', 'Kiosk/Usage', 'Releasing'].map((id) => move(`CLAUDE.md#${id}`));
  const { changes } = shrunk({ 'CLAUDE.md': text, 'RELEASING.md': 'Own.\n' }, ...choices);
  expect(changes.map(({ destination }) => destination.path)).toEqual(
    ['till-usage', 'kiosk-usage', 'releasing-notes'].map((name) => `docs/agents/${name}.md`),
  );
});

test('a break after a section stays where it is', () => {
  const { read } = shrunk({ 'CLAUDE.md': around(`${RELEASING}\n---\n`) }, release());
  expect(read('CLAUDE.md')).toBe(pointed('Releasing: see `docs/agents/releasing.md`.\n\n---'));
  expect(read('docs/agents/releasing.md')).toBe(RELEASING);
});

test('links follow the headings that move, from every file', () => {
  const text = `See [tags](#tags).\n\n${RELEASING}\n### Tags\n\nAs in [the schema](db/a.sql).\n\n## Hotfixes\n\nLike [tags](#tags).\n`;
  const files = { ...SHOP, 'CLAUDE.md': text, 'docs/guide.md': '[tags](../CLAUDE.md#tags)\n' };
  const { read } = shrunk(files, release(), move('CLAUDE.md#Hotfixes'));
  expect(read('CLAUDE.md')).toContain('See [tags](docs/agents/releasing.md#tags).');
  expect(read('docs/agents/releasing.md')).toContain('[the schema](../../db/a.sql)');
  expect(read('docs/agents/hotfixes.md')).toContain('[tags](releasing.md#tags)');
  expect(read('docs/guide.md')).toBe('[tags](agents/releasing.md#tags)\n');
});

test('a choice is made in the copies of its file too, with one document', () => {
  const text = around(RELEASING);
  const { read, differences } = shrunk({ 'CLAUDE.md': text, 'AGENTS.md': text }, release());
  expect([read('AGENTS.md'), read('docs/agents/releasing.md')]).toEqual([read('CLAUDE.md'), RELEASING]);
  expect(differences).toHaveLength(3);
});

test('a repeat that one agent gets twice is deleted only where it is named', () => {
  const files = { 'CLAUDE.md': `@AGENTS.md\n\n${around(RELEASING)}`, 'AGENTS.md': around(RELEASING) };
  expect(shrunk(files, release({ action: 'delete' })).read('AGENTS.md')).toBe(files['AGENTS.md']);
});

describe('a whole file', () => {
  test.each([
    ['@guide.md\n', 'Read `guide.md` when you publish.\n'],
    ['- @guide.md\n', '- Read `guide.md` when you publish.\n'],
    ['See @guide.md for more.\n', 'See `guide.md` (read it when you publish) for more.\n'],
  ])('that %j imports stays, and the import becomes a pointer', (before, after) => {
    const { read } = shrunk(
      { 'CLAUDE.md': around(before), 'guide.md': RELEASING },
      move('guide.md', { when: 'you publish' }),
    );
    expect([read('CLAUDE.md'), read('guide.md')]).toEqual([around(after), RELEASING]);
  });

  test('that is a rule gets its scope in place', () => {
    const { read } = shrunk(
      { ...SHOP, '.claude/rules/db.md': notes(4, 20) },
      move('.claude/rules/db.md', { paths: ['db/**'] }),
    );
    expect(read('.claude/rules/db.md')).toBe(`---\npaths:\n  - "db/**"\n---\n\n${notes(4, 20)}`);
  });

  test('that is a Cursor rule keeps its other keys', () => {
    const path = '.cursor/rules/db.mdc';
    const files = { [path]: `---\ndescription: Queues\nalwaysApply: true\n---\n${notes(4)}`, 'db/a.sql': '' };
    expect(shrunk(files, move(path, { paths: ['db/**'] })).read(path)).toBe(
      `---\ndescription: Queues\nglobs: db/**\nalwaysApply: false\n---\n${notes(4)}`,
    );
  });

  test('that is a rule goes when nothing is left of it', () => {
    const { read } = shrunk(
      { ...SHOP, '.claude/rules/old.md': `# Old\n\n${notes(4, 20)}` },
      { section: '.claude/rules/old.md', action: 'archive' },
    );
    expect([read('.claude/rules/old.md'), read('docs/agents/archive/old.md')]).toEqual([
      undefined,
      `# Old\n\n${notes(4, 20)}`,
    ]);
  });
});

test('a false line moves with a note', () => {
  const text = around(`${RELEASING}- See [the steps](docs/gone.md).\n`);
  expect(shrunk({ 'CLAUDE.md': text, 'docs/other.md': '' }, release()).notes).toEqual([
    expect.stringContaining('docs/gone.md'),
  ]);
});

test('a dead link definition that the text borrows is no new finding', () => {
  const text = `${around(`${RELEASING}- See [the steps][steps].\n`)}\n[steps]: docs/gone.md\n`;
  const { read } = shrunk({ 'CLAUDE.md': text, 'docs/other.md': '' }, release());
  expect(read('docs/agents/releasing.md')).toContain('[steps]: ../gone.md');
});

test('a skill that only one of two readers loads leaves a pointer for the other', () => {
  const files = { 'AGENTS.md': around(RELEASING), 'CLAUDE.md': '@AGENTS.md\n' };
  const { read } = shrunk(files, move('AGENTS.md#Releasing', { to: 'skill', when: 'you publish' }));
  expect(read('AGENTS.md')).toBe(pointed('Read `.claude/skills/releasing/SKILL.md` when you publish.'));
});

test('lines that cover two subsections leave their pointer where they stood', () => {
  const text = '## Till\n\n### Keys\n\nOne.\n\n### Drawer\n\nTwo.\n\n### Printer\n\nThree.\n';
  expect(shrunk({ 'CLAUDE.md': text }, move('CLAUDE.md:7-13')).read('CLAUDE.md')).toBe(
    '## Till\n\n### Keys\n\nOne.\n\n### Drawer\n\nDrawer and Printer: see `docs/agents/till.md`.\n',
  );
});

test("the file's footer stays, and the heading above it goes", () => {
  const { read } = shrunk(
    { 'CLAUDE.md': `One.\n\n${RELEASING}\n---\n\n*Version 2*\n` },
    release({ action: 'archive' }),
  );
  expect(read('CLAUDE.md')).toBe('One.\n\n---\n\n*Version 2*\n');
});

test('a paragraph that a break turns into a heading moves like any other', () => {
  const text = 'One.\n\n## Tills\n\nTwo.\n\n**Harbour**\nOpens late.\n---\n\nThree.\n';
  expect(shrunk({ 'CLAUDE.md': text }, move('CLAUDE.md:3-9')).read('CLAUDE.md')).not.toContain('Opens late.');
});

test('a kept fragment stays as its whole sentence', () => {
  const text = around('## Releasing\n\nTags are signed. For a **hotfix**, never\nskip the build. Then wait.\n');
  expect(shrunk({ 'CLAUDE.md': text }, release({ keep: ['never skip the build'] })).read('CLAUDE.md')).toContain(
    '## Releasing\n\nFor a **hotfix**, never skip the build.\n\n',
  );
});

test('a move of some steps says that the new file gets them all', () => {
  const notesOn = (lines) =>
    shrunk({ 'CLAUDE.md': '# Shop\n\nIn short.\n\n1. Tag.\n2. Sign.\n3. Ship.\n\nLast.\n' }, move(`CLAUDE.md:${lines}`))
      .notes;
  expect(notesOn('6-7')).toEqual([expect.stringContaining('the numbered list in lines 5-7')]);
  expect(notesOn('5-7')).toEqual([]);
});

test('kept commands stay code, each on its whole line', () => {
  const text = around('## Releasing\n\nIn order:\n\n```sh\nmake build # all\nmake tag\nmake sign\nmake ship\n```\n');
  const { read } = shrunk({ 'CLAUDE.md': text }, release({ keep: ['make build # all\nmake tag', 'ship'] }));
  expect(read('CLAUDE.md')).toContain('## Releasing\n\n```sh\nmake build # all\nmake tag\nmake ship\n```\n\n');
});

test('a remark in the form of a heading gives the new file neither its name nor its title', () => {
  const { read } = shrunk({ 'CLAUDE.md': `# Shop\n# See LOG.md for the phases\n\n${RELEASING}` }, release());
  expect(read('docs/agents/releasing.md')).toBe(RELEASING);
});

test("Cursor's own links become relative ones in a document", () => {
  const section = (link) => `${RELEASING}\nThe [schema](${link}) has the tables.\n`;
  const rule = `---\nalwaysApply: true\n---\n${around(section('mdc:db/a.sql#L2'))}`;
  const { read } = shrunk({ '.cursor/rules/shop.mdc': rule, 'db/a.sql': '' }, move('.cursor/rules/shop.mdc#Releasing'));
  expect(read('docs/agents/releasing.md')).toBe(section('../../db/a.sql#L2'));
});

test("a dead link of Cursor's moves too, and is named", () => {
  const rule = `---\nalwaysApply: true\n---\n${around(`${RELEASING}\nThe [schema](mdc:db/schema.sql) has the tables.\n`)}`;
  const box = sandbox({ '.cursor/rules/shop.mdc': rule, 'db/schema.sql': 'create table a;', 'db/b.sql': '' });
  box.git('add', '--all');
  box.git('commit', '--quiet', '--message', 'first');
  box.git('rm', '--quiet', 'db/schema.sql');
  box.git('commit', '--quiet', '--message', 'second');
  expect(shrunkIn(box, [move('.cursor/rules/shop.mdc#Releasing')]).notes.join()).toContain('db/schema.sql');
});

test('an archive names the rules and everyday commands that only it had', () => {
  const log = `${RELEASING}\nThe gate is now \`npm test\`. Never skip the linter.\n`;
  const notesOn = (text) => shrunk({ 'CLAUDE.md': text }, release({ action: 'archive' })).notes;
  expect(notesOn(around(log))).toEqual([expect.stringMatching(/may still bind.*"npm test".*"Never skip the linter/)]);
  expect(notesOn(`${around(log)}\nRun \`npm test\`. Never skip the linter.\n`)).toEqual([]);
});

test('three pointers to one file are named, and one that neighbours share is not', () => {
  const titles = ['May', 'June', 'July'];
  const files = { 'CLAUDE.md': around(titles.map((title, at) => `## ${title}\n\n${notes(6, at * 10)}`).join('\n')) };
  const notesOn = (whenOf) =>
    shrunk(files, ...titles.map((title) => move(`CLAUDE.md#${title}`, { to: 'docs/lessons.md', when: whenOf(title) })))
      .notes;
  expect(notesOn((title) => `it is ${title}`)).toEqual([
    expect.stringContaining('3 pointers lead from CLAUDE.md to docs/lessons.md'),
  ]);
  expect(notesOn(() => 'you debug')).toEqual([]);
});

describe('several sections under one pointer', () => {
  const text = `# Shop\n\nPrices are in cents (see Refunds below).\n\n## Orders\n\n${notes(4)}\n## Refunds\n\n${notes(4, 9)}\n## Last\n\nSee [orders](#orders).\n`;
  const range = (more) =>
    move(`CLAUDE.md:5-${text.split('\n').indexOf('## Last') - 1}`, { when: 'you sell', to: 'docs/sales.md', ...more });

  test("get the owner's heading, and links follow the old one", () => {
    const { read } = shrunk({ 'CLAUDE.md': text }, range({ heading: 'Sales' }));
    expect(read('CLAUDE.md')).toContain(
      '## Sales\n\nRead `docs/sales.md` when you sell.\n\n## Last\n\nSee [orders](docs/sales.md#orders).',
    );
    expect(read('docs/sales.md')).toMatch(/^# Sales\n\n## Orders\n/);
  });

  test('are named when the first heading stands for all, and so is a line that loses its "below"', () => {
    expect(shrunk({ 'CLAUDE.md': text }, range()).notes).toEqual([
      'CLAUDE.md:3 says that "Refunds" is below, but the two will not be in one file',
      expect.stringContaining('its pointer stands below "Orders"'),
    ]);
  });
});

test('a file that the owner names does not open with the heading above the text', () => {
  const files = {
    'CLAUDE.md': `# Shop\n\nPrices are in cents.\n\n## Duties\n\n### Usage\n\n${notes(4)}\n### Last\n\nRest.\n`,
  };
  const usage = (more) => shrunk(files, move('CLAUDE.md#Usage', more));
  expect(usage().read('docs/agents/duties-usage.md')).toMatch(/^## Duties\n\n### Usage/);
  expect(usage({ to: 'docs/queues.md' }).read('docs/queues.md')).toMatch(/^### Usage/);
});

test('a rule gets its scope in place although another agent lacks it and its neighbour', () => {
  const rules = { '.claude/rules/db.md': notes(5), '.claude/rules/mail.md': notes(5, 9) };
  const files = {
    ...rules,
    'CLAUDE.md': '@AGENTS.md\n',
    'AGENTS.md': notes(2, 20),
    '.codex/config.toml': '',
    'db/a.sql': '',
  };
  const { read } = shrunk(files, move('.claude/rules/db.md:1-5', { paths: ['db/**'] }));
  expect(read('.claude/rules/db.md')).toMatch(/^---\npaths:/);
});

test('a glob that matches nothing costs only its own choice the scope', () => {
  const files = { 'CLAUDE.md': around(`${RELEASING}\n## Queries\n\n${notes(6, 40)}`), 'db/a.sql': '' };
  const { changes, notes: said } = shrunk(
    files,
    release({ paths: ['gone/**'] }),
    move('CLAUDE.md#Queries', { paths: ['db/**'] }),
  );
  expect(changes.map(({ destination }) => destination.kind)).toEqual(['document', 'rule']);
  expect(said[0]).toContain('the text of CLAUDE.md#Releasing goes to a document');
});

test("a link that is written from the repository's top still leads to its file", () => {
  const files = {
    '.github/copilot-instructions.md': around(
      `${RELEASING}\nRun [the script](tools/ship.sh) with [your keys](keys.env).\n`,
    ),
    'tools/ship.sh': '',
  };
  const { read } = shrunk(files, move('.github/copilot-instructions.md#Releasing'));
  expect(read('docs/agents/releasing.md')).toContain(
    '[the script](../../tools/ship.sh) with [your keys](../../keys.env)',
  );
});

test('a script that names the file is told of', () => {
  const notesWith = (script) =>
    shrunkIn(withHistory({ 'CLAUDE.md': around(RELEASING), 'ci/check.sh': script }), [move('CLAUDE.md#Releasing')])
      .notes;
  expect(notesWith('grep -q Releasing CLAUDE.md\n')).toEqual([expect.stringContaining('ci/check.sh names CLAUDE.md')]);
  expect(notesWith('true\n')).toEqual([]);
});
