import { entriesAt, isRecord, listAt } from '../../../text/collections';
import { url } from '../../shapes/forms';
import {
  ANY,
  type Breach,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  LIST,
  list,
  NULL,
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

const DEEPEST_STRAY = 4;

function handler(): Shape {
  const variant = (required: string, keys: Fields['keys']) =>
    object(
      { ...keys, ...each(TEXT, 'if statusMessage'), timeout: POSITIVE, once: FLAG },
      { required: required.split(' ') },
    );
  const asking = variant('prompt', each(TEXT, 'prompt model'));
  return tagged('type', {
    command: variant('command', {
      command: TEXT,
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
  return object(
    {
      ...each(dropped(list(dropped(group(dropped(one))))), EVENTS),
      ...each(onSlip('voids', either(list(group(one)), NULL)), GUARDS),
    },
    {
      stray: LIST,
      mistakes: {
        hooks: {
          problem: 'is one level too deep, so none of its hooks runs',
          remedy: 'Put the events directly under the outer `hooks`.',
        },
      },
    },
  );
}

/** The same in a marketplace's entry, where no hook is dropped alone. */
export function strictHookEvents(): Fields {
  return object(each(list(group(handler())), `${GUARDS} ${EVENTS}`));
}

/** For a file that has its events at the top level. */
export function eventsOutsideHooks(): Fields['mistakes'] {
  const mistake = {
    problem: 'is not read at the top level, so its hooks never run',
    remedy: 'Put the events under `hooks`.',
  };
  return Object.fromEntries(`${GUARDS} ${EVENTS}`.split(/\s+/).map((event) => [event, mistake]));
}

function guardsBelow(value: unknown, path: string[]): string[][] {
  return entriesAt(path.length < DEEPEST_STRAY ? value : undefined).flatMap(([key, inner]) =>
    GUARDS.split(' ').includes(key) && listAt(inner).some(isRecord)
      ? [[...path, key]]
      : guardsBelow(inner, [...path, key]),
  );
}

/** Hooks that may be guards and stand where they would not run. The agent then refuses the whole file. */
export function strayGuards(holder: Record<string, unknown>): Breach[] {
  const fields = { remedy: 'Write them as "hooks": { "EVENT": [ … ] }.', consequence: 'voids' } as const;
  if (listAt(holder, 'hooks').length > 0) return [{ path: ['hooks'], problem: 'is a list', ...fields }];
  return guardsBelow(holder, [])
    .filter((path) => path.length !== 2 || path[0] !== 'hooks')
    .map((path) => ({ path, problem: 'is not directly under `hooks`', ...fields }));
}

/** A plugin's hooks.json. */
export function hooksFile(): Fields {
  return object(
    { description: TEXT, hooks: hookEvents(), modules: ANY },
    { mistakes: eventsOutsideHooks(), forbids: strayGuards },
  );
}
