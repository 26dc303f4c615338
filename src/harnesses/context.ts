import type { Range } from '../text/ranges';
import type { Model } from '../tokens/models';
import type { Edit } from '../workspace/edits';
import type { SourceFile } from '../workspace/source-file';
import type { Hook, McpServer } from './programs';

/**
 * - `resident`: sent with every request.
 * - `onDemand`: sent when something routes to it.
 * - `dropped`: in the agent's own places, yet never sent.
 * - `ignored`: another agent's, an example, or stripped on purpose.
 */
export type LoadClass = 'resident' | 'onDemand' | 'dropped' | 'ignored';

export type EntryKind =
  | 'instructions'
  | 'import'
  | 'rule'
  | 'rule-listing'
  | 'memory'
  | 'memory-topic'
  | 'skill'
  | 'skill-listing'
  | 'command'
  | 'command-listing'
  | 'agent'
  | 'agent-listing'
  | 'output-style'
  | 'system-prompt'
  | 'settings'
  | 'folder-tree'
  | 'mcp-instructions'
  | 'mcp-tool'
  | 'hook'
  | 'stripped'
  | 'framing';

export interface Place {
  file: SourceFile;
  range: Range;
}

/** A file, or a part of one, in one class. */
export interface Entry {
  /** Where the agent finds it, as reports show paths. It differs from `file.path` when a link leads there. */
  path: string;
  kind: EntryKind;
  class: LoadClass;
  reason: string;
  /** What is counted and, for a resident entry, sent. */
  text: string;
  /** What may be sent in the place of `text`, where the agent's choice varies from run to run. */
  alternatives?: string[];
  /** What the agent puts before and after `text`; counted as framing. */
  wrap?: [before: string, after: string];
  /** For an agent that splices imports in: the offsets in `text` where the entries that follow go, each with its own imports. */
  importsAt?: number[];
  file?: SourceFile;
  /** The parts of `file` that `text` holds word for word, in order. A listing line has none. */
  ranges?: Range[];
  /** Of a skill, command or subagent as the agent calls it, or of an MCP server. */
  name?: string;
  /** Of an MCP tool, as its server names it. */
  tool?: string;
  /** The imports that lead here, outermost first. */
  via?: Place[];
  /** The globs that route to an on-demand entry, and the absolute folder that they start from. */
  scope?: { globs: string[]; folder: string };
  /** For an on-demand entry without globs: the absolute folder whose files bring it in. */
  loadsIn?: string;
  /** For a skill with a `scope` or `loadsIn`: its entry in the listing, which is all that those bring in. */
  listing?: string;
  /** For what is not resident: the change that would load it. */
  remedy?: string;
  /** For a skill, subagent or MCP server: the setting that takes it out of the context. */
  switchOff?: string;
  /** True for what came with a plugin or an extension, which the user does not write. */
  installed?: boolean;
  /** The name of the plugin or extension that it came with. */
  plugin?: string;
}

/** A plugin or extension that the agent has loaded. */
export interface LoadedPlugin {
  name: string;
  switchOff: string;
  /** True if a part of it, such as a hook, works without being called, so that no transcript shows its use. */
  worksUnasked: boolean;
}

export type FaultKind =
  | 'cut'
  | 'near-limit'
  | 'shadowed'
  | 'name-taken'
  | 'misplaced'
  | 'not-a-file'
  | 'link-as-text'
  | 'garbled'
  | 'import-missing'
  | 'import-ignored'
  | 'import-not-expanded'
  | 'import-garbles-text'
  | 'rejected'
  | 'config-rejected'
  | 'stops-agent'
  | 'setting-ignored'
  | 'setting-unchecked'
  | 'description-lost'
  | 'description-cut'
  | 'listing-over-budget'
  | 'front-matter-eats-text'
  | 'always-loaded'
  | 'script-missing'
  | 'output-cut'
  | 'plugin-path-missing'
  | 'plugin-part-unread';

/** A harness's statement that something does not load as its author meant. Rules turn these into findings. */
export interface Fault {
  kind: FaultKind;
  /** As reports show paths. */
  path: string;
  file?: SourceFile;
  range?: Range;
  /** A clause in lower case that does not name the agent, so that agents with the same fault share one finding. */
  cause: string;
  /** A sentence that says what to do. */
  remedy: string;
  /** The text that is lost, garbled or sent needlessly. */
  affected: string;
  /** The name of the recording that shows this behaviour; none when it rests on documentation. */
  recording?: string;
  /** True when the author may well want it so, which makes the finding information. */
  mayBeMeant?: boolean;
  /** True if the agent does not start, though the kind is another than `stops-agent`. */
  isFatal?: boolean;
  /** True for a key or value that the recorded release does not know, and a later one may. */
  mayBeNewer?: boolean;
  /** The edition of the rules that first reported it, if not the first. A baseline of an older one does not fail on it. */
  since?: number;
  /** The change with one right answer, if there is one. */
  repair?: Edit[];
}

export interface Unmeasured {
  name: string;
  reason: string;
}

export interface ListingBudget {
  budget: number;
  /** What the whole listing would take, the agent's own skills included. */
  needed: number;
  unit: 'characters' | 'tokens';
}

/** What one agent loads when it starts in one folder. Resident entries are in the order sent. */
export interface Context {
  model: Model;
  entries: Entry[];
  faults: Fault[];
  unmeasured: Unmeasured[];
  servers: McpServer[];
  hooks: Hook[];
  plugins: LoadedPlugin[];
  /** The recorded size of the agent's own prompt and tools; undefined when it has not been recorded. */
  builtInCharacters: number | undefined;
  /** The recorded size of the words that the agent adds because of the user's files. */
  framingCharacters: number;
  skillListing?: ListingBudget;
}
