import type { EntryKind } from '../context';
import { commandLine, filled, matching } from '../shapes/forms';
import {
  ANY,
  described,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  NUMBER,
  OBJECT,
  object,
  oneOf,
  onlyOneOf,
  onSlip,
  POSITIVE,
  POSITIVE_COUNT,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
} from '../shapes/shape';

const EVENTS = `SessionStart SessionEnd BeforeAgent AfterAgent BeforeModel AfterModel BeforeToolSelection BeforeTool
  AfterTool PreCompress Notification`;
const TOOL_NAME =
  /^(?:\*|glob|grep_search|search_file_content|list_directory|read_(?:file|many_files|mcp_resource)|list_mcp_resources|run_shell_command|write_(?:file|todos)|replace|google_web_search|web_fetch|get_internal_docs|activate_skill|ask_user|(?:enter|exit)_plan_mode|update_topic|complete_task|invoke_agent|(?:tracker|discovered_tool|mcp)_.+)$/;

// The settings take a flag or a number in quotes too, and a variable in the place of either.
const flag = () => either(FLAG, matching(/^(?:true|false)$|\$/i, 'true or false', 'false'));
const number = () => either(NUMBER, matching(/^\s*-?[\d.]+\s*$|\$/, 'a number', '5000'));

/** A list that the agent spreads: a string has no effect there, and a flag or a number stops it. */
function spread(): Shape {
  return { ...list(onSlip('passes', TEXT)), onSlip: 'stops', dropsIf: (value) => typeof value === 'string' };
}

function server(): Shape {
  const passes = (shape: Shape) => onSlip('passes', shape);
  const keys = {
    ...each(TEXT, 'command url httpUrl cwd'),
    args: list(passes(TEXT)),
    env: TEXT_MAP,
    headers: passes(TEXT_MAP),
    ...each(passes(TEXTS), 'includeTools excludeTools'),
    type: passes(oneOf('stdio http sse')),
    // A server that has no time to answer is lost.
    timeout: {
      ...passes(either(POSITIVE, matching(/^\s*[\d.]+\s*$|\$/, 'a number', '5000'))),
      dropsIf: (value: unknown) => Number(value) <= 1,
    },
    trust: passes(flag()),
    description: passes(TEXT),
    tcp: passes(TEXT),
  };
  return dropped(object(keys, { oneRequired: ['command', 'url', 'httpUrl', 'tcp'], forbids: commandLine }));
}

function hookEvents(): Fields {
  const handler = object(
    {
      type: onlyOneOf('command'),
      command: filled(),
      ...each(onSlip('passes', TEXT), 'name description'),
      timeout: onSlip('passes', number()),
    },
    { required: ['type', 'command'] },
  );
  const group = object(
    { matcher: TEXT, sequential: onSlip('passes', flag()), hooks: list(dropped(handler)) },
    { required: ['hooks'] },
  );
  const foreign = {
    PreToolUse: 'BeforeTool',
    PostToolUse: 'AfterTool',
    UserPromptSubmit: 'BeforeAgent',
    Stop: 'AfterAgent',
    PreCompact: 'PreCompress',
  };
  const mistakes = Object.entries(foreign).map(([event, meant]) => [
    event,
    { problem: 'is an event of Claude Code, so its hooks never run', remedy: `The nearest event is \`${meant}\`.` },
  ]);
  return object(each(dropped(either(list(dropped(group)), group)), EVENTS), { mistakes: Object.fromEntries(mistakes) });
}

/** The keys of the flat format that older releases read, and where each belongs now. */
function formerKeys(): Fields['mistakes'] {
  const places = {
    coreTools: 'tools.core',
    excludeTools: 'tools.exclude',
    allowedTools: 'tools.allowed',
    allowMCPServers: 'mcp.allowed',
    excludeMCPServers: 'mcp.excluded',
    includeDirectories: 'context.includeDirectories',
    fileFiltering: 'context.fileFiltering',
  };
  return Object.fromEntries(
    Object.entries(places).map(([key, place]) => [
      key,
      { problem: 'is an old key', remedy: `Move it to \`${place}\`.` },
    ]),
  );
}

/** settings.json. Gemini CLI warns of a wrong value and goes on with it, except where the table says otherwise. */
export function settingsFile(): Fields {
  const stops = (shape: Shape) => onSlip('stops', shape);
  const flags = (keys: string) => each(flag(), keys);
  const keys = {
    mcpServers: map(server()),
    mcp: object({ serverCommand: TEXT, ...each(spread(), 'allowed excluded') }),
    hooks: hookEvents(),
    hooksConfig: object({ ...flags('enabled notifications'), disabled: TEXTS }),
    skills: object({ enabled: flag(), disabled: stops(either(TEXTS, TEXT)) }),
    model: object({ name: TEXT, ...each(number(), 'maxSessionTurns compressionThreshold') }),
    context: object({
      fileName: either(TEXT, list(stops(TEXT))),
      importFormat: TEXT,
      ...flags('includeDirectoryTree loadMemoryFromIncludeDirectories'),
      discoveryMaxDirs: number(),
      memoryBoundaryMarkers: spread(),
      includeDirectories: stops(TEXTS),
      fileFiltering: object({ ...flags('respectGitIgnore respectGeminiIgnore'), customIgnoreFilePaths: spread() }),
    }),
    tools: object({
      core: stops(TEXTS),
      discoveryCommand: stops(TEXT),
      ...each(spread(), 'allowed exclude confirmationRequired'),
      sandboxAllowedPaths: TEXTS,
      callCommand: TEXT,
      useRipgrep: flag(),
      shell: OBJECT,
      truncateToolOutputThreshold: number(),
    }),
    general: object({
      ...flags('vimMode enableNotifications'),
      defaultApprovalMode: oneOf('default auto_edit plan'),
      ...each(object({ enabled: flag() }), 'checkpointing plan sessionRetention'),
    }),
    agents: object({ overrides: map(object({ enabled: flag() })) }),
    experimental: object(flags('enableAgents')),
    output: object({ format: oneOf('text json') }),
    ui: object({ theme: TEXT, ...flags('hideBanner hideTips') }),
    security: object({ ...flags('disableYoloMode'), folderTrust: object({ enabled: flag() }) }),
    advanced: object({ excludedEnvVars: TEXTS }),
    policyPaths: spread(),
    ...each(OBJECT, 'ide privacy telemetry modelConfigs extensions'),
  };
  return onSlip('passes', object(keys, { mistakes: formerKeys() }));
}

/** gemini-extension.json. A slip costs the whole extension. */
export function extensionManifest(): Fields {
  return object(
    {
      name: matching(/^[a-zA-Z\d-]+$/, 'a name of letters, digits and dashes', 'sample'),
      version: ANY,
      description: ANY,
      contextFileName: onSlip('passes', either(TEXT, TEXTS)),
      mcpServers: onSlip('passes', map(server())),
      excludeTools: spread(),
      settings: list(onSlip('passes', OBJECT)),
    },
    { required: ['name', 'version'] },
  );
}

/** An extension's hooks/hooks.json. */
export function hooksFile(isSharedWithClaude = false): Fields {
  return object({ hooks: { ...hookEvents(), ...(isSharedWithClaude && { mistakes: {} }) } }, { required: ['hooks'] });
}

/** A command's TOML file. */
export function commandFile(): Fields {
  return object({ prompt: TEXT, description: TEXT }, { required: ['prompt'] });
}

export function subagentHeader(): Fields {
  const name = matching(/^[a-z\d_-]+$/, 'a name of lower-case letters, digits, - and _', 'sample');
  const tool = matching(TOOL_NAME, "one of Gemini CLI's own names for tools, such as read_file", 'read_file');
  return object(
    described({
      kind: ['Where it runs', onlyOneOf('local')],
      name: ['What it is called by', name],
      description: ['When to hand it a task; sent with every request', filled()],
      display_name: ['Its name in the terminal', TEXT],
      tools: ['The tools that it may use; all, if absent', list(tool)],
      mcp_servers: ['Servers for it alone', map(object({ command: TEXT, args: TEXTS, env: TEXT_MAP }))],
      model: ['Its model', TEXT],
      temperature: ['How varied its answers are', NUMBER],
      max_turns: ['The most turns that it may take', POSITIVE_COUNT],
      timeout_mins: ['The most minutes that it may take', POSITIVE_COUNT],
    }),
    { required: ['name', 'description'], isStrict: true, isClosed: true },
  );
}

export function headerOf(kind: EntryKind): Fields | undefined {
  if (kind === 'agent') return subagentHeader();
  if (kind !== 'skill') return undefined;
  return object(
    described({
      name: ['What it is called by', TEXT],
      description: ['What it does and when to use it; sent with every request', TEXT],
    }),
    { required: ['name', 'description'] },
  );
}
