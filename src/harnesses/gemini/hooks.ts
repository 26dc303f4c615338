import { listAt, stringAt, uniqueBy, valueAt } from '../../text/collections';
import { parseJson } from '../../workspace/structured';
import { stringMap } from '../config-files';
import type { Ledger } from '../ledger';
import type { Hook } from '../programs';
import type { Extension } from './extensions';
import type { Settings } from './settings';

/** The events that fire before the first request, with what each adds to a hook's input. */
const START_EVENTS = { SessionStart: { source: 'startup' }, BeforeAgent: { prompt: 'hi' } };

function findHooks(ledger: Ledger, settings: Settings, extensions: Extension[]): Hook[] {
  const { cwd } = ledger;
  const disabled = settings.union('hooksConfig', 'disabled');
  const sources = [
    ...settings.layers.map((layer) => ({ config: layer, folder: '', plugin: undefined })),
    ...extensions.map(({ folder, name, hooks }) => ({
      plugin: name,
      config: hooks,
      folder,
    })),
  ];
  return Object.entries(START_EVENTS).flatMap(([event, fields]) =>
    sources.flatMap(({ config, folder, plugin }) =>
      [valueAt(config?.data, 'hooks', event) ?? []]
        .flat()
        .filter(
          (group) =>
            event !== 'SessionStart' || ['', '*', 'startup'].includes(stringAt(group, 'matcher')?.trim() ?? ''),
        )
        .flatMap((group) => listAt(group, 'hooks'))
        .flatMap((handler) => {
          const command = stringAt(handler, 'command');
          if (!config || command === undefined || disabled.includes(stringAt(handler, 'name') ?? command)) return [];
          const own = { GEMINI_PROJECT_DIR: cwd, CLAUDE_PROJECT_DIR: cwd, ...(folder && { extensionPath: folder }) };
          const input = JSON.stringify({ session_id: 'ctxtare-probe', cwd, hook_event_name: event, ...fields });
          return {
            event,
            declaredIn: config.file.path,
            command,
            shell: 'powershell' as const,
            cwd,
            env: { ...own, ...stringMap(valueAt(handler, 'env')) },
            input,
            plugin,
          };
        }),
    ),
  );
}

/** Only `additionalContext` in JSON output is for the model; plain output is shown to the user. */
export function loadHooks(ledger: Ledger, settings: Settings, extensions: Extension[]): void {
  if (!(settings.value('hooksConfig', 'enabled') ?? true)) return;
  for (const hook of uniqueBy(findHooks(ledger, settings, extensions), ({ event, command }) => `${event} ${command}`)) {
    const result = ledger.measureHook(hook);
    const parsed = result && parseJson(result.stdout);
    const context = parsed?.ok ? stringAt(parsed.data, 'hookSpecificOutput', 'additionalContext') : undefined;
    if (!context) continue;
    ledger.add({
      path: hook.declaredIn,
      kind: 'hook',
      name: hook.event,
      plugin: hook.plugin,
      class: 'resident',
      reason: `the output of a ${hook.event} hook`,
      text: context.replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
      wrap: ['<hook_context>', '</hook_context>\n'],
    });
  }
}
