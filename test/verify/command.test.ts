import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { skipOnWindows } from '../support/platform';
import { INSTRUCTIONS, project } from './support';

skipOnWindows('the stand-in agent starts by its #! line');

const skill = (name) => `---\nname: ${name}\ndescription: Trims pots\n---\nUse the wire.\n`;

describe('the verdict', () => {
  test('is no difference when the agent sends what was predicted', () => {
    const { status, stdout } = project({ '~/.claude/CLAUDE.md': 'Answer in verse.\n' }).verify();
    expect(stdout).toMatch(/^Claude Code 9\.9\.9 \(fake-model; claude tokens, estimated\)/);
    expect(stdout).toMatch(/Built-in, measured +\d+/);
    expect(stdout).toContain('No difference: 2 entries sent as predicted');
    expect(status).toBe(0);
  });

  test('is a difference, with exit code 1, when a predicted file is not sent', () => {
    const { status, stdout } = project({}, 'blocks = []').verify();
    expect(stdout).toMatch(/Predicted but not sent\n {2}CLAUDE\.md:1 {2}all of it, \d+ tokens\n {4}predicted: # Kiln/);
    expect(stdout).toContain('1 difference. The prediction was recorded from version');
    expect(status).toBe(1);
  });

  test.each([
    ['a cut', 'blocks = [blocks[0].split("Cool")[0]]', { type: 'missing', extent: 'part', path: 'CLAUDE.md', line: 4 }],
    ['a repeat', 'blocks.push(blocks[0])', { type: 'unexpected', extent: 'repeat', path: 'CLAUDE.md' }],
    ['a shadowed file', 'blocks.push(read("AGENTS.md"))', { type: 'unexpected', extent: 'whole', path: 'AGENTS.md' }],
    ['any document', 'blocks.push(read("docs/clay.md"))', { type: 'unexpected', path: 'docs/clay.md' }],
    ['a listed name', 'blocks.push("- trim")', { type: 'unexpected', path: '.agents/skills/trim/SKILL.md' }],
    ['foreign text', 'blocks.push("Mind the shelves. ".repeat(30))', { type: 'unexpected', path: null }],
    [
      'other words',
      'blocks[0] = blocks[0].replace("two days", "a week")',
      { type: 'changed', line: 4, predicted: 'Cool it for two days.', sent: 'Cool it for a week.' },
    ],
  ])('names %s', (_, change, difference) => {
    const files = {
      'AGENTS.md': 'Wedge first.\n',
      'docs/clay.md': 'Stoneware only.\n',
      '.agents/skills/trim/SKILL.md': skill('trim'),
    };
    expect(project(files, change).differences()).toMatchObject([difference]);
  });

  test('names a comment that was predicted to be cut', () => {
    const files = { 'CLAUDE.md': `${INSTRUCTIONS}\n<!-- a note for people alone -->\n` };
    expect(project(files).differences()).toMatchObject([{ type: 'unexpected', extent: 'part', line: 7 }]);
  });

  test('names text that was predicted twice and sent once', () => {
    expect(project({ 'CLAUDE.local.md': INSTRUCTIONS }).differences()).toMatchObject([
      { type: 'missing', extent: 'repeat' },
    ]);
  });

  test("takes a file that quotes the agent's header for no difference", () => {
    const header = 'What follows was written by the owners of this project, so heed it.';
    const files = { 'docs/prompts.md': `${header}\n${INSTRUCTIONS}`, 'AGENTS.md': `Note: ${header}\n${INSTRUCTIONS}` };
    expect(project(files, `blocks.unshift("${header}")`).differences()).toEqual([]);
  });

  test('shows no credential or terminal escape from the text', () => {
    const token = `ghp_${'aB3dE5fG7'.repeat(4)}`;
    const { stdout } = project({ 'CLAUDE.md': `Use \x1b[2J ${token}\n` }, 'blocks = []').verify();
    expect(stdout).toContain('predicted: Use \\x1b[2J');
    expect(stdout).not.toContain(token);
  });
});

describe('consent and failures', () => {
  test('lists what it would run, and starts nothing without a terminal or --yes', () => {
    const box = project({ '~/.claude/CLAUDE.md': 'Answer in verse.\n' });
    const { status, stderr } = box.run(['verify', '--program', box.program]);
    expect(stderr).toContain(`${box.program} --print`);
    expect(stderr).toContain('~/.claude/CLAUDE.md');
    expect(stderr).toContain('pass --yes');
    expect([status, box.starts()]).toEqual([2, []]);
  });

  test('finds the agent on PATH, and passes over one in use that is not installed', () => {
    const box = project({ 'AGENTS.md': 'Wedge first.\n' });
    const git = box.spawn('sh', ['-c', 'command -v git']).stdout.trim();
    box.write({ '../bin/git': { link: git } });
    const { status, stderr } = box.run(['verify', '--yes'], { env: { PATH: box.bin } });
    expect(stderr).toContain('not checked: codex is not on PATH');
    expect(status).toBe(0);
  });

  test.each([
    [['--harness', 'codex'], 'codex is not on PATH; give the path with --program'],
    [['--program', './none'], '--program ./none: no such program'],
    [['--harness', 'cursor'], 'cannot run the agent "cursor"'],
    [['--harness', 'all', '--program', './none'], '--program starts one agent'],
  ])('refuses %j', (args, message) => {
    const box = project();
    const { status, stderr } = box.run(['verify', '--yes', ...args], { env: { PATH: box.bin } });
    expect(stderr).toContain(message);
    expect(status).toBe(2);
  });

  test('exits with 2 and the cause when the agent gives up', () => {
    const box = project({}, 'console.error("Error: no licence"); process.exit(3)');
    const { status, stdout } = box.verify(['--json']);
    const failures = [
      { harness: 'claude', reason: expect.stringContaining('code 3 before it sent a request: Error: no licence') },
    ];
    expect(JSON.parse(stdout)).toEqual({ schemaVersion: 1, matches: false, agents: [], failures });
    expect([status, readdirSync(box.temporary)]).toEqual([2, []]);
  });
});

describe('the copy', () => {
  test("leaves the user's files as they were, and nothing behind", () => {
    const change = 'for (const path of ["CLAUDE.md", config + "/CLAUDE.md"]) fs.writeFileSync(path, "spoilt")';
    const box = project({ '~/notes.md': 'Answer in verse.\n' }, change);
    box.write({ '~/.claude/CLAUDE.md': { link: join(box.home, 'notes.md') } });
    expect(box.verify().status).toBe(0);
    expect(readFileSync(join(box.root, 'CLAUDE.md'), 'utf8')).toBe(INSTRUCTIONS);
    expect(readFileSync(join(box.home, 'notes.md'), 'utf8')).toBe('Answer in verse.\n');
    expect(readdirSync(box.temporary)).toEqual([]);
  });

  const secrets = {
    '~/.claude/.credentials.json': '{"accessToken": "hush-1"}',
    '~/.claude/history.jsonl': 'hush-2',
    '~/.aws/credentials': 'hush-3',
    '~/.claude/CLAUDE.md': 'Answer in verse.\n',
    '~/.claude.json': '{"primaryApiKey": "hush-4", "userID": "hush-5", "mcpServers": {"a": {"command": "hush-6"}}}',
    '~/.claude/settings.json': JSON.stringify({
      env: { MY_LOGIN: 'hush-7', CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1' },
      apiKeyHelper: 'echo hush-8',
      permissions: { allow: ['Bash(login hush-9)'] },
      skillOverrides: { 'auth-token': 'name-only' },
    }),
    '.claude/settings.local.json': '{"env": {"DATABASE": "hush-10"}}',
    '.env': 'PASSWORD=hush-11',
  };

  test('holds what decides loading, and no credential', () => {
    const box = project(secrets);
    const { status, stdout } = box.verify([], { env: { ANTHROPIC_API_KEY: 'hush-12', OTHER: 'hush-13' } });
    const seen = JSON.stringify(box.starts());
    expect(seen).not.toContain('hush-');
    for (const kept of ['Answer in verse.', 'CLAUDE_CODE_DISABLE_AUTO_MEMORY', 'auth-token'])
      expect(seen).toContain(kept);
    expect(stdout).toContain('mcp:a: programs are switched off');
    expect(status).toBe(0);
  });

  test('holds no credential file, even one that is imported', () => {
    const box = project({ ...secrets, '~/.claude/CLAUDE.md': 'See @~/.aws/credentials\n' });
    expect(box.verify().stdout).toContain('~/.aws/credentials: it does not load in the copy');
    expect(JSON.stringify(box.starts())).not.toContain('hush-');
  });

  test('of a repository that is the home folder holds only what the prediction read', () => {
    const box = project({ 'diary.md': 'hush-1' });
    expect(box.verify([], { env: { HOME: box.root } }).status).toBe(0);
    expect(JSON.stringify(box.starts())).not.toContain('hush-');
  });

  test('has no user file with --no-global', () => {
    const box = project(secrets);
    expect(box.verify(['--no-global']).stdout).toContain('1 entry sent as predicted');
    expect(JSON.stringify(box.starts())).not.toContain('verse');
  });

  test('moves the paths in variables and settings into itself', () => {
    const box = project({ '~/elsewhere/CLAUDE.md': 'Answer in verse.\n' });
    writeFileSync(
      join(box.home, 'elsewhere/settings.json'),
      JSON.stringify({ autoMemoryDirectory: `${box.home}/memory` }),
    );
    const { stdout } = box.verify([], { env: { CLAUDE_CONFIG_DIR: join(box.home, 'elsewhere') } });
    const [{ top, env, files }] = box.starts();
    expect(stdout).toContain('2 entries sent as predicted');
    expect(env.CLAUDE_CONFIG_DIR).toBe(`${top}${box.home}/elsewhere`);
    expect(JSON.parse(files[`${env.CLAUDE_CONFIG_DIR}/settings.json`]).autoMemoryDirectory).toBe(
      `${top}${box.home}/memory`,
    );
  });

  test('starts the agent in --cwd, also without git', () => {
    const box = project({ 'app/CLAUDE.md': 'Only the app.\n' });
    rmSync(join(box.root, 'CLAUDE.md'));
    rmSync(join(box.root, '.git'), { recursive: true });
    expect(box.verify(['--cwd', 'app']).stdout).toContain('1 entry sent as predicted');
  });
});
