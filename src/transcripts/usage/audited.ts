import type { CountedEntry, Measurement } from '../../audit/run/measure';
import type { EntryKind } from '../../harnesses/context';
import { groupBy, sum } from '../../text/collections';
import { basename, dirname } from '../../workspace/paths';
import type { Listed, PayoffKind, ResidentContext } from './resident';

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

export function residentContextOf(measurement: Measurement): ResidentContext {
  const entries = measurement.entriesOf('resident');
  const groups = groupBy(entries, ({ kind, name }) => `${PAYOFF_KINDS[kind]} ${name}`);
  const measured = [...groups.values()].flatMap((group): Listed[] => {
    const first = group[0] as CountedEntry;
    const kind = PAYOFF_KINDS[first.kind];
    if (!kind || first.name === undefined) return [];
    const tokens = sum(group.map((entry) => entry.tokens));
    const aliases = group.flatMap((entry) => aliasesOf(entry, measurement));
    return [{ kind, name: first.name, aliases, tokens, switchOff: first.switchOff }];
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
      }),
    );
  return {
    tokens: measurement.total('resident'),
    builtIn: measurement.builtIn ?? 0,
    listed: [...measured, ...unprobed],
    unmeasured: unmeasured.map(({ name }) => name),
  };
}
