import type { LaunchVariables } from '../agents/agent';

/** The variables that name a file or folder which an agent loads from. */
const PLACES = [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'GEMINI_CLI_HOME',
  'GEMINI_SYSTEM_MD',
  'COPILOT_HOME',
  'COPILOT_CUSTOM_INSTRUCTIONS_DIRS',
  'XDG_CONFIG_HOME',
  'OPENCODE_CONFIG',
  'OPENCODE_CONFIG_DIR',
];
const SWITCHES =
  /^(?:ANTHROPIC_MODEL|ENABLE_TOOL_SEARCH|SLASH_COMMAND_TOOL_CHAR_BUDGET|GEMINI_MODEL|COPILOT_MODEL|(?:CLAUDE_CODE|OPENCODE)_DISABLE_\w+)$/;

/** The variables that decide what an agent loads, with their paths moved. No other reaches the agent. */
export function loadingVariables(
  env: Readonly<Record<string, unknown>>,
  move: (path: string) => string,
): LaunchVariables {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) => {
      if (value === undefined || value === '' || typeof value === 'object') return [];
      if (PLACES.includes(name)) return [[name, String(value).split(',').map(move).join(',')]];
      return SWITCHES.test(name) ? [[name, String(value)]] : [];
    }),
  );
}
