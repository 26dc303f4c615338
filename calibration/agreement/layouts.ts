/** Where a mixed tree for one agent has files: its own places, and some of other agents'. */
export interface Layout {
  project: string[];
  user: string[];
  /** Each settings file, with the fragments that it may be made of. `$N` is a skill's or subagent's name. */
  settings: Record<string, string[]>;
  models: (string | undefined)[];
  /** In place of the usual extra fields of a subagent, some of which keep this agent from starting. */
  agentExtras?: string[];
}

const CLAUDE_FOLDER = ['CLAUDE.md', 'rules/*.md', 'skills', 'commands/*.md', 'agents/*.md'].map(
  (name) => `.claude/${name}`,
);
const CLAUDE_SETTINGS = [
  '"outputStyle": "terse"',
  '"enabledPlugins": {"kit@shop": true}',
  '"skillOverrides": {"$N": "name-only", "loop": "off"}',
  '"claudeMdExcludes": ["**/packages/CLAUDE.md", "**/deep/**"]',
  '"permissions": {"deny": ["Read(./docs/**)", "Read(*.txt)", "Agent($N)"]}',
  '"skillListingBudgetFraction": 0.003',
  '"skillListingMaxDescChars": 200',
  '"autoMemoryEnabled": false',
  '"model": "haiku"',
];
const CODEX_SETTINGS = [
  'developer_instructions = "%"',
  'project_doc_max_bytes = 300',
  'project_doc_fallback_filenames = ["CLAUDE.md"]',
  'features.omit_skill_descriptions = false',
  'skills.max_context_tokens = 900',
  'model_context_window = 100000',
];
const GEMINI_SETTINGS = [
  '"context": {"fileName": ["AGENTS.md", "GEMINI.md"]}',
  '"skills": {"disabled": ["$N"]}',
  '"general": {"vimMode": true}',
];
const OPENCODE_SETTINGS = [
  '"instructions": ["docs/*.md", "CLAUDE.md", "~/notes/*.txt"]',
  '"permission": {"skill": {"$N": "deny"}}',
  '"skills": {"paths": ["library"]}',
  '"agent": {"helper": {"description": "%", "mode": "subagent"}}',
];

export const LAYOUTS: Record<string, Layout> = {
  claude: {
    project: ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.agents/skills', ...CLAUDE_FOLDER],
    user: CLAUDE_FOLDER,
    settings: {
      '~/.claude/settings.json': CLAUDE_SETTINGS,
      '.claude/settings.json': CLAUDE_SETTINGS,
      '.claude/settings.local.json': CLAUDE_SETTINGS.slice(0, 5),
    },
    models: ['sonnet', 'claude-haiku-4-5', 'claude-sonnet-4-5', 'claude-opus-4-6'],
  },
  codex: {
    project: [
      'AGENTS.md',
      'AGENTS.override.md',
      'CLAUDE.md',
      '.agents/skills',
      '.codex/skills',
      '.codex/agents/*.toml',
    ],
    user: ['.codex/AGENTS.md', '.codex/AGENTS.override.md', '.agents/skills', '.codex/skills', '.codex/agents/*.toml'],
    settings: {
      '~/.codex/config.toml': [...CODEX_SETTINGS, 'skills.config = [{ name = "$N", enabled = false }]'],
      '.codex/config.toml': CODEX_SETTINGS,
    },
    models: ['gpt-5.5', 'gpt-6.2-sol', 'gpt-5.4'],
  },
  gemini: {
    project: ['GEMINI.md', 'AGENTS.md', '.gemini/GEMINI.md', '.agents/skills', '.gemini/skills', '.gemini/agents/*.md'],
    user: ['.gemini/GEMINI.md', '.agents/skills', '.gemini/skills', '.gemini/agents/*.md'],
    settings: { '~/.gemini/settings.json': GEMINI_SETTINGS, '.gemini/settings.json': GEMINI_SETTINGS },
    models: ['gemini-2.5-pro', 'gemini-2.5-flash'],
  },
  copilot: {
    project: [
      ...['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.agents/skills', ...CLAUDE_FOLDER],
      ...['copilot-instructions.md', 'instructions/*.instructions.md', 'skills', 'agents/*.agent.md'].map(
        (name) => `.github/${name}`,
      ),
    ],
    user: [
      ...['copilot-instructions.md', 'instructions/*.instructions.md', 'skills', 'agents/*.md'].map(
        (name) => `.copilot/${name}`,
      ),
      '.agents/skills',
    ],
    settings: {},
    models: ['claude-sonnet-4.6', 'gpt-5.4'],
  },
  opencode: {
    project: [
      'AGENTS.md',
      'CLAUDE.md',
      '.agents/skills',
      '.claude/skills',
      '.opencode/skills',
      '.opencode/agents/*.md',
    ],
    user: ['.config/opencode/AGENTS.md', '.claude/CLAUDE.md', '.claude/skills', '.config/opencode/skills'],
    settings: { '~/.config/opencode/opencode.json': OPENCODE_SETTINGS, 'opencode.json': OPENCODE_SETTINGS },
    models: ['claude-sonnet-4-6', 'gpt-5.4'],
    agentExtras: ['mode: subagent', 'mode: primary', 'hidden: true', 'disable: true', 'tools:\n  write: false'],
  },
};
