import type { EntryKind } from '../context';
import { commandLine, matching } from '../shapes/forms';
import {
  ANY,
  type Breach,
  COUNT,
  described,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  OBJECT,
  object,
  oneOf,
  onlyOneOf,
  onSlip,
  POSITIVE_COUNT,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
} from '../shapes/shape';

const WHOLE: Shape = { type: 'number', isWhole: true };

const FLAGS = `allow_login_shell include_permissions_instructions include_apps_instructions
  include_collaboration_mode_instructions include_environment_context hide_agent_reasoning show_raw_agent_reasoning
  check_for_update_on_startup disable_paste_burst suppress_unstable_features_warning`;
const EVENTS = 'SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse Stop';
const STRINGS = `model review_model model_provider instructions developer_instructions model_instructions_file compact_prompt
  service_tier chatgpt_base_url default_permissions sqlite_home log_dir mcp_oauth_callback_url oss_provider`;

/** A server is either a program or an address, and takes no key of the other kind. */
function otherTransport(server: Record<string, unknown>): Breach[] {
  const [own, others] =
    'command' in server
      ? ['command', 'url bearer_token_env_var http_headers env_http_headers']
      : ['url', 'url' in server ? 'args env env_vars cwd' : ''];
  return others
    .split(' ')
    .filter((key) => key in server)
    .map((key) => ({ path: [key], problem: `does not go with \`${own}\``, remedy: 'Remove one of the two.' }));
}

function server(): Fields {
  return object(
    {
      ...each(TEXT, 'command cwd url bearer_token_env_var'),
      ...each(TEXTS, 'args enabled_tools disabled_tools scopes'),
      ...each(TEXT_MAP, 'env http_headers env_http_headers'),
      env_vars: list(either(TEXT, OBJECT)),
      ...each(FLAG, 'enabled required supports_parallel_tool_calls'),
      ...each({ type: 'number', least: 0 }, 'startup_timeout_sec tool_timeout_sec'),
      startup_timeout_ms: COUNT,
      default_tools_approval_mode: oneOf('auto prompt writes approve'),
      tools: map(object({ approval_mode: oneOf('auto prompt writes approve') })),
    },
    {
      oneRequired: ['command', 'url'],
      forbids: (own) => [...commandLine(own), ...otherTransport(own)],
      mistakes: {
        headers: { problem: 'is not read', remedy: 'Rename it to `http_headers`.', meant: 'http_headers' },
        environment: { problem: 'is not read', remedy: 'Rename it to `env`.', meant: 'env' },
      },
    },
  );
}

function provider(): Shape {
  return object(
    {
      ...each(TEXT, 'name base_url env_key'),
      aws: OBJECT,
      wire_api: { ...oneOf('responses'), retired: ['chat'] },
      ...each(TEXT_MAP, 'query_params http_headers env_http_headers'),
      ...each(COUNT, 'request_max_retries stream_max_retries stream_idle_timeout_ms'),
      requires_openai_auth: FLAG,
    },
    { oneRequired: ['name', 'aws'] },
  );
}

/** The keys that a profile may set too. */
function modelKeys(): Fields['keys'] {
  return {
    approval_policy: either(oneOf('on-request never on-failure untrusted'), OBJECT),
    approvals_reviewer: oneOf('user auto_review guardian_subagent'),
    sandbox_mode: oneOf('read-only workspace-write danger-full-access'),
    ...each(matching(/./, 'a string', 'low'), 'model_reasoning_effort plan_mode_reasoning_effort'),
    model_reasoning_summary: oneOf('auto concise detailed none'),
    model_verbosity: oneOf('low medium high'),
    personality: oneOf('none friendly pragmatic'),
    web_search: oneOf('disabled cached indexed live'),
  };
}

function settingKeys(): Fields['keys'] {
  const role = object({ ...each(TEXT, 'description config_file'), nickname_candidates: TEXTS });
  return {
    ...each(FLAG, FLAGS),
    ...each(TEXT, STRINGS),
    ...modelKeys(),
    approval_policy: either({ ...oneOf('on-request never on-failure'), retired: ['untrusted'] }, OBJECT),
    ...each(TEXTS, 'notify project_doc_fallback_filenames project_root_markers'),
    ...each(WHOLE, 'model_context_window model_auto_compact_token_limit'),
    ...each(
      COUNT,
      'project_doc_max_bytes tool_output_token_limit background_terminal_max_timeout mcp_oauth_callback_port',
    ),
    file_opener: oneOf('vscode vscode-insiders windsurf cursor none'),
    forced_login_method: oneOf('api chatgpt'),
    cli_auth_credentials_store: oneOf('file keyring auto ephemeral'),
    mcp_oauth_credentials_store: oneOf('auto file keyring'),
    mcp_servers: map(server()),
    model_providers: map(provider()),
    profiles: map(object({ model: TEXT, ...modelKeys() })),
    projects: map(object({ trust_level: onlyOneOf('trusted untrusted') })),
    features: map(either(FLAG, OBJECT)),
    sandbox_workspace_write: object({
      writable_roots: TEXTS,
      ...each(FLAG, 'network_access exclude_tmpdir_env_var exclude_slash_tmp'),
    }),
    shell_environment_policy: object({
      inherit: oneOf('all core none'),
      ...each(TEXTS, 'exclude include_only'),
      set: TEXT_MAP,
      ignore_default_excludes: FLAG,
    }),
    history: object({ persistence: oneOf('save-all none'), max_bytes: COUNT }),
    tools: object({ web_search: either(FLAG, OBJECT) }),
    tui: object({
      notifications: either(FLAG, TEXTS),
      ...each(FLAG, 'animations show_tooltips'),
      theme: TEXT,
      status_line: TEXTS,
      alternate_screen: oneOf('auto always never'),
    }),
    agents: object(
      {
        ...each(FLAG, 'enabled interrupt_message'),
        ...each(POSITIVE_COUNT, 'max_threads max_concurrent_threads_per_session max_depth job_max_runtime_seconds'),
        ...each(TEXT, 'default_subagent_model default_subagent_reasoning_effort'),
      },
      { rest: role },
    ),
    skills: object({
      config: list(object({ ...each(TEXT, 'path name'), enabled: FLAG }, { required: ['enabled'] })),
      include_instructions: FLAG,
    }),
    plugins: map(object({ enabled: FLAG })),
    ...each(object({ enabled: FLAG }), 'analytics feedback'),
    hooks: object(each(list(object({ matcher: TEXT, hooks: list(OBJECT) })), EVENTS)),
    ...each(OBJECT, 'otel memories apps permissions notice windows'),
  };
}

function configOf(keys: Fields['keys']): Fields {
  const misnamed = {
    problem: 'is not read, so no server under it starts',
    remedy: 'Write each server as `[mcp_servers.NAME]`.',
  };
  return onSlip('stops', object(keys, { mistakes: { mcp: misnamed, servers: { ...misnamed, meant: 'mcp_servers' } } }));
}

/** The user's config.toml. Codex does not start with a wrong value, and passes over a key that it does not know. */
export function configFile(): Fields {
  const retired = {
    path: ['profile'],
    problem: 'is no longer supported',
    remedy: 'Remove it, and pass `--profile NAME` with a file NAME.config.toml.',
  };
  return { ...configOf({ ...settingKeys(), profile: ANY }), forbids: (own) => ('profile' in own ? [retired] : []) };
}

/** A project's config.toml, from which some keys are taken out unread. It may add to the `declared` servers of earlier files. */
export function projectConfigFile(declared: readonly string[] = []): Fields {
  const userOnly = 'model_provider model_providers chatgpt_base_url notify profile profiles otel';
  const addition: Fields = { ...server(), oneRequired: [] };
  const other: Fields = { ...server(), mayAdjust: ({ enabled }) => enabled === false };
  const mcp_servers = { ...object(Object.fromEntries(declared.map((name) => [name, addition]))), rest: other };
  return configOf({ ...settingKeys(), ...each(ANY, userOnly), mcp_servers });
}

/** A subagent's file, which may set whatever config.toml may. */
export function subagentFile(): Fields {
  return object({ ...settingKeys(), ...modelKeys(), ...each(TEXT, 'name description'), nickname_candidates: TEXTS });
}

export function headerOf(kind: EntryKind): Fields | undefined {
  if (kind !== 'skill') return undefined;
  return object(
    described({
      name: ["What it is called by; the folder's name, if absent", TEXT],
      description: ['What it does and when to use it', TEXT],
      metadata: ['Further data, such as short-description', OBJECT],
    }),
    { required: ['description'] },
  );
}
