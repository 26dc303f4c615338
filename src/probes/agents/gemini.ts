import { entriesAt } from '../../text/collections';
import { type AgentLauncher, DUMMY_KEY, type LaunchVariables, modelFlag, sourcesIn } from './agent';
import { generateContentApi } from './apis/generate-content';
import { readSettings } from './settings';

const SETTINGS = '.gemini/settings.json';
const PROGRAMS = [
  {
    path: SETTINGS,
    keys: [
      'hooks',
      'hooksConfig',
      'mcpServers',
      'mcp.serverCommand',
      'tools.discoveryCommand',
      'tools.sandbox',
      'telemetry',
    ],
  },
];
const TRUST = { GEMINI_CLI_TRUST_WORKSPACE: 'true' };

// Plan mode is no read-only mode here: without a terminal the agent may approve its own plan and go on.
const DENY_CHANGES = `[[rule]]
toolName = ["write_file", "replace", "run_shell_command", "save_memory", "enter_plan_mode"]
decision = "deny"
priority = 999
`;

const userFolder = (home: string, env: LaunchVariables = {}) => env.GEMINI_CLI_HOME ?? home;

export const geminiLauncher: AgentLauncher = {
  id: 'gemini',
  api: generateContentApi,
  headless: ['--output-format', 'text'],

  againstMock({ sandbox, home, env, url, model, programs }) {
    // These have no flag or variable, so they join the user's settings in the sandbox.
    const path = `${userFolder(home, env)}/${SETTINGS}`;
    const own = readSettings(sandbox, path);
    const group = (key: string, more: object) => ({ [key]: { ...Object.fromEntries(entriesAt(own, key)), ...more } });
    const settings = {
      ...own,
      ...group('security', { auth: { selectedType: 'gemini-api-key' } }),
      ...group('general', { enableAutoUpdate: false, enableAutoUpdateNotification: false }),
      ...(!programs && { hooksConfig: { enabled: false } }),
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
    };
    sandbox.write(path, JSON.stringify(settings));
    return {
      args: modelFlag(model),
      env: { ...TRUST, GEMINI_API_KEY: DUMMY_KEY, GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_NO_RELAUNCH: 'true' },
    };
  },

  readOnly: ({ provide }) => ({
    args: ['--approval-mode', 'default', '--policy', provide('read-only.toml', DENY_CHANGES)],
    env: TRUST,
  }),

  programsOff: ['--allowed-mcp-server-names', 'ctxtare-allows-none'],
  projectPrograms: PROGRAMS,
  userPrograms: (home, env) => sourcesIn(userFolder(home, env), PROGRAMS),
};
