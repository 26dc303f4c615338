import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { notes, skill } from '../support/files';
import { CLI, sandbox } from '../support/sandbox';

const SHOP = {
  'CLAUDE.md': `# Shop\n\n<!-- for maintainers -->\n\n@docs/queues.md\n\n## Leases\n\n${notes(3)}\n## Retries\n\n${notes(1, 9)}`,
  'docs/queues.md': notes(2, 20),
  '.claude/rules/sql.md': '---\npaths: "db/**"\n---\nName every constraint.\n',
  '.claude/skills/release/SKILL.md': skill('release'),
  'examples/demo/SKILL.md': skill('demo'),
  'db/schema.sql': '',
};
const BROKEN = { 'CLAUDE.md': '# Shop\n\n@docs/gone.md\n' };
/** Windows has no `sh`, named pipes in folders, or permission bits. */
const isPosix = process.platform !== 'win32';

describe('the JSON report', () => {
  test('sorts every file into a class, and the entries add up to the totals', () => {
    const report = sandbox(SHOP).json();
    expect(report.entries.map((entry) => `${entry.class} ${entry.kind} ${entry.path}`)).toEqual([
      'resident instructions CLAUDE.md',
      'resident import docs/queues.md',
      'resident skill-listing .claude/skills/release/SKILL.md',
      'resident framing .',
      'onDemand rule .claude/rules/sql.md',
      'onDemand skill .claude/skills/release/SKILL.md',
      'ignored stripped CLAUDE.md',
      'ignored stripped .claude/rules/sql.md',
      'ignored skill examples/demo/SKILL.md',
    ]);
    for (const name of ['resident', 'onDemand', 'dropped']) {
      const own = report.entries.filter((entry) => entry.class === name);
      expect(own.reduce((total, { tokens }) => total + tokens, 0)).toBe(report.totals[name]);
    }
    expect(report).toMatchObject({
      schemaVersion: 1,
      harness: 'claude',
      tokenizer: { id: 'claude', exact: false },
      projection: { before: report.totals.resident, after: report.totals.resident },
      findings: [],
    });
  });

  test('is the same in another folder and another locale', () => {
    const box = sandbox({ ...SHOP, ...BROKEN, '.claude/skills/Ärger/SKILL.md': skill('anger') });
    const elsewhere = join(box.base, 'a much longer name/for the checkout');
    cpSync(box.root, elsewhere, { recursive: true });
    const stable = ({ runtime, ...report }) => report;
    const all = ['--harness', 'all'];
    expect(stable(box.json(all, { cwd: elsewhere, env: { LC_ALL: 'sv_SE.UTF-8' } }))).toEqual(stable(box.json(all)));
  });

  test('lists servers and hooks as unmeasured, and starts neither', () => {
    const box = sandbox({
      '.mcp.json': JSON.stringify({ mcpServers: { docs: { command: 'touch', args: ['started'] } } }),
      '.claude/settings.json': JSON.stringify({
        hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch started' }] }] },
      }),
    });
    expect(box.json().unmeasured.map(({ name }) => name)).toEqual(['hook:SessionStart', 'mcp:docs']);
    const refused = box.run(['--mcp-probe', '--hook-probe']);
    expect(refused.status).toBe(2);
    expect(refused.stderr).toContain('touch started');
    expect(box.git('status', '--short')).not.toContain('started');
  });

  test('arrives whole through a pipe', () => {
    const many = Object.fromEntries(
      Array.from({ length: 600 }, (_, index) => [`.claude/rules/${index}.md`, notes(1, index)]),
    );
    const { stdout } = sandbox(many).run(['--json']);
    expect(stdout.length).toBeGreaterThan(65_536);
    expect(JSON.parse(stdout).entries).toHaveLength(601);
  });
});

describe('flags', () => {
  test('--no-global leaves out user files, variables and links out of the repository', () => {
    const box = sandbox({
      '~/.claude/CLAUDE.md': notes(2),
      '../outer.md': notes(2, 5),
      'CLAUDE.md': { link: '../outer.md' },
      'CLAUDE.local.md': notes(1, 9),
    });
    const resident = ({ entries }) => entries.filter(({ kind }) => kind === 'instructions').map(({ path }) => path);
    expect(resident(box.json())).toEqual(['~/.claude/CLAUDE.md', 'CLAUDE.md', 'CLAUDE.local.md']);
    const alone = box.json(['--no-global'], { env: { CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1' } });
    expect(resident(alone)).toEqual(['CLAUDE.local.md']);
    expect(alone.unmeasured).toEqual([
      { name: 'CLAUDE.md', reason: expect.stringContaining('links out of the repository') },
    ]);
    expect(alone.findings).toEqual([]);
  });

  test('--target sets window and tokenizer, and --window and --tokenizer outrank it', () => {
    const box = sandbox(SHOP);
    expect(box.json(['--target', 'claude-haiku-4-5'])).toMatchObject({
      model: { window: 200_000 },
      tokenizer: { id: 'claude-legacy' },
    });
    expect(box.json(['--target', 'claude-haiku-4-5', '--window', '5000', '--tokenizer', 'o200k'])).toMatchObject({
      model: { window: 5000 },
      tokenizer: { id: 'o200k', exact: true },
    });
  });

  test('the agent starts in the path, or in --cwd', () => {
    const box = sandbox({ 'AGENTS.md': notes(1), 'api/AGENTS.md': notes(1, 2) });
    const classOfNested = (args) => box.json(args).entries.find(({ path }) => path === 'api/AGENTS.md').class;
    expect([[], ['api'], ['--cwd', 'api']].map(classOfNested)).toEqual(['onDemand', 'resident', 'resident']);
  });

  test('every agent with a sign is audited, and a finding that they share is one finding', () => {
    const report = sandbox({
      'AGENTS.md': Buffer.from('Ask the café.\n', 'latin1'),
      'CLAUDE.md': { link: 'AGENTS.md' },
    }).json();
    expect(report.agents.map(({ harness }) => harness)).toEqual(['claude', 'codex']);
    expect(report.findings).toMatchObject([
      { rule: 'load/encoding', path: 'AGENTS.md', harnesses: ['claude', 'codex'] },
    ]);
  });

  test('--exclude drops findings and listings, but not what is sent', () => {
    const report = sandbox({ ...SHOP, ...BROKEN }).json(['--exclude', 'CLAUDE.md', '--exclude', 'examples']);
    expect(report.findings).toEqual([]);
    expect(report.entries.map(({ path }) => path)).toContain('CLAUDE.md');
    expect(report.entries.map(({ path }) => path)).not.toContain('examples/demo/SKILL.md');
  });

  test('--output writes the report, but never over an audited file', () => {
    const box = sandbox(SHOP);
    expect(box.run(['--json', '--output', 'out/report.json']).stdout).toBe('');
    expect(JSON.parse(readFileSync(join(box.root, 'out/report.json'), 'utf8')).harness).toBe('claude');
    expect(box.run(['--output', 'CLAUDE.md']).status).toBe(2);
    expect(readFileSync(join(box.root, 'CLAUDE.md'), 'utf8')).toBe(SHOP['CLAUDE.md']);
  });

  test('--explain describes a rule, and suggests one for a slip', () => {
    const box = sandbox();
    expect(box.run(['--explain', 'load/cut']).stdout).toMatch(
      /^## load\/cut\n[\s\S]*What it does not establish[\s\S]*Source: /,
    );
    expect(box.run(['--explain', 'load/cutt'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('did you mean "load/cut"'),
    });
  });
});

describe('the text report', () => {
  test('shows the heaviest files with their sections, and an all-clear', () => {
    const { status, stdout } = sandbox(SHOP).run();
    expect(status).toBe(0);
    expect(stdout).toMatch(/\n +\d+ {2}CLAUDE\.md\n +\d+ {2}Leases \(line 7\)\n +\d+ {2}Retries \(line 13\)\n/);
    expect(stdout).toMatch(/All clear: no findings\.\n$/);
  });

  test('shows a finding with its place, excerpt, help, tokens and source', () => {
    expect(sandbox(BROKEN).run().stdout).toContain(
      [
        'error[load/broken-import] Broken import: docs/gone.md does not exist',
        ' --> CLAUDE.md:3:1',
        '3 | @docs/gone.md',
        '  | ^^^^^^^^^^^^^',
        '  = help: Correct the path, or remove the import.',
        '  = 0 tokens; source: recording claude/import-path-forms, Claude Code 2.1.358',
      ].join('\n'),
    );
  });

  test('says so when there are no agent files', () => {
    expect(sandbox({ 'README.md': '# Shop\n' }).run()).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^No agent files found/),
    });
  });

  test('has colour only when asked, and no escape from a file takes effect', () => {
    const box = sandbox({ 'CLAUDE.md': '# A \x1b[31m\n\nx\n\n# B\n\nSee @docs/gone.md \x1b]0;title\x07\n' });
    expect(box.run(['--verbose']).stdout).not.toContain('\x1b');
    expect(box.run([], { env: { FORCE_COLOR: '1' } }).stdout).toContain('\x1b[1m');
    expect(box.run([], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } }).stdout).not.toContain('\x1b');
  });

  test.runIf(isPosix)('ends quietly when its reader closes the pipe', () => {
    const box = sandbox({ 'CLAUDE.md': notes(20_000) });
    const { stderr, stdout } = box.spawn('sh', ['-c', '"$0" "$1" show | head -c 8', process.execPath, CLI]);
    expect({ stdout, stderr }).toEqual({ stdout: 'Contents', stderr: '' });
  });
});

describe('exit codes', () => {
  test.each([
    [[], 1],
    [['--fail-on', 'error'], 1],
    [['--fail-on', 'never'], 0],
    [['--budget', '10'], 3],
    [['--budget', '10', '--fail-on', 'never'], 3],
    [['--budget', '10', '--exclude', 'CLAUDE.md'], 3],
  ])('%j on a broken import gives %i', (args, status) => {
    expect(sandbox(BROKEN).run(args).status).toBe(status);
  });

  test.each([
    [['nowhere'], 'cannot read nowhere: no such file or folder'],
    [['--harness', 'claud'], 'did you mean "claude"'],
    [['--target', 'llama'], 'unknown model "llama"'],
    [['--window', '-1'], 'whole number'],
    [['--fail-on', 'loud'], 'loud'],
    [['--cwd', 'nowhere'], 'cannot read nowhere'],
    [['--cwd', '..'], 'outside the repository'],
    [['--max-growth', '5'], 'needs --compare'],
    [['--fix', '--json'], '--fix prints a patch'],
    [['show', '--harness', 'all'], 'one agent'],
  ])('%j is one line that names the cause, and 2', (args, cause) => {
    const { status, stdout, stderr } = sandbox(SHOP).run(args);
    expect({ status, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
      status: 2,
      stdout: '',
      lines: [expect.stringContaining(cause)],
    });
  });

  function expectGap(box, cause) {
    const { status, stdout, stderr } = box.run(['--json', '--budget', '1']);
    const report = JSON.parse(stdout);
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: expect.stringMatching(new RegExp(`^ctxtare: cannot read CLAUDE.md: .*${cause}.*\n$`)),
    });
    expect(report.unmeasured.map(({ name }) => name)).toEqual(['CLAUDE.md']);
    expect(report.entries.map(({ path }) => path)).toContain('CLAUDE.local.md');
  }

  test('a file past the size limit is unmeasured and 2, and the rest is reported', () => {
    const box = sandbox({ 'CLAUDE.md': '', 'CLAUDE.local.md': notes(1) });
    truncateSync(join(box.root, 'CLAUDE.md'), 60 * 2 ** 20);
    expectGap(box, '8 MiB');
  });

  test.runIf(isPosix)('so is a pipe', () => {
    const box = sandbox({ 'CLAUDE.local.md': notes(1) });
    execFileSync('mkfifo', [join(box.root, 'CLAUDE.md')]);
    expectGap(box, 'pipe');
  });

  test.runIf(isPosix)('so is a file without permission', () => {
    const box = sandbox({ 'CLAUDE.md': notes(1), 'CLAUDE.local.md': notes(1, 2) });
    chmodSync(join(box.root, 'CLAUDE.md'), 0);
    if (process.getuid() !== 0) return expectGap(box, 'permission denied');
    // Permissions do not bind root, so the run drops to another user.
    for (const folder of ['dist', 'data'])
      cpSync(join(CLI, '../..', folder), join(box.base, folder), { recursive: true });
    chmodSync(box.base, 0o755);
    const run = (args) => box.spawn(process.execPath, [join(box.base, 'dist/cli.cjs'), ...args], { uid: 65_534 });
    expectGap({ run }, 'permission denied');
  });
});

test('a package.json that does not parse is named as unread, and is no all clear', () => {
  const box = sandbox({
    'CLAUDE.md': 'Run `npm run check` first.\n',
    'package.json': '{\n  "scripts": { "test": "true", }\n}\n',
  });
  const { status, stdout, stderr } = box.run();
  expect([status, stderr]).toEqual([
    2,
    'ctxtare: cannot read package.json: line 2 is not valid JSON (a trailing comma)\n',
  ]);
  expect(stdout).not.toContain('All clear');
});
