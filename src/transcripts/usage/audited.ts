import type { CountedEntry, Measurement } from '../../audit/run/measure';
import { isUserPath } from '../../audit/views/owners';
import type { Context, EntryKind } from '../../harnesses/context';
import { groupBy, sum } from '../../text/collections';
import { basename, dirname } from '../../workspace/paths';
import type { Listed, ListedPlugin, PayoffKind, ResidentContext } from './resident';

const PAYOFF_KINDS: Partial<Record<EntryKind, PayoffKind>> = {
  'skill-listing': 'skill',
  'command-listing': 'skill',
  'agent-listing': 'subagent',
  'mcp-instructions': 'mcp',
  'mcp-tool': 'mcp',
};

/** Codex shows the use of a skill only by a read of its file, whose folder may have another name than the skill. */
function aliasesOf({ kind, path }: CountedEntry, { harness }: Measurement): string[] {
  return kind === 'skill-listing' && harness.id === 'codex' ? [basename(dirname(path))] : [];
}

/** A plugin's part can also be called without the plugin's name before it. */
function namesOf(name: string, plugin: string): string[] {
  return [name, ...(name.startsWith(`${plugin}:`) ? [name.slice(plugin.length + 1)] : [])];
}

function pluginsOf({ entries, servers, plugins }: Context): Map<string | undefined, ListedPlugin> {
  const callable = [
    ...entries.map(({ kind, name, plugin }) => ({ kind: PAYOFF_KINDS[`${kind}-listing` as EntryKind], name, plugin })),
    ...servers.map(({ name, plugin }) => ({ kind: 'mcp' as const, name, plugin })),
  ];
  const byPlugin = groupBy(callable, ({ plugin }) => plugin);
  return new Map(
    plugins.map(({ name: plugin, switchOff, worksUnasked }) => {
      const parts = (byPlugin.get(plugin) ?? []).flatMap(({ kind, name }) =>
        kind && name ? { kind, names: namesOf(name, plugin) } : [],
      );
      return [switchOff, { name: plugin, worksUnasked, parts }];
    }),
  );
}

export function residentContextOf(measurement: Measurement): ResidentContext {
  const entries = measurement.entriesOf('resident');
  const pluginsBySwitch = pluginsOf(measurement.context);
  const groups = groupBy(entries, ({ kind, name }) => `${PAYOFF_KINDS[kind]} ${name}`);
  const measured = [...groups.values()].flatMap((group): Listed[] => {
    const first = group[0] as CountedEntry;
    const kind = PAYOFF_KINDS[first.kind];
    if (!kind || first.name === undefined) return [];
    const tokens = sum(group.map((entry) => entry.tokens));
    const aliases = group.flatMap((entry) => aliasesOf(entry, measurement));
    const { name, switchOff, path } = first;
    return [
      { kind, name, aliases, tokens, switchOff, isUserLevel: isUserPath(path), plugin: pluginsBySwitch.get(switchOff) },
    ];
  });
  const { servers, unmeasured } = measurement.context;
  const unprobed = servers
    .filter((server) => unmeasured.some(({ name }) => name === `mcp:${server.name}`))
    .map(
      (server): Listed => ({
        kind: 'mcp',
        name: server.name,
        aliases: [],
        tokens: null,
        switchOff: server.switchOff ?? `remove it from ${server.declaredIn}`,
        isUserLevel: isUserPath(server.declaredIn),
        plugin: pluginsBySwitch.get(server.switchOff),
      }),
    );
  return {
    tokens: measurement.total('resident'),
    builtIn: measurement.builtIn ?? 0,
    listed: [...measured, ...unprobed],
    unmeasured: unmeasured.map(({ name }) => name),
  };
}
