import { stringify as toToml } from 'smol-toml';
import { stringify as toYaml } from 'yaml';
import * as claudeHeaders from '../../src/harnesses/claude/shapes/front-matter';
import { hooksFile } from '../../src/harnesses/claude/shapes/hooks';
import { marketplaceManifest, pluginManifest } from '../../src/harnesses/claude/shapes/manifests';
import { serversFile } from '../../src/harnesses/claude/shapes/servers';
import { settingsFile } from '../../src/harnesses/claude/shapes/settings';
import * as codex from '../../src/harnesses/codex/shapes';
import * as copilot from '../../src/harnesses/copilot/shapes';
import * as gemini from '../../src/harnesses/gemini/shapes';
import * as opencode from '../../src/harnesses/opencode/shapes';
import { OBJECT, type Shape } from '../../src/harnesses/shapes/shape';
import type { Recording } from '../record/recording';
import { remoteUrl, SERVER_SCRIPT } from './witnesses';

/** A sound tree in which one file is to get a slip. Its markers show what still loads. */
export interface Setup {
  /** The agent's id, a slash and the kind of file. */
  name: string;
  path: string;
  shape: Shape;
  data: Record<string, unknown>;
  others: Record<string, string>;
}

const json = (data: unknown) => `${JSON.stringify(data, null, 2)}\n`;
const markdown = (data: unknown) => `---\n${toYaml(data)}---\nFollow the steps.\n`;
const part = (name: string, marker: string) => ({ name, description: `Use to ${name}. ${marker}` });
const local = (marker: string) => ({ command: 'node', args: ['{ROOT}/stock.cjs', marker] });
const withEnv = { ...local('ZQ0011'), env: { MARK: 'ZQ0012' } };
const runs = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: 'command', command }] }];
const geminiHook = (marker: string) => `echo '{"hookSpecificOutput":{"additionalContext":"${marker}"}}'`;

const CLAUDE_HOOKS = {
  SessionStart: runs('echo ZQ0021', 'startup'),
  UserPromptSubmit: [
    { hooks: ['ZQ0022', 'ZQ0023'].map((marker) => ({ type: 'command', command: `echo ${marker}` })) },
    ...runs('echo ZQ0024'),
  ],
  PreToolUse: runs('true', 'Bash'),
};
const MARKET = 'repo/market/.claude-plugin/marketplace.json';
const MANIFEST = 'repo/market/oven/.claude-plugin/plugin.json';
const MARKET_DATA = {
  name: 'bakery',
  owner: { name: 'Bakery' },
  plugins: ['oven', 'till'].map((name) => ({ name, source: `./${name}` })),
};
const PLUGINS = {
  'home/.claude/settings.json': json({
    extraKnownMarketplaces: { bakery: { source: { source: 'directory', path: '{ROOT}/repo/market' } } },
    enabledPlugins: { 'oven@bakery': true, 'till@bakery': true },
  }),
  [MARKET]: json(MARKET_DATA),
  [MANIFEST]: json({ name: 'oven' }),
  'repo/market/oven/skills/preheat/SKILL.md': markdown(part('preheat', 'ZQ0031')),
  'repo/market/oven/agents/taster.md': markdown(part('taster', 'ZQ0032')),
  'repo/market/oven/commands/bake.md': markdown({ description: 'Bakes. ZQ0033' }),
  'repo/market/till/skills/count/SKILL.md': markdown(part('count', 'ZQ0034')),
};
const EXTENSION = 'home/.gemini/extensions/oven';
const CODEX_CONFIG = {
  developer_instructions: 'Weigh twice. ZQ0002',
  project_doc_fallback_filenames: ['TEAM.md'],
  mcp_servers: { stock: withEnv, depot: { url: remoteUrl('ZQ0013') } },
};

function setup(name: string, path: string, shape: Shape | undefined, data: Setup['data'], others = {}): Setup {
  return { name, path, shape: shape ?? OBJECT, data: JSON.parse(JSON.stringify(data)), others };
}

export const SETUPS: Setup[] = [
  setup(
    'claude/settings',
    'repo/.claude/settings.json',
    settingsFile(),
    {
      language: 'ZQ0002',
      claudeMdExcludes: ['**/old.md'],
      permissions: { deny: ['Agent(clerk)'], defaultMode: 'acceptEdits' },
      skillOverrides: { weigh: 'off' },
      hooks: CLAUDE_HOOKS,
    },
    {
      'repo/.claude/rules/old.md': 'Use spaces. ZQ0003\n',
      'repo/.claude/agents/clerk.md': markdown(part('clerk', 'ZQ0004')),
      'repo/.claude/skills/weigh/SKILL.md': markdown(part('weigh', 'ZQ0005')),
    },
  ),
  setup('claude/servers', 'repo/.mcp.json', serversFile(), {
    mcpServers: { stock: withEnv, depot: { type: 'http', url: remoteUrl('ZQ0013') } },
  }),
  setup('claude/subagent', 'repo/.claude/agents/clerk.md', claudeHeaders.subagentHeader(), {
    ...part('clerk', 'ZQ0002'),
    tools: ['Read', 'mcp__ZQ0003__count'],
  }),
  setup('claude/skill', 'repo/.claude/skills/weigh/SKILL.md', claudeHeaders.skillHeader(), part('weigh', 'ZQ0002')),
  setup('claude/command', 'repo/.claude/commands/ship.md', claudeHeaders.skillHeader(), {
    description: 'Ships. ZQ0002',
    'disable-model-invocation': false,
  }),
  setup(
    'claude/plugin',
    MANIFEST,
    pluginManifest(),
    {
      name: 'oven',
      version: '1.0.0',
      skills: './more/',
      agents: ['./agents/taster.md'],
      commands: './commands/',
      hooks: { SessionStart: runs('echo ZQ0021') },
      mcpServers: { stock: withEnv },
    },
    { ...PLUGINS, 'repo/market/oven/more/cool/SKILL.md': markdown(part('cool', 'ZQ0035')) },
  ),
  setup('claude/marketplace', MARKET, marketplaceManifest(), MARKET_DATA, PLUGINS),
  setup('claude/plugin-hooks', 'repo/market/oven/hooks/hooks.json', hooksFile(), { hooks: CLAUDE_HOOKS }, PLUGINS),

  setup('codex/user-config', 'home/.codex/config.toml', codex.configFile(), CODEX_CONFIG),
  setup('codex/config', 'repo/.codex/config.toml', codex.configFile(), CODEX_CONFIG),
  setup('codex/subagent', 'repo/.codex/agents/clerk.toml', codex.subagentFile(), {
    ...part('clerk', 'ZQ0002'),
    developer_instructions: 'Count twice.',
  }),
  setup('codex/skill', 'repo/.agents/skills/weigh/SKILL.md', codex.headerOf('skill'), part('ZQ0002', '')),

  setup(
    'gemini/settings',
    'repo/.gemini/settings.json',
    gemini.settingsFile(),
    {
      context: { fileName: ['GEMINI.md', 'TEAM.md'] },
      skills: { disabled: ['weigh'] },
      mcpServers: { stock: withEnv, depot: { httpUrl: remoteUrl('ZQ0013') } },
      hooks: { SessionStart: runs(geminiHook('ZQ0021'), 'startup'), BeforeAgent: runs(geminiHook('ZQ0022')) },
    },
    {
      'repo/TEAM.md': 'Weigh twice. ZQ0002\n',
      'repo/.gemini/skills/weigh/SKILL.md': markdown(part('weigh', 'ZQ0003')),
    },
  ),
  setup(
    'gemini/extension',
    `${EXTENSION}/gemini-extension.json`,
    gemini.extensionManifest(),
    { name: 'oven', version: '1.0.0', contextFileName: 'OVEN.md', mcpServers: { stock: withEnv } },
    {
      [`${EXTENSION}/OVEN.md`]: 'Preheat first. ZQ0002\n',
      [`${EXTENSION}/skills/preheat/SKILL.md`]: markdown(part('preheat', 'ZQ0003')),
    },
  ),
  setup('gemini/subagent', 'home/.gemini/agents/clerk.md', gemini.subagentHeader(), part('clerk', 'ZQ0002')),
  setup('gemini/skill', 'repo/.gemini/skills/weigh/SKILL.md', gemini.headerOf('skill'), part('weigh', 'ZQ0002')),

  setup('copilot/servers', 'repo/.mcp.json', copilot.serversFile(), {
    mcpServers: { stock: { ...withEnv, tools: ['*'] }, depot: { type: 'http', url: remoteUrl('ZQ0013') } },
  }),
  setup(
    'copilot/settings',
    'home/.copilot/settings.json',
    copilot.settingsFile(),
    { disabledSkills: ['weigh'], disabledMcpServers: ['stock'] },
    {
      'repo/.github/skills/weigh/SKILL.md': markdown(part('weigh', 'ZQ0002')),
      'repo/.mcp.json': json({ mcpServers: { stock: withEnv } }),
    },
  ),
  setup('copilot/subagent', 'repo/.github/agents/clerk.md', copilot.subagentHeader(), part('clerk', 'ZQ0002')),
  setup('copilot/skill', 'repo/.github/skills/weigh/SKILL.md', copilot.skillHeader(), part('weigh', 'ZQ0002')),

  setup(
    'opencode/config',
    'repo/opencode.json',
    opencode.configFile(),
    {
      instructions: ['TEAM.md'],
      permission: { edit: 'deny' },
      agent: { clerk: { description: 'Counts. ZQ0003', mode: 'subagent' } },
      mcp: {
        stock: { type: 'local', command: ['node', '{ROOT}/stock.cjs', 'ZQ0011'], environment: { MARK: 'ZQ0012' } },
        depot: { type: 'remote', url: remoteUrl('ZQ0013') },
      },
    },
    { 'repo/TEAM.md': 'Weigh twice. ZQ0002\n' },
  ),
  setup('opencode/subagent', 'repo/.opencode/agents/clerk.md', opencode.agentHeader(), {
    description: 'Counts. ZQ0002',
    mode: 'subagent',
  }),
  setup('opencode/command', 'repo/.opencode/commands/ship.md', opencode.commandHeader(), { description: 'Ships.' }),
  setup('opencode/skill', 'repo/.opencode/skills/weigh/SKILL.md', opencode.headerOf('skill'), part('weigh', 'ZQ0002')),
];

export function harnessOf({ name }: Setup): string {
  return name.replace(/\/.*/, '');
}

/** The case in which the set-up's file holds `data`. */
export function caseOf(setup: Setup, data: unknown): Recording {
  const harness = harnessOf(setup);
  const write = setup.path.endsWith('.md') ? markdown : setup.path.endsWith('.toml') ? toToml : json;
  const instructions = { claude: 'CLAUDE.md', gemini: 'GEMINI.md' }[harness] ?? 'AGENTS.md';
  const files = {
    [`repo/${instructions}`]: 'Prices are in cents. ZQ0001\n',
    'stock.cjs': SERVER_SCRIPT,
    ...setup.others,
    [setup.path]: write(data as Record<string, unknown>),
  };
  return { harness, cwd: 'repo', git: ['repo'], files };
}
