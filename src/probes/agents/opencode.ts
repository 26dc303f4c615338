import { type AgentLauncher, DUMMY_KEY, sourcesIn } from './agent';
import { chatApi, UNKNOWN_MODEL } from './apis/chat';

const configs = (...paths: string[]) => paths.map((path) => ({ path, keys: ['mcp', 'plugin'] }));
const CONFIGS = configs('opencode.json', 'opencode.jsonc');
/** Custom tools are code that is run to learn their descriptions. */
const CONFIG_FOLDER = [...CONFIGS, { path: 'tool' }, { path: 'tools' }];

export const opencodeLauncher: AgentLauncher = {
  id: 'opencode',
  api: chatApi,
  // A title of its own spares the call that would make one up.
  headless: ['run', '--title', 'ctxtare'],

  againstMock({ url, model = UNKNOWN_MODEL }) {
    const mock = {
      npm: '@ai-sdk/openai-compatible',
      options: { baseURL: `${url}/v1`, apiKey: DUMMY_KEY },
      models: { [model]: { limit: { context: 200_000, output: 8_000 } } },
    };
    const config = { enabled_providers: ['mock'], share: 'disabled', snapshot: false, provider: { mock } };
    return {
      args: ['--model', `mock/${model}`],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        // The optimising compiler only costs time in so short a run.
        BUN_JSC_useDFGJIT: '0',
        // It installs its plugin kit into each config folder; this makes that fail at once.
        npm_config_offline: 'true',
        npm_config_registry: url,
      },
    };
  },

  readOnly: () => ({ args: [], env: { OPENCODE_PERMISSION: JSON.stringify({ edit: 'deny', bash: 'deny' }) } }),

  programsOff: ['--pure'],
  projectPrograms: [...CONFIGS, ...sourcesIn('.opencode', CONFIG_FOLDER)],
  userPrograms: (home, env) => [
    ...[`${env.XDG_CONFIG_HOME ?? `${home}/.config`}/opencode`, `${home}/.opencode`, env.OPENCODE_CONFIG_DIR].flatMap(
      (folder) => (folder ? sourcesIn(folder, [...CONFIG_FOLDER, ...configs('config.json')]) : []),
    ),
    ...(env.OPENCODE_CONFIG ? configs(env.OPENCODE_CONFIG) : []),
  ],
};
