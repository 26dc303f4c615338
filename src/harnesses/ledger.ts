import { cached } from '../text/collections';
import { type Range, textOf } from '../text/ranges';
import type { Model } from '../tokens/models';
import { basename, dirname, resolveFrom } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import type { Context, Entry, Fault, ListingBudget } from './context';
import { faultIn } from './faults';
import type { Start } from './harness';
import type { Hook, HookResult, McpResult, McpServer } from './programs';
import { surroundingsOf } from './surroundings';

export type EntryFields = Omit<Entry, 'path' | 'text' | 'file' | 'ranges'>;
type Succeeded<Result> = Extract<Result, { ok: true }>;

const NOT_A_FILE: Record<string, string> = {
  dangling: 'it is a link to something that does not exist',
  loop: 'its links form a loop',
  folder: 'it is a folder, not a file',
};

/** With a config that it cannot use, the agent exits before it sends anything. */
function neverSent(entry: Entry, { path, remedy }: Fault): Entry {
  return entry.class === 'resident'
    ? { ...entry, class: 'dropped', reason: `${path} stops the agent from starting`, remedy }
    : entry;
}

const sharedParts = () => new Map<string, { part: Ledger; result: unknown }>();

/** Where a harness writes down what it finds; `close` turns that into the context. */
export class Ledger {
  readonly workspace: Workspace;
  readonly cwd: string;
  readonly entries: Entry[] = [];
  readonly plugins: Context['plugins'] = [];
  private readonly faults: Fault[] = [];
  private readonly unmeasured: Context['unmeasured'] = [];
  private readonly servers: McpServer[] = [];
  private readonly hooks: Hook[] = [];
  private framingCharacters = 0;

  constructor(readonly start: Start) {
    this.workspace = start.workspace;
    this.cwd = start.cwd;
  }

  /** The model from the command line, else the harness's own, with the window that `--window` gives. */
  chooseModel(own: Model): Model {
    const model = this.start.model ?? own;
    return { ...model, window: this.start.window ?? model.window };
  }

  /**
   * Runs `load` once for all the starts that have the same surroundings and the same `key`, so that hundreds of folders
   * do not each read hundreds of skills. It may add no server, hook or plugin.
   */
  once<Result>(key: unknown[], load: (ledger: Ledger) => Result): Result {
    const surroundings = surroundingsOf(this.start);
    if (surroundings === undefined) return load(this);
    const { part, result } = cached(this.workspace.memo(sharedParts), JSON.stringify([surroundings, key]), () => {
      const part = new Ledger(this.start);
      return { part, result: load(part) };
    });
    for (const entry of part.entries) this.entries.push(entry);
    for (const fault of part.faults) this.faults.push(fault);
    this.unmeasured.push(...part.unmeasured);
    this.frame(part.framingCharacters);
    return result as Result;
  }

  add(entry: Entry): void {
    this.entries.push(entry);
  }

  /** Adds parts of the file found at the absolute `path`; by default the whole of it. */
  addFile(path: string, file: SourceFile, fields: EntryFields, ranges: Range[] = [file.whole]): void {
    this.add({ path: this.workspace.display(path), file, ranges, text: textOf(file.text, ranges), ...fields });
  }

  /** Adds the size of words of the agent's own that it sends only because of the user's files. */
  frame(characters: number): void {
    this.framingCharacters += characters;
  }

  fault(...faults: (Fault | undefined)[]): void {
    for (const fault of faults) if (fault) this.faults.push(fault);
  }

  noteUnmeasured(name: string, reason: string): void {
    this.unmeasured.push({ name, reason });
  }

  /** Reads a file that the agent looks for. Something else under that name is a fault. */
  open(path: string, recording?: string): SourceFile | undefined {
    this.checkLink(path, recording, 'file');
    return this.workspace.read(path);
  }

  /** Raises a fault when a path that the agent follows is a broken link, or a link that git checked out as text. */
  checkLink(path: string, recording: string | undefined, expected: 'file' | 'folder'): void {
    const location = this.workspace.locate(path);
    const cause = location.type === expected ? undefined : NOT_A_FILE[location.type];
    if (cause) {
      const remedy = `Put a ${expected} there, or a link to one, or delete ${basename(path)}.`;
      this.fault({ kind: 'not-a-file', path: this.workspace.display(path), cause, remedy, affected: '', recording });
    }
    if (location.type === 'file' && location.size < 256) this.fault(this.linkAsText(path, expected, recording));
  }

  /** What a server sent when it was probed. Until then it is unmeasured, never zero. */
  measureServer(declared: McpServer, capabilities: McpServer['capabilities']): Succeeded<McpResult> | undefined {
    const server = { ...declared, capabilities };
    this.servers.push(server);
    const result = this.start.measurements?.server(server);
    if (result?.ok) return result;
    const reason = result?.reason ?? `declared in ${server.declaredIn}; --mcp-probe starts and measures it`;
    this.noteUnmeasured(`mcp:${server.name}`, reason);
    return undefined;
  }

  measureHook(hook: Hook): Succeeded<HookResult> | undefined {
    this.hooks.push(hook);
    const result = this.start.measurements?.hook(hook);
    if (result?.ok) return result;
    const reason = result?.reason ?? `declared in ${hook.declaredIn}; --hook-probe runs and measures it`;
    this.noteUnmeasured(`hook:${hook.event}`, reason);
    return undefined;
  }

  close(model: Model, builtInCharacters: number | undefined, skillListing?: ListingBudget): Context {
    const { entries, faults, unmeasured, servers, hooks, plugins, framingCharacters } = this;
    const fatal = faults.find(({ kind, isFatal }) => kind === 'stops-agent' || isFatal);
    return {
      model,
      entries: fatal ? entries.map((entry) => neverSent(entry, fatal)) : entries,
      faults,
      unmeasured,
      servers,
      hooks,
      plugins,
      builtInCharacters,
      framingCharacters: fatal ? 0 : framingCharacters,
      skillListing,
    };
  }

  private linkAsText(path: string, expected: 'file' | 'folder', recording?: string): Fault | undefined {
    const file = this.workspace.read(path);
    const target = file?.text.trim();
    if (!file || !target || /\s/.test(target)) return undefined;
    const linked = this.workspace.locate(resolveFrom(dirname(file.real), target));
    if (linked.type !== expected || linked.real === file.real) return undefined;
    return faultIn(file, file.lineAround(0), {
      kind: 'link-as-text',
      cause: `it holds only the path ${target}, as a link does when git checks it out as text`,
      remedy: 'Restore the link (on Windows: git config core.symlinks true, then check it out again).',
      affected: expected === 'file' ? (this.workspace.read(linked.real)?.text ?? '') : '',
      recording,
    });
  }
}
