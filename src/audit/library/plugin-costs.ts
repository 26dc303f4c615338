import type { AuditSettings } from '../../config/settings';
import type { EntryKind } from '../../harnesses/context';
import { sum } from '../../text/collections';
import { compareText } from '../../text/words';
import type { Workspace } from '../../workspace/workspace';
import { type MeasuredPlugin, measurePlugins } from './plugins';

/** What installing one plugin or extension adds to every request. */
export interface PluginCost {
  harness: string;
  name: string;
  path: string;
  /** False if the agent refuses it, or the marketplace that lists it. */
  loads: boolean;
  /** True if a marketplace around it does not list it. */
  isLeftOut?: boolean;
  resident: number;
  parts: { kind: EntryKind; name: string; tokens: number }[];
  /** The servers and hooks that `resident` lacks. */
  unmeasured: string[];
}

function costOf({ plugin, measurement }: MeasuredPlugin): PluginCost {
  const { harness, workspace, context } = measurement;
  const loads = !plugin.refusal && context.plugins.length > 0;
  const parts = (loads ? measurement.entriesOf('resident') : []).map(({ kind, name, path, tokens }) => ({
    kind,
    name: name ?? path,
    tokens,
  }));
  return {
    harness: harness.id,
    name: plugin.name,
    path: workspace.display(plugin.folder),
    loads,
    isLeftOut: plugin.isLeftOut || undefined,
    resident: sum(parts.map(({ tokens }) => tokens)),
    parts,
    unmeasured: loads ? [...new Set(context.unmeasured.map(({ name }) => name))] : [],
  };
}

/** Those that do not load come first, then the heaviest, and last those that their marketplace leaves out. */
export function describePlugins(workspace: Workspace, folder: string, settings: AuditSettings): PluginCost[] {
  return measurePlugins(workspace, folder, settings)
    .map(costOf)
    .sort(
      (a, b) =>
        Number(!!a.isLeftOut) - Number(!!b.isLeftOut) ||
        Number(a.loads) - Number(b.loads) ||
        b.resident - a.resident ||
        compareText(a.name, b.name),
    );
}
