import { listAt, stringAt, valueAt } from '../../text/collections';
import { join } from '../../workspace/paths';
import { parseJson } from '../../workspace/structured';
import { readConfig, stringMap } from '../config-files';
import type { Ledger } from '../ledger';
import type { Hook } from '../programs';
import { declaredPaths, MANIFEST, type Plugin } from './plugins';
import type { Settings } from './settings';

const LONGEST_OUTPUT = 10_000;
const PREVIEW_CHARACTERS = 2000;
// Recorded sizes: the label before a hook's output, and the note that a long one was saved to a file.
const LABEL_CHARACTERS = 36;
const SAVED_NOTE_CHARACTERS = 300;

/** The events that fire before the first request, with what each adds to a hook's input. */
const START_EVENTS = { SessionStart: { source: 'startup' }, UserPromptSubmit: { prompt: 'hi' } };

function firesAtStartup(event: string, matcher = ''): boolean {
  return event !== 'SessionStart' || ['', '*', '.*'].includes(matcher) || matcher.split(/[^\w]+/).includes('startup');
}

function hooksIn(ledger: Ledger, events: unknown, declaredIn: string, env: Record<string, string>): Hook[] {
  const { cwd } = ledger;
  return Object.entries(START_EVENTS).flatMap(([event, fields]) =>
    listAt(events, event)
      .filter((group) => firesAtStartup(event, stringAt(group, 'matcher')))
      .flatMap((group) => listAt(group, 'hooks'))
      .flatMap((handler) => {
        const command = stringAt(handler, 'command');
        if (valueAt(handler, 'async') === true) return [];
        if (command === undefined) {
          ledger.noteUnmeasured(
            `hook:${event}`,
            `declared in ${declaredIn}; it is not a command, so it cannot be probed`,
          );
          return [];
        }
        const input = JSON.stringify({ session_id: 'ctxtare-probe', cwd, hook_event_name: event, ...fields });
        return { event, declaredIn, command, cwd, env: { ...env, CLAUDE_PROJECT_DIR: cwd }, input };
      }),
  );
}

function findHooks(ledger: Ledger, settings: Settings, plugins: Plugin[]): Hook[] {
  const env = stringMap(Object.fromEntries(settings.merged('env')));
  const fromPlugins = plugins.flatMap((plugin) => {
    const pluginEnv = { ...env, CLAUDE_PLUGIN_ROOT: plugin.folder };
    const paths = new Set([join(plugin.folder, 'hooks/hooks.json'), ...declaredPaths(plugin, 'hooks')]);
    const hooksOf = (path: string, data: unknown) =>
      hooksIn(ledger, valueAt(data, 'hooks'), ledger.workspace.display(path), pluginEnv).map((hook) => ({
        ...hook,
        plugin: plugin.name,
      }));
    return [
      ...[...paths].flatMap((path) => hooksOf(path, readConfig(ledger, path, 'json')?.data)),
      ...hooksOf(join(plugin.folder, MANIFEST), plugin.manifest),
    ];
  });
  const hooks = [
    ...settings.layers.flatMap(({ data, file }) => hooksIn(ledger, data.hooks, file.path, env)),
    ...fromPlugins,
  ];
  // The same command runs once, however many files declare it.
  return [
    ...new Map(hooks.map((hook) => [`${hook.event} ${hook.command} ${hook.env.CLAUDE_PLUGIN_ROOT}`, hook])).values(),
  ];
}

/** Of JSON output only `additionalContext` is for the model. */
function contextOf(stdout: string): string {
  const parsed = stdout.trimStart().startsWith('{') ? parseJson(stdout) : undefined;
  return parsed?.ok ? (stringAt(parsed.data, 'hookSpecificOutput', 'additionalContext') ?? '') : stdout.trim();
}

export function loadHooks(ledger: Ledger, settings: Settings, plugins: Plugin[]): void {
  if (settings.value('disableAllHooks') === true) return;
  for (const hook of findHooks(ledger, settings, plugins)) {
    const result = ledger.measureHook(hook);
    if (!result) continue;
    const common = { path: hook.declaredIn, kind: 'hook', name: hook.event, plugin: hook.plugin } as const;
    const output = contextOf(result.stdout);
    if (result.exitCode !== 0) {
      ledger.add({
        ...common,
        class: 'dropped',
        reason: `the hook exits with ${result.exitCode}, so its output is not sent`,
        text: output,
      });
      continue;
    }
    const isTooLong = output.length > LONGEST_OUTPUT;
    const sent = isTooLong ? output.slice(0, PREVIEW_CHARACTERS) : output;
    if (sent !== '') ledger.frame(LABEL_CHARACTERS + (isTooLong ? SAVED_NOTE_CHARACTERS : 0));
    ledger.add({
      ...common,
      class: 'resident',
      reason: `the output of a ${hook.event} hook`,
      text: sent,
      wrap: ['', sent && '\n\n'],
    });
    if (isTooLong) {
      const reason = 'output over 10,000 characters is saved to a file, and only 2,000 are sent';
      ledger.add({ ...common, class: 'onDemand', reason, text: output.slice(PREVIEW_CHARACTERS) });
    }
  }
}
