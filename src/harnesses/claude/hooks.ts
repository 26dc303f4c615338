import { entriesAt, isRecord, listAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { formatNumber } from '../../text/words';
import { isInside } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { parseJson } from '../../workspace/structured';
import { stringMap } from '../config-files';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { missingScripts } from '../named-files';
import type { Hook } from '../programs';
import { descriptionsOf, notePluginFaults, type Plugin, ROOT_VARIABLE } from './plugins/plugin';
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

/** The hooks of one file. */
interface Declared {
  file: SourceFile;
  events: unknown;
  plugin?: Plugin;
}

function declaredBy(plugin: Plugin): Declared[] {
  const fromFiles = plugin.hookFiles.map(({ file, data }) => ({ file, events: data.hooks, plugin }));
  const inline = descriptionsOf(plugin).flatMap(({ file, data }) =>
    [data.hooks]
      .flat()
      .filter(isRecord)
      .map((events) => ({ file, events, plugin })),
  );
  return [...fromFiles, ...inline].filter(({ events }) => entriesAt(events).length > 0);
}

function startHooksOf(ledger: Ledger, { file, events, plugin }: Declared, settingsEnv: Record<string, string>) {
  const { cwd } = ledger;
  const folders: Record<string, string> = {
    CLAUDE_PROJECT_DIR: cwd,
    ...(plugin && { [ROOT_VARIABLE]: plugin.folder }),
  };
  const filledIn = (word: string) =>
    word.replace(/\$\{(CLAUDE_\w+)\}/g, (whole, name: string) => folders[name] ?? whole);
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
            `declared in ${file.path}; it is not a command, so it cannot be probed`,
          );
          return [];
        }
        const launch = valueAt(handler, 'args')
          ? { command: filledIn(command), args: stringsAt(handler, 'args').map(filledIn) }
          : { command };
        const input = JSON.stringify({ session_id: 'ctxtare-probe', cwd, hook_event_name: event, ...fields });
        const env = { ...settingsEnv, ...folders };
        const shell = stringAt(handler, 'shell') === 'powershell' ? 'powershell' : 'git-bash';
        const hook: Hook = { event, declaredIn: file.path, ...launch, shell, cwd, env, input, plugin: plugin?.name };
        return { hook, file, written: command, plugin };
      }),
  );
}

function checkScripts(ledger: Ledger, { file, events, plugin }: Declared): void {
  const { workspace, cwd } = ledger;
  // The user's own hooks serve many projects, not all of which need have the script.
  if (plugin ? plugin.isFetched : !isInside(cwd, file.real)) return;
  const anchor = plugin
    ? { variable: ROOT_VARIABLE, folder: plugin.folder }
    : { variable: 'CLAUDE_PROJECT_DIR', folder: cwd };
  ledger.fault(...missingScripts(workspace, file, events, anchor));
}

/** Of JSON output only `additionalContext` is for the model. */
function contextOf(stdout: string): string {
  const parsed = stdout.trimStart().startsWith('{') ? parseJson(stdout) : undefined;
  return parsed?.ok ? (stringAt(parsed.data, 'hookSpecificOutput', 'additionalContext') ?? '') : stdout.trim();
}

function cutFault(file: SourceFile, command: string, event: string, output: string): Fault {
  return faultIn(file, file.lineAround(Math.max(0, file.text.indexOf(JSON.stringify(command)))), {
    kind: 'output-cut',
    since: 2,
    cause: `this ${event} hook prints ${formatNumber(output.length)} characters; over ${formatNumber(LONGEST_OUTPUT)}, only the first ${formatNumber(PREVIEW_CHARACTERS)} are sent`,
    remedy: 'Print less, split it over several hooks, or move the text to CLAUDE.md.',
    affected: output.slice(PREVIEW_CHARACTERS),
    recording: 'hooks-session-start',
  });
}

/** Gives the plugins that have a hook of any event. */
export function loadHooks(ledger: Ledger, settings: Settings, plugins: Plugin[]): Set<Plugin | undefined> {
  if (settings.value('disableAllHooks') === true) return new Set();
  const declared: Declared[] = [
    ...settings.layers.map(({ file, data }) => ({ file, events: data.hooks })),
    ...plugins.flatMap((plugin) => declaredBy(plugin)),
  ];
  for (const one of declared) checkScripts(ledger, one);
  const env = stringMap(Object.fromEntries(settings.merged('env')));
  // The same command runs once, however many files declare it.
  const starts = new Map(
    declared
      .flatMap((one) => startHooksOf(ledger, one, env))
      .map((start) => [
        JSON.stringify([start.hook.event, start.hook.command, start.hook.args, start.plugin?.folder]),
        start,
      ]),
  );
  for (const { hook, file, written, plugin } of starts.values()) {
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
      notePluginFaults(ledger, plugin ?? { isFetched: false }, [cutFault(file, written, hook.event, output)]);
    }
  }
  return new Set(declared.map(({ plugin }) => plugin));
}
