import { groupBy, sum } from '../../text/collections';
import { compareText } from '../../text/words';
import type { CountedEntry, Measurement } from '../run/measure';

/** Who put a part of the resident context there. `agent` is for the headers around the rest. */
export interface Owner {
  kind: 'project' | 'user' | 'plugin' | 'server' | 'agent';
  /** Of a plugin or a server. */
  name?: string;
  tokens: number;
}

/** Whether a path, as reports show it, lies outside the repository. */
export function isUserPath(path: string): boolean {
  return /^(?:~|\.\.)?\/|^[A-Za-z]:\//.test(path);
}

function ownerOf({ kind, name, plugin, path }: CountedEntry): Omit<Owner, 'tokens'> {
  if (kind === 'framing') return { kind: 'agent' };
  if (kind.startsWith('mcp-')) return { kind: 'server', name };
  if (plugin !== undefined) return { kind: 'plugin', name: plugin };
  return { kind: isUserPath(path) ? 'user' : 'project' };
}

/** The resident tokens by owner, heaviest first. They add up to the resident total. */
export function ownersOf(measurement: Measurement): Owner[] {
  const groups = groupBy(measurement.entriesOf('resident'), (entry) => JSON.stringify(ownerOf(entry)));
  return [...groups.values()]
    .map((entries) => ({ ...ownerOf(entries[0] as CountedEntry), tokens: sum(entries.map(({ tokens }) => tokens)) }))
    .sort((a, b) => b.tokens - a.tokens || compareText(a.name ?? a.kind, b.name ?? b.kind));
}
