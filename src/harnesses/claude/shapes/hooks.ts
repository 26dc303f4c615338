import { filled, url } from '../../shapes/forms';
import {
  ANY,
  dropped,
  each,
  type Fields,
  FLAG,
  list,
  OBJECT,
  object,
  onlyOneOf,
  onSlip,
  POSITIVE,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  tagged,
} from '../../shapes/shape';

/** A hook of these events can forbid an action, so the agent would rather refuse the file than run without it. */
const GUARDS = 'PreToolUse PermissionRequest';
const EVENTS = `SessionStart Setup InstructionsLoaded UserPromptSubmit UserPromptExpansion MessageDisplay PostToolUse
  PostToolUseFailure PostToolBatch PermissionDenied Notification SubagentStart SubagentStop TaskCreated TaskCompleted Stop
  StopFailure TeammateIdle ConfigChange CwdChanged DirectoryAdded FileChanged WorktreeCreate WorktreeRemove PreCompact
  PostCompact SessionEnd Elicitation ElicitationResult`;

function handler(): Shape {
  const variant = (required: string, keys: Fields['keys']) =>
    object(
      { ...keys, ...each(TEXT, 'if statusMessage'), timeout: POSITIVE, once: FLAG },
      { required: required.split(' ') },
    );
  const asking = variant('prompt', each(TEXT, 'prompt model'));
  return tagged('type', {
    command: variant('command', {
      command: filled(),
      args: TEXTS,
      ...each(FLAG, 'async asyncRewake'),
      shell: onlyOneOf('bash powershell'),
    }),
    prompt: asking,
    agent: asking,
    http: variant('url', { url: url(), headers: TEXT_MAP, allowedEnvVars: TEXTS }),
    mcp_tool: variant('server tool', { ...each(TEXT, 'server tool'), input: OBJECT }),
  });
}

function group(handlers: Shape): Fields {
  return object({ matcher: TEXT, hooks: list(handlers) }, { required: ['hooks'] });
}

/** The value of `hooks`: for each event, groups of a matcher and its handlers. */
export function hookEvents(): Fields {
  const one = handler();
  return object({
    ...each(dropped(list(dropped(group(dropped(one))))), EVENTS),
    ...each(onSlip('voids', list(group(one))), GUARDS),
  });
}

/** A plugin's hooks.json. */
export function hooksFile(): Fields {
  return object({ description: TEXT, hooks: hookEvents(), modules: ANY }, { required: ['hooks'] });
}
