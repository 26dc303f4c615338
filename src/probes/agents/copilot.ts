import { type AgentLauncher, DUMMY_KEY, sourcesIn } from './agent';
import { chatApi, UNKNOWN_MODEL } from './apis/chat';

const hooksIn = (...paths: string[]) => paths.map((path) => ({ path, keys: ['hooks', 'enabledPlugins'] }));
const whole = (...paths: string[]) => paths.map((path) => ({ path }));

export const copilotLauncher: AgentLauncher = {
  id: 'copilot',
  api: chatApi,
  headless: ['--silent', '--trust-folder'],

  againstMock: ({ url, model = UNKNOWN_MODEL }) => ({
    args: ['--disable-client-telemetry'],
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: DUMMY_KEY,
      COPILOT_MODEL: model,
    },
  }),

  readOnly: () => ({
    args: ['--available-tools=view,grep,rg,glob,skill', '--deny-tool=write', '--deny-tool=shell'],
    env: {},
  }),

  programsOff: ['--disable-builtin-mcps'],
  projectPrograms: [
    ...whole('.mcp.json', '.github/mcp.json', '.github/lsp.json', '.github/hooks', '.github/extensions'),
    ...sourcesIn('.github/copilot', hooksIn('settings.json', 'settings.local.json')),
    ...sourcesIn('.claude', hooksIn('settings.json', 'settings.local.json')),
  ],
  userPrograms: (home, env) =>
    sourcesIn(env.COPILOT_HOME ?? `${home}/.copilot`, [
      ...whole('mcp-config.json', 'lsp-config.json', 'hooks', 'extensions'),
      ...hooksIn('settings.json', 'config.json'),
    ]),
};
