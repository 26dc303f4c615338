import type { AuditSettings } from '../../config/settings';
import type { Context, Entry, Fault, LoadClass } from '../../harnesses/context';
import type { Harness, Start } from '../../harnesses/harness';
import { Ledger } from '../../harnesses/ledger';
import { SETTINGS_FOLDERS, SETTINGS_NAMES } from '../../harnesses/names';
import { cached, sum } from '../../text/collections';
import { getTokenizer, type Tokenizer, type TokenizerId } from '../../tokens';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { canBearOn } from './agent-relevance';
import { excludeMatcher } from './exclude';
import { modelNamed } from './select-agents';
import { unreadFiles } from './unread-files';

export interface CountedEntry extends Entry {
  tokens: number;
}

/** Of the agents' own prompts and tools only the size is kept. These rates were measured on those of Claude Code and Codex. */
const CHARACTERS_PER_TOKEN: Record<TokenizerId, number> = {
  claude: 2.86,
  'claude-legacy': 3.98,
  o200k: 4.41,
  cl100k: 4.41,
  gemini: 4.15,
};

const entriesByTokenizer = () => new Map<TokenizerId, WeakMap<Entry, CountedEntry>>();
const countsByTokenizer = () => new Map<TokenizerId, Map<string, number>>();

/** What one agent loads, in its own tokens. Counting is put off until a figure is asked for. */
export class Measurement {
  readonly tokenizer: Tokenizer;
  private readonly counted = new Map<LoadClass, CountedEntry[]>();
  /** Starts in many folders have most of their entries in common. */
  private readonly countedEntries: WeakMap<Entry, CountedEntry>;
  private isPartial = false;
  private readonly isExcluded: (path: string) => boolean;

  constructor(
    readonly workspace: Workspace,
    readonly cwd: string,
    readonly harness: Harness,
    readonly context: Context,
    private readonly settings: AuditSettings,
  ) {
    this.tokenizer = getTokenizer(settings.tokenizer ?? context.model.tokenizer);
    this.countedEntries = cached(workspace.memo(entriesByTokenizer), this.tokenizer.id, () => new WeakMap());
    this.isExcluded = excludeMatcher(settings.exclude);
  }

  /** Counts a text once. The count of a text from `file` is kept with that file, so that later audits have it too. */
  readonly countText = (text: string, file?: SourceFile): number => {
    const known = file ? file.memo(countsByTokenizer) : this.workspace.memo(countsByTokenizer);
    const counts = cached(known, this.tokenizer.id, () => new Map());
    return cached(counts, text, () => this.tokenizer.count(text));
  };

  /** The same agent with a part of its context, or with entries made for it. */
  withOnly(entries: Entry[], faults: Fault[]): Measurement {
    const context = {
      ...this.context,
      entries: entries.map(({ wrap, ...entry }) => entry),
      faults,
      unmeasured: [],
      framingCharacters: 0,
    };
    const part = new Measurement(this.workspace, this.cwd, this.harness, context, this.settings);
    part.isPartial = true;
    return part;
  }

  /** The agent's own prompt and tools; undefined when they have not been recorded. */
  get builtIn(): number | undefined {
    const characters = this.context.builtInCharacters;
    return characters === undefined ? undefined : this.tokensOfOwnWords(characters);
  }

  entriesOf(loadClass: LoadClass): CountedEntry[] {
    const known = this.counted.get(loadClass);
    if (known) return known;
    const own = this.context.entries.filter((entry) => entry.class === loadClass);
    const entries =
      loadClass === 'resident'
        ? this.withFraming(own)
        : [...own, ...(loadClass === 'ignored' && !this.isPartial ? unreadFiles(this, this.isExcluded) : [])]
            .filter(({ path }) => !this.isExcluded(path))
            .map((entry) => this.count(entry));
    this.counted.set(loadClass, entries);
    return entries;
  }

  total(loadClass: LoadClass): number {
    return sum(this.entriesOf(loadClass).map(({ tokens }) => tokens));
  }

  private count(entry: Entry): CountedEntry {
    return cached(this.countedEntries, entry, () => ({ ...entry, tokens: this.countText(entry.text, entry.file) }));
  }

  private tokensOfOwnWords(characters: number): number {
    return Math.round(characters / CHARACTERS_PER_TOKEN[this.tokenizer.id]);
  }

  private withFraming(resident: Entry[]): CountedEntry[] {
    const text = resident
      .map((entry) => (entry.kind === 'framing' ? entry.text : (entry.wrap?.join('') ?? '')))
      .join('');
    const tokens = this.tokenizer.count(text) + this.tokensOfOwnWords(this.context.framingCharacters);
    const entries = resident.filter(({ kind }) => kind !== 'framing').map((entry) => this.count(entry));
    const reason = 'the headers and labels that the agent puts around your files';
    return tokens > 0 ? [...entries, { path: '.', kind: 'framing', class: 'resident', reason, text, tokens }] : entries;
  }
}

export function emptyContext({ defaultModel }: Harness, start: Start): Context {
  const ledger = new Ledger(start);
  return ledger.close(ledger.chooseModel(defaultModel), undefined);
}

export function startOf(workspace: Workspace, cwd: string, settings: AuditSettings): Start {
  const { window, resident, measurements } = settings;
  return {
    workspace,
    cwd,
    model: modelNamed(settings),
    window,
    resident,
    measurements,
    settingsFolders: SETTINGS_FOLDERS,
    settingsNames: settings.focus?.on === 'folders' ? SETTINGS_NAMES : undefined,
  };
}

const measurementsBySettings = () => new WeakMap<AuditSettings, Map<string, Measurement>>();

/** Loads an agent's context, once for the same workspace, folder and settings. */
export function measure(workspace: Workspace, cwd: string, harness: Harness, settings: AuditSettings): Measurement {
  const known = cached(workspace.memo(measurementsBySettings), settings, () => new Map());
  return cached(known, `${harness.id} ${cwd}`, () => {
    const start = startOf(workspace, cwd, settings);
    const context = canBearOn(settings.focus, harness, workspace, cwd)
      ? workspace.asInputs(() => harness.load(start))
      : emptyContext(harness, start);
    return new Measurement(workspace, cwd, harness, context, settings);
  });
}
