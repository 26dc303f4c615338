import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { PROJECT, sandbox } from '../support/sandbox';
import { claudeTranscript } from '../transcripts/support';

const part = (name, body = 'Follow the steps.') =>
  `---\nname: ${name}\ndescription: Use when asked to ${name}.\n---\n${body}\n`;
const market = (plugins, more) => JSON.stringify({ name: 'bakery', owner: { name: 'Bakery' }, plugins, ...more });
const OVEN = {
  '.claude-plugin/marketplace.json': market([
    { name: 'oven', source: './oven' },
    { name: 'till', source: { source: 'github', repo: 'bakery/till' } },
  ]),
  'oven/.claude-plugin/plugin.json': '{ "name": "oven" }\n',
  'oven/skills/preheat/SKILL.md': part('preheat'),
  'oven/agents/taster.md': part('taster'),
  'oven/commands/bake.md': part('bake'),
  'oven/.mcp.json': '{ "mcpServers": { "timer": { "command": "timer" } } }',
};
const ENABLED = JSON.stringify({
  extraKnownMarketplaces: { bakery: { source: { source: 'directory', path: '.' } } },
  enabledPlugins: { 'oven@bakery': true },
});
const ROOT = '$CLAUDE_PLUGIN_ROOT';
const graveOf = (files) =>
  sandbox({ ...OVEN, ...files })
    .json(['--registry'])
    .findings.filter(({ severity }) => severity !== 'info')
    .map(({ rule, path }) => `${rule} ${path}`);

describe('a marketplace in its own repository', () => {
  test('gives what installing each plugin costs, as it does once installed', () => {
    const box = sandbox(OVEN);
    const { library, findings } = box.json(['--registry']);
    expect(findings).toEqual([]);
    expect(library.pluginsElsewhere).toEqual(['till']);
    expect(library.plugins).toMatchObject([{ name: 'oven', loads: true, unmeasured: ['mcp:plugin:oven:timer'] }]);
    expect(library.plugins[0].parts.map(({ name }) => name)).toEqual(['oven:taster', 'oven:bake', 'oven:preheat']);
    box.write({ '~/.claude/settings.json': ENABLED, '~/.claude/CLAUDE.md': 'Be brief.\n', 'CLAUDE.md': 'Use tabs.\n' });
    const { owners, totals } = box.json();
    expect(owners).toContainEqual({ kind: 'plugin', name: 'oven', tokens: library.plugins[0].resident });
    expect(owners.map(({ kind }) => kind).sort()).toEqual(['agent', 'plugin', 'project', 'user']);
    expect(owners.reduce((total, { tokens }) => total + tokens, 0)).toBe(totals.resident);
    expect(box.run().stdout).toMatch(/for about [\d,]+ in all[\s\S]*By owner[\s\S]*plugin oven/);
  });

  test('is named as unchecked by a plain run', () => {
    expect(sandbox({ ...OVEN, 'CLAUDE.md': 'Use tabs.\n' }).run().stdout).toMatch(
      /Not checked: 1 skill and 2 plugin manifests.*--registry/,
    );
  });

  test('says of a refused manifest what is lost, and mends it', () => {
    const box = sandbox({ ...OVEN, 'oven/.claude-plugin/plugin.json': '{ "name": "oven", "skills": "skills/" }\n' });
    const { stdout } = box.run(['--registry']);
    expect(stdout).toMatch(/oven +does not load/);
    expect(stdout.replace(/\s+/g, ' ')).toContain(
      'nothing of the plugin oven loads (1 skill, 1 command, 1 subagent and servers)',
    );
    expect(box.run(['--registry', '--fix']).stdout).toContain('+{ "name": "oven", "skills": "./skills/" }');
    expect(box.run(['oven/.claude-plugin/plugin.json']).status).toBe(1);
  });

  test('mends no path that would lead nowhere', () => {
    const box = sandbox({ ...OVEN, 'oven/.claude-plugin/plugin.json': '{ "name": "oven", "skills": "gone/" }\n' });
    expect(box.run(['--registry', '--fix']).stdout).toBe('');
    expect(box.run(['--registry']).stdout).toContain('something that exists');
  });

  test.each(['.claude-plugin/marketplace.json', 'oven/.claude-plugin/plugin.json', 'gemini-extension.json'])(
    'fails over an empty %s',
    (path) => {
      expect(graveOf({ [path]: '\n' })).toEqual([`load/rejected-config ${path}`]);
    },
  );

  test('loses every plugin to an owner that is a string', () => {
    const manifest = market([{ name: 'oven', source: './oven' }], { owner: 'Bakery' });
    const { library } = sandbox({ ...OVEN, '.claude-plugin/marketplace.json': manifest }).json(['--registry']);
    expect(library.plugins).toMatchObject([{ loads: false, resident: 0 }]);
  });

  test.each([
    [
      'a script that a hook tests for',
      {
        'oven/hooks/hooks.json': JSON.stringify({
          hooks: { Stop: [{ hooks: [{ type: 'command', command: `test -f ${ROOT}/a.sh && ${ROOT}/a.sh` }] }] },
        }),
      },
    ],
    [
      'a server that a build makes',
      { 'oven/.mcp.json': JSON.stringify({ timer: { command: 'node', args: [`${ROOT}/dist/timer.js`] } }) },
    ],
    [
      'a path in an example',
      { 'oven/commands/bake.md': part('bake', `\`\`\`json\n"${ROOT}/check.sh"\n\`\`\`\nSee ${ROOT}/<name>.md.`) },
    ],
    ['a copy that the marketplace does not list', { 'backup/oven/.claude-plugin/plugin.json': '{ "name": 5 }' }],
    [
      'a path from the marketplace to a part that loads anyway',
      {
        '.claude-plugin/marketplace.json': market([
          { name: 'oven', source: './oven', agents: ['./oven/agents/taster.md'] },
        ]),
      },
    ],
    [
      'a nested skill that the manifest leaves out',
      {
        'oven/.claude-plugin/plugin.json': '{ "name": "oven", "skills": ["./skills/preheat"] }',
        'oven/skills/mine/nap/SKILL.md': part('nap'),
      },
    ],
    [
      'a misspelt key that has its default',
      { 'oven/commands/bake.md': '---\ndescription: Bakes.\nuser_invocable: true\n---\nBake.\n' },
    ],
    ['a fixture', { 'test/fixtures/bad/.claude-plugin/plugin.json': '{' }],
  ])('does not fail over %s', (_, files) => {
    expect(graveOf(files)).toEqual([]);
  });

  test('checks an extension of Gemini CLI', () => {
    const extension = { 'gemini-extension.json': '{ "name": "oven", "version": "1", "contextFileName": "OVEN.md" }' };
    const box = sandbox({ ...extension, 'agents/taster.md': part('taster').replace('---\n', '---\ncolor: red\n') });
    expect(box.json(['--registry']).findings.map(({ rule, path }) => `${rule} ${path}`)).toEqual([
      'load/rejected agents/taster.md',
      'plugin/missing-path gemini-extension.json',
    ]);
  });

  test("offers ctxtare's own skill", () => {
    const own = ['.claude-plugin/marketplace.json', '.agents/skills/ctxtare/SKILL.md'];
    const box = sandbox(Object.fromEntries(own.map((path) => [path, readFileSync(join(PROJECT, path))])));
    expect(box.json(['--registry']).library.plugins).toMatchObject([
      { loads: true, parts: [{ name: 'ctxtare:ctxtare' }] },
    ]);
  });
});

describe('why', () => {
  test("speaks of a plugin's part as it would be once installed", () => {
    const { stdout } = sandbox(OVEN).run(['why', 'oven/agents/taster.md', '--harness', 'claude']);
    expect(stdout).toMatch(/with oven installed: would load; listing \d+ tokens/);
  });

  test('lists what a source file brings in, and nothing that is for other files', () => {
    const scoped = (glob) => `---\npaths: ["${glob}"]\n---\nUse named exports.\n`;
    const box = sandbox({
      'src/a.ts': '',
      'src/CLAUDE.md': 'No side effects.\n',
      'db/CLAUDE.md': 'No raw SQL.\n',
      '.claude/rules/ts.md': scoped('*.ts'),
      '.claude/rules/py.md': scoped('**/*.py'),
    });
    const [{ brings }] = box.json(['why', 'src/a.ts', '--harness', 'claude']).agents;
    expect(brings.map(({ path }) => path).sort()).toEqual(['.claude/rules/ts.md', 'src/CLAUDE.md']);
  });

  test('says what a subagent starts with', () => {
    const { stdout } = sandbox({ 'CLAUDE.md': 'Use tabs.\n', '.claude/agents/a.md': part('a') }).run([
      'why',
      '.claude/agents/a.md',
    ]);
    expect(stdout).toMatch(/it starts with \d+ tokens[\s\S]*\d+ +CLAUDE\.md/);
  });
});

test('the check of a skill gives its bundled files and its commands', () => {
  const box = sandbox({ 'skills/a/SKILL.md': part('a', 'Now: !`git status`'), 'skills/a/notes.md': '12345' });
  expect(box.run(['skills/a']).stdout).toMatch(/bundles 1 file of 5 bytes[\s\S]*line 5: git status/);
});

describe('usage', () => {
  const using = (skill, cwd) => claudeTranscript([{ tool: 'Skill', input: { skill } }], { id: skill, cwd });

  test('offers to switch off a plugin only if no part of it is used', () => {
    const box = sandbox({
      ...OVEN,
      '~/.claude/settings.json': ENABLED,
      'a.jsonl': using('oven:bake'),
      'b.jsonl': using('x'),
    });
    const offers = (name) => box.json(['usage', name]).payoff.filter(({ switchOff }) => switchOff).length;
    expect([offers('a.jsonl'), offers('b.jsonl')]).toEqual([0, 4]);
    expect(box.run(['usage', 'b.jsonl', '--top', '1']).stdout).toContain('3 more; --top');
  });

  test("keeps a user's skill that other projects use", () => {
    const box = sandbox({
      '~/.claude/skills/sow/SKILL.md': part('sow'),
      '~/.claude/skills/weed/SKILL.md': part('weed'),
    });
    box.write({
      [`~/.claude/projects/${box.root.replace(/[^A-Za-z0-9]/g, '-')}/a.jsonl`]: using('x', box.root),
      '~/.claude/projects/-garden/b.jsonl': using('sow', '/garden'),
    });
    const rows = box
      .json(['usage'])
      .payoff.map(({ name, usesElsewhere, switchOff }) => [name, usesElsewhere, !!switchOff]);
    expect(rows.sort()).toEqual([
      ['sow', 1, false],
      ['weed', 0, true],
    ]);
  });
});
