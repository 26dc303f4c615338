import { type AgentLauncher, DUMMY_KEY, modelFlag, sourcesIn } from './agent';
import { responsesApi } from './apis/responses';

const PROGRAMS = [{ path: 'config.toml', keys: ['mcp_servers', 'notify'] }];

function overrides(...settings: string[]): string[] {
  return settings.flatMap((setting) => ['--config', setting]);
}

export const codexLauncher: AgentLauncher = {
  id: 'codex',
  api: responsesApi,
  headless: ['exec', '--skip-git-repo-check'],

  againstMock: ({ url, model, trusted = true }) => ({
    args: [
      ...(trusted ? ['--trust'] : []),
      ...modelFlag(model),
      ...overrides(
        'model_provider="openai"',
        `openai_base_url="${url}/v1"`,
        'check_for_update_on_startup=false',
        'analytics.enabled=false',
        'feedback.enabled=false',
      ),
    ],
    env: { CODEX_API_KEY: DUMMY_KEY },
  }),

  // `--trust` would save each copy's path in the user's config file.
  readOnly: ({ root }) => ({
    args: [
      '--sandbox',
      'read-only',
      '--ephemeral',
      ...overrides(`projects={${JSON.stringify(root)}={trust_level="trusted"}}`),
    ],
    env: {},
  }),

  programsOff: ['--disable', 'hooks'],
  projectPrograms: sourcesIn('.codex', PROGRAMS),
  userPrograms: (home, env) => sourcesIn(env.CODEX_HOME ?? `${home}/.codex`, PROGRAMS),
};
