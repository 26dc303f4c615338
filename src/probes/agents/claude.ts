import { type AgentLauncher, DUMMY_KEY, modelFlag } from './agent';
import { messagesApi } from './apis/messages';

const HOOKS_OFF = { disableAllHooks: true };

export const claudeLauncher: AgentLauncher = {
  id: 'claude',
  api: messagesApi,
  headless: ['--print'],

  againstMock({ url, model, programs }) {
    const route = {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_USE_BEDROCK: '',
      CLAUDE_CODE_USE_VERTEX: '',
      CLAUDE_CODE_USE_FOUNDRY: '',
      CLAUDE_CODE_ENABLE_TELEMETRY: '',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_TELEMETRY: '1',
      DISABLE_ERROR_REPORTING: '1',
      DISABLE_AUTOUPDATER: '1',
    };
    // A settings file outranks the environment, and these settings outrank every such file.
    // They take the place of an earlier `--settings`, so they repeat what `programsOff` says.
    const settings = JSON.stringify({ env: route, apiKeyHelper: '', ...(!programs && HOOKS_OFF) });
    return { args: ['--settings', settings, ...modelFlag(model)], env: route };
  },

  readOnly: () => ({
    args: ['--tools', 'Read,Grep,Glob,Skill,Agent', '--permission-mode', 'dontAsk', '--no-session-persistence'],
    env: {},
  }),

  programsOff: ['--strict-mcp-config', '--settings', JSON.stringify(HOOKS_OFF)],
  projectPrograms: [],
  userPrograms: () => [],
};
