import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { sandbox } from '../support/sandbox';
import { changed, committed } from './support';

const SHOP = `# Shop\n\n## Money\n\n${notes(3)}`;
const GROWN = `${SHOP}\n## Warehouse\n\n${notes(9, 10)}`;
const config = (value) => ({ 'ctxtare.config.json': JSON.stringify(value) });
const formatsOf = (box, args) =>
  ['text', 'markdown', 'html'].map((format) => box.run([...args, '--format', format]).stdout);

/** The same change against the revision and against a baseline recorded there. */
const AGAINST = {
  revision: (before, after) => changed(before, after),
  baseline(before, after, args = []) {
    const box = sandbox(before);
    box.run(['--baseline', 'base', ...args]);
    box.write(after);
    return box;
  },
};

describe.each(Object.entries(AGAINST))('against a %s', (_, make) => {
  test('growth is traced to its file and section', () => {
    const box = make({ 'CLAUDE.md': SHOP }, { 'CLAUDE.md': GROWN, '.claude/skills/fold/SKILL.md': skill('fold') });
    const { changes, saved } = box.json(['--compare', 'base']).comparison;
    expect(changes[0]).toMatchObject({
      path: 'CLAUDE.md',
      change: 'edited',
      sections: [{ heading: 'Warehouse', before: 0 }],
    });
    expect(changes).toContainEqual(expect.objectContaining({ kind: 'skill-listing', name: 'fold', change: 'added' }));
    expect(changes.reduce((total, change) => total + change.saved, 0)).toBe(saved);
    for (const report of formatsOf(box, ['--compare', 'base']))
      expect(report).toMatch(/CLAUDE\.md[\s\S]*Warehouse[\s\S]*skill fold/);
  });

  test('a file that changes its class is named', () => {
    const scoped = (text) => `---\npaths: ["*.md"]\n---\n${text}`;
    const box = make(
      { '.claude/rules/a.md': scoped(notes(9)), '.claude/rules/b.md': notes(2, 20) },
      { '.claude/rules/a.md': notes(9), '.claude/rules/b.md': scoped(notes(2, 20)) },
    );
    expect(box.json(['--compare', 'base']).comparison.changes).toMatchObject([
      { path: '.claude/rules/a.md', change: 'resident' },
      { path: '.claude/rules/b.md', change: 'onDemand' },
    ]);
  });

  test('a new server or hook is unmeasured, never no change', () => {
    const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'true' }] }] };
    const box = make(
      { 'CLAUDE.md': SHOP },
      {
        '.mcp.json': '{"mcpServers":{"stock":{"command":"true"}}}',
        '.claude/settings.json': JSON.stringify({ hooks }),
      },
    );
    expect(box.json(['--compare', 'base']).comparison.programs).toMatchObject([
      { kind: 'server', name: 'stock', change: 'added', measured: false },
      { kind: 'hook', name: 'SessionStart', change: 'added', measured: false },
    ]);
    for (const report of formatsOf(box, ['--compare', 'base'])) {
      expect(report).toMatch(/New MCP server stock.*unmeasured/);
      expect(report).not.toMatch(/no change/i);
    }
  });

  test('another model does not change the count', () => {
    const box = make(
      { 'CLAUDE.md': notes(30) },
      { 'CLAUDE.md': notes(36), '.claude/settings.json': '{"model":"claude-sonnet-4-5"}' },
    );
    expect(box.run(['--compare', 'base', '--max-growth', '10%']).status).toBe(1);
    box.write({ 'CLAUDE.md': notes(30) });
    expect(box.json(['--compare', 'base']).comparison.saved).toBe(0);
  });

  test.each([
    ['grows', { 'web/CLAUDE.md': 'Use hooks.\n' }],
    ['is new', {}],
  ])('the limit holds in a folder whose file %s', (_, before) => {
    const all = ['--cwd', 'all'];
    const box = make({ 'CLAUDE.md': SHOP, ...before }, { 'web/CLAUDE.md': notes(9, 10), 'web/ui/CLAUDE.md': '' }, all);
    const args = ['--compare', 'base', '--max-growth', '10%', ...all];
    expect(box.run(args)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/started in web .*past the limit/),
    });
    expect(box.json(args).comparison).toMatchObject({
      saved: 0,
      folders: [{ cwd: 'web' }],
      changes: [{ path: 'web/CLAUDE.md', cwd: 'web' }],
    });
  });

  test.each([
    [{}, { rules: { 'load/*': 'off' } }, 'turns load/* off'],
    [{}, { rules: { 'load/broken-import': 'info' } }, 'lowers load/broken-import to info'],
    [{ rules: { 'skill/trigger-overlap': 'warn' } }, {}, 'no longer sets skill/trigger-overlap to warn'],
    [{}, { overrides: [{ files: ['web/**'], rules: { 'stale/path': 'off' } }] }, 'turns stale/path off for web/**'],
    [{}, { exclude: ['docs/**'] }, 'excludes docs/**'],
    [{}, { failOn: 'never' }, 'changes failOn from warn to never'],
    [{ budget: 5000 }, { budget: 6000 }, 'raises the budget from 5,000 to 6,000'],
    [{ budget: 5000 }, {}, 'removes the budget of 5,000'],
  ])('a looser config is named: %j to %j', (before, after, message) => {
    const box = make({ 'CLAUDE.md': SHOP, ...config(before) }, config(after));
    expect(box.json(['--compare', 'base']).comparison.loosened).toEqual([{ path: 'ctxtare.config.json', message }]);
  });

  test('a stricter config is not', () => {
    const box = make(
      { 'CLAUDE.md': SHOP, ...config({ budget: 9000, rules: { 'load/*': 'off' } }) },
      config({ budget: 5000, failOn: 'info' }),
    );
    expect(box.json(['--compare', 'base']).comparison.loosened).toEqual([]);
  });

  test('a new suppression is named, and an old one is not', () => {
    const suppressed = (name) =>
      `\n<!-- ctxtare-disable-next-line load/broken-import -- built later -->\n@docs/${name}.md\n`;
    const box = make({ 'CLAUDE.md': suppressed('a') }, { 'CLAUDE.md': suppressed('a') + suppressed('b') });
    expect(box.json(['--compare', 'base']).comparison.loosened).toEqual([
      { path: 'CLAUDE.md', line: 5, message: 'suppresses load/broken-import for the next line' },
    ]);
    for (const report of formatsOf(box, ['--compare', 'base'])) expect(report).toContain('loosens the checks');
  });
});

test('--budget holds where the config turns its rule off, and a comparison says why it fails', () => {
  const box = committed({ 'CLAUDE.md': notes(30), ...config({ rules: { 'budget/exceeded': 'off' } }) });
  expect(box.run(['--budget', '100']).status).toBe(3);
  expect(box.run(['--budget', '100', '--compare', 'HEAD'])).toMatchObject({
    status: 3,
    stdout: expect.stringContaining('over the budget of 100'),
  });
});

test('an earlier config with a fault does not stop the change that mends it', () => {
  const box = changed({ 'CLAUDE.md': SHOP, 'ctxtare.config.json': '{' }, config({}));
  expect(box.run(['--compare', 'base'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('The earlier config is not compared'),
  });
});
