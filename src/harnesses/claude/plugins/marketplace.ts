import { cached, isRecord, listAt, stringAt } from '../../../text/collections';
import { plural } from '../../../text/words';
import { isInside, join } from '../../../workspace/paths';
import type { SourceFile } from '../../../workspace/source-file';
import { parseJson } from '../../../workspace/structured';
import type { Workspace } from '../../../workspace/workspace';
import { checkManifest, faultAtKey } from '../../config-files';
import type { Fault } from '../../context';
import { checkShape } from '../../shapes/check';
import { lineOfKey } from '../../shapes/locate';
import type { KeyPath } from '../../shapes/wording';
import { marketplaceEntry, marketplaceManifest } from '../shapes/manifests';
import { type Description, leadsSomewhere, MARKETPLACE } from './plugin';

export interface Listing extends Description {
  name: string;
  index: number;
  /** Absolute; undefined if its source is another repository. */
  folder?: string;
  /** Why the agent passes over it, if it does. */
  refusal?: Fault;
}

export interface Marketplace {
  name: string;
  listings: Listing[];
  faults: Fault[];
  /** The fault that costs all of its plugins. */
  refusal?: Fault;
}

const RECORDING = 'plugins-marketplace-entries';

function readManifest(workspace: Workspace, root: string, file: SourceFile) {
  const parsed = parseJson(file.text);
  const written = parsed.ok ? parsed.data : undefined;
  const pluginRoot = stringAt(written, 'metadata', 'pluginRoot');
  const entries = listAt(written, 'plugins');
  const loss = () =>
    entries.length > 1 ? `none of its ${plural(entries.length, 'plugin')} loads` : 'no plugin of it loads';
  const shape = () => marketplaceManifest(pluginRoot !== undefined);
  const confirms = (value: unknown, [, index, key]: KeyPath) => {
    const source = key === 'source' ? '.' : stringAt(entries[Number(index)], 'source');
    return source === undefined || leadsSomewhere(workspace, join(root, source), value);
  };
  const { faults, refusal } = checkManifest(file, { format: 'json', shape, recording: 'slips', loss, confirms });
  const entryShape = marketplaceEntry(pluginRoot !== undefined);
  const checked = entries.map((entry) => ({ entry, kept: checkShape(entry, entryShape).value }));
  return { name: stringAt(written, 'name') ?? '', pluginRoot, checked, faults, refusal };
}

/** What is wrong with an entry whose shape is right. */
function listingFault(workspace: Workspace, root: string, listing: Listing, names: Set<string>): Fault | undefined {
  const { file, at, name, folder } = listing;
  const fault = (key: string, kind: Fault['kind'], problem: string, remedy: string) =>
    faultAtKey(file, [...at, key], {
      kind,
      cause: `${problem}, so the plugin ${name} does not load from here`,
      remedy,
      recording: RECORDING,
    });
  if (names.has(name))
    return fault('name', 'setting-ignored', 'an earlier entry has the same name', 'Rename or remove one of the two.');
  if (!folder) return undefined;
  const shown = workspace.display(folder);
  if (!isInside(root, folder))
    return fault('source', 'plugin-path-missing', `${shown} is outside the marketplace`, 'Move the plugin into it.');
  if (workspace.isFolder(folder) || isSubmodule(workspace, folder)) return undefined;
  return fault(
    'source',
    'plugin-path-missing',
    `there is no folder ${shown}`,
    'Correct `source`, or remove the entry.',
  );
}

/** A checkout without its submodules lacks folders that an installation has. */
function isSubmodule(workspace: Workspace, folder: string): boolean {
  const paths = workspace.read(join(workspace.root, '.gitmodules'))?.text.matchAll(/^\s*path\s*=\s*(.*\S)/gm) ?? [];
  return [...paths].some(([, path = '']) => isInside(join(workspace.root, path), folder));
}

function read(workspace: Workspace, root: string, file: SourceFile): Marketplace {
  const { name, pluginRoot = '.', checked, faults, refusal } = readManifest(workspace, root, file);
  const names = new Set<string>();
  const more: Fault[] = [];
  const listings = checked.flatMap(({ entry, kept }, index): Listing[] => {
    const own = stringAt(entry, 'name');
    if (own === undefined || !isRecord(entry)) return [];
    const source = stringAt(entry, 'source');
    const folder = source === undefined ? undefined : join(root, source.startsWith('.') ? '.' : pluginRoot, source);
    const listing = { file, at: ['plugins', index], data: isRecord(kept) ? kept : {}, name: own, index, folder };
    if (!isRecord(kept)) {
      const line = lineOfKey(file, 'json', listing.at).start;
      return [{ ...listing, refusal: faults.find(({ range }) => (range?.start ?? 0) >= line) }];
    }
    const fault = listingFault(workspace, root, listing, names);
    names.add(own);
    if (fault) more.push(fault);
    return [{ ...listing, refusal: fault }];
  });
  return { name, listings, faults: [...faults, ...more], refusal };
}

const marketplaces = () => new Map<string, Marketplace | undefined>();

/** The marketplace whose folder is `root`. */
export function readMarketplace(workspace: Workspace, root: string): Marketplace | undefined {
  return cached(workspace.memo(marketplaces), root, () => {
    const file = workspace.read(join(root, MARKETPLACE));
    return file && read(workspace, root, file);
  });
}
