import { valueAt } from '../../text/collections';
import type { EntryKind } from '../context';
import { matching } from '../shapes/forms';
import {
  ANY,
  COUNT,
  described,
  each,
  either,
  type Fields,
  FLAG,
  LIST,
  list,
  map,
  NUMBER,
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
  tagged,
  unlessSet,
} from '../shapes/shape';

function permission(): Shape {
  const action = onlyOneOf('allow ask deny');
  const rule = either(action, map(action));
  const keys = {
    ...each(rule, 'read edit glob grep list bash task external_directory lsp skill'),
    ...each(action, 'todowrite question webfetch websearch doom_loop'),
  };
  return either(action, object(keys, { rest: rule }));
}

function agent(): Fields {
  const color = matching(
    /^(?:#[\da-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/,
    'a hex code such as "#ff0000", or a colour of the theme such as "accent"',
    'accent',
  );
  return object(
    described({
      name: ["What it is called by; the file's name, if absent", TEXT],
      description: ['When to hand it a task; sent with every request', TEXT],
      mode: ['Whether the user picks it, the model starts it, or both', onlyOneOf('subagent primary all')],
      model: ['Its model, as provider/model', TEXT],
      variant: ['The variant of its model', TEXT],
      prompt: ['Its prompt, or {file:PATH}', TEXT],
      temperature: ['How varied its answers are', NUMBER],
      top_p: ['How varied its answers are', NUMBER],
      tools: ['For each tool, whether it may use it', map(FLAG)],
      permission: ['For each tool: allow, ask or deny', permission()],
      disable: ['Switch it off', unlessSet(false, FLAG)],
      hidden: ['Keep it out of the menu', unlessSet(false, FLAG)],
      color: ['Its colour in the terminal', color],
      steps: ['The most steps that it may take', POSITIVE_COUNT],
      maxSteps: ['The older name of steps', POSITIVE_COUNT],
      options: ['Options for the provider', OBJECT],
    }),
  );
}

function commandKeys(): Fields['keys'] {
  return described({
    description: ['What the menu says of it', TEXT],
    agent: ['The agent that runs it', TEXT],
    model: ['Its model, as provider/model', TEXT],
    variant: ['The variant of its model', TEXT],
    subtask: ['Run it in a subagent', FLAG],
  });
}

function server(): Shape {
  const common = { enabled: FLAG, timeout: POSITIVE_COUNT };
  const local = object(
    { command: TEXTS, cwd: TEXT, environment: TEXT_MAP, ...common },
    {
      required: ['command'],
      mistakes: {
        env: { problem: 'is not read', remedy: 'Rename it to `environment`.', meant: 'environment' },
        args: { problem: 'is not read', remedy: 'Put the arguments into the list under `command`.' },
      },
    },
  );
  const remote = object(
    { url: TEXT, headers: TEXT_MAP, oauth: either(OBJECT, FLAG), ...common },
    { required: ['url'] },
  );
  const foreign = { stdio: 'local', http: 'remote', sse: 'remote', 'streamable-http': 'remote' };
  // An entry with `enabled` is at least a switch for a server of another file, so a slip costs only that entry.
  const isSwitch = (entry: unknown) => typeof valueAt(entry, 'enabled') === 'boolean';
  const isExempt = (entry: Record<string, unknown>) =>
    isSwitch(entry) && !['type', 'command', 'url'].some((key) => key in entry);
  return tagged('type', { local, remote }, { foreign, isExempt, dropsIf: isSwitch });
}

function provider(): Shape {
  const model = object({
    ...each(TEXT, 'id name family'),
    ...each(FLAG, 'attachment reasoning temperature tool_call'),
    limit: object(each(NUMBER, 'context input output'), { required: ['context', 'output'] }),
    cost: object(each(NUMBER, 'input output cache_read cache_write'), { required: ['input', 'output'] }),
    modalities: object(each(list(oneOf('text audio image video pdf')), 'input output')),
    ...each(OBJECT, 'options variants'),
    headers: TEXT_MAP,
  });
  return object({
    ...each(TEXT, 'api name id npm'),
    ...each(TEXTS, 'env whitelist blacklist'),
    options: object({ ...each(TEXT, 'apiKey baseURL'), timeout: either(POSITIVE_COUNT, FLAG) }, { rest: ANY }),
    models: map(model),
  });
}

/** opencode.json. OpenCode does not start with a wrong value, and passes over a key that it does not know. */
export function configFile(): Fields {
  const tool = object({ disabled: FLAG, ...each(TEXTS, 'command extensions') });
  const keys = {
    ...each(TEXT, '$schema shell model small_model default_agent username'),
    ...each(FLAG, 'snapshot autoshare'),
    ...each(TEXTS, 'instructions disabled_providers enabled_providers'),
    logLevel: onlyOneOf('DEBUG INFO WARN ERROR'),
    share: oneOf('manual auto disabled'),
    layout: oneOf('auto stretch'),
    autoupdate: either(FLAG, oneOf('notify')),
    subagent_depth: COUNT,
    plugin: list(either(TEXT, LIST)),
    permission: permission(),
    tools: map(FLAG),
    ...each(map(agent()), 'agent mode'),
    command: map(object({ template: TEXT, ...commandKeys() }, { required: ['template'] })),
    mcp: map(server()),
    provider: map(provider()),
    ...each(either(FLAG, map(tool)), 'formatter lsp'),
    skills: object(each(TEXTS, 'paths urls')),
    watcher: object({ ignore: TEXTS }),
    server: object({ port: POSITIVE_COUNT, hostname: TEXT, mdns: FLAG, cors: TEXTS }),
    tool_output: object(each(POSITIVE_COUNT, 'max_lines max_bytes')),
    compaction: object({ ...each(FLAG, 'auto prune'), ...each(COUNT, 'tail_turns preserve_recent_tokens reserved') }),
    experimental: object({
      ...each(FLAG, 'disable_paste_summary batch_tool openTelemetry continue_loop_on_deny'),
      primary_tools: TEXTS,
      mcp_timeout: POSITIVE_COUNT,
    }),
  };
  const mcpServers = {
    problem: 'is not read, so no server under it starts',
    remedy: 'Put the servers under `mcp`, each with a `type` of "local" or "remote".',
  };
  return onSlip('stops', object(keys, { mistakes: { mcpServers } }));
}

export function agentHeader(): Fields {
  // The file's text takes the place of a `prompt`.
  const { prompt, ...keys } = agent().keys;
  return onSlip('stops', object(keys));
}

export function commandHeader(): Fields {
  return onSlip('stops', object(commandKeys()));
}

export function headerOf(kind: EntryKind): Fields | undefined {
  if (kind === 'agent') return agentHeader();
  if (kind === 'command') return commandHeader();
  if (kind !== 'skill') return undefined;
  return object(
    described({
      name: ['What it is called by', TEXT],
      description: ['What it does and when to use it; sent with every request', TEXT],
    }),
    { required: ['name'] },
  );
}
