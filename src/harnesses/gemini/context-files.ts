import { stringAt } from '../../text/collections';
import { dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { keyRange, readConfig, valueForFolder } from '../config-files';
import { faultIn } from '../faults';
import type { EntryFields, Ledger } from '../ledger';
import { addMisplaced, checkNameCase } from '../misplaced';
import { filesBelow } from '../walk';
import type { Extension } from './extensions';
import { checkImports } from './import-faults';
import { Expander } from './imports';
import { oneOrMany, type Settings } from './settings';

// Recorded sizes: what the system prompt gains with a file of the user's, and the tags around each group of files.
const PREAMBLE_CHARACTERS = 871;
const GROUP_CHARACTERS = { global: 75, memory: 195, extension: 41, project: 72 };

/** Loads GEMINI.md and its namesakes. One real file loads once, whichever group finds it first. */
export class ContextFiles {
  private readonly names: string[];
  private readonly expander: Expander;
  private readonly seen = new Set<SourceFile>();

  constructor(
    private readonly ledger: Ledger,
    private readonly settings: Settings,
  ) {
    const configured = oneOrMany(settings.value('context', 'fileName')).map((name) => name.trim());
    this.names = [...new Set([...configured.filter(Boolean), 'GEMINI.md'])];
    this.expander = new Expander(ledger, settings);
  }

  /** The user's files, which go into the system prompt. */
  loadUserFiles(): void {
    const { ledger, settings } = this;
    const globals = this.names.flatMap((name) => settings.userPath(name) ?? []);
    const hasGlobal = this.addGroup('global', globals, () => ({ reason: "the user's own instructions" }));
    const projects = readConfig(ledger, settings.userPath('projects.json'), 'json')?.data;
    const project = stringAt(valueForFolder(projects?.projects, ledger.cwd));
    const inMemory = (name: string) => (project && settings.userPath(`tmp/${project}/memory/${name}`)) || [];
    const index = ['MEMORY.md'].flatMap(inMemory).filter((path) => ledger.workspace.exists(path));
    const memories = index.length > 0 ? index : this.names.flatMap(inMemory);
    const hasMemory = this.addGroup('memory', memories, () => ({
      kind: 'memory',
      reason: "the project's private memory",
    }));
    if (hasGlobal || hasMemory) ledger.frame(PREAMBLE_CHARACTERS);
  }

  /** The files of extensions and of the project, which go into the first message. */
  loadExtensionFiles(extensions: Extension[]): void {
    const owners = new Map(
      extensions.flatMap((extension) => extension.contextFiles.map((path) => [path, extension] as const)),
    );
    this.addGroup('extension', [...owners.keys()].sort(), (path) => ({
      reason: 'the context file of an extension',
      installed: owners.get(path)?.installed,
      plugin: owners.get(path)?.name,
    }));
  }

  loadSessionFiles(folders: string[]): void {
    const { workspace, cwd } = this.ledger;
    const chains = folders.flatMap((folder) => foldersUp(folder, this.settings.projectRoot(folder)).reverse());
    const candidates = chains.flatMap((folder) => this.names.map((name) => join(folder, name)));
    const distinct = new Map(candidates.toReversed().map((path) => [workspace.realPath(path) ?? path, path]));
    this.addGroup('project', [...distinct.values()].sort(), () => ({
      reason: 'between the project root and the working folder',
    }));
    for (const folder of chains) checkNameCase(this.ledger, folder, 'GEMINI.md', 'instructions', 'other-harness-files');

    for (const path of filesBelow(workspace, cwd, this.names)) {
      if (/(?:^|\/)\.gemini\//.test(relative(cwd, path))) continue;
      const reason = `sent when the agent reads a file in ${relative(cwd, dirname(path))}/`;
      this.addOnce(path, { kind: 'instructions', class: 'onDemand', reason, loadsIn: dirname(path) });
    }
    checkImports(this.ledger, this.expander.expansions);
    this.checkUnreadPlaces();
  }

  private addOnce(path: string, fields: EntryFields): void {
    const file = fields.class === 'resident' ? this.ledger.open(path, 'symlinks') : this.ledger.workspace.read(path);
    if (!file || this.seen.has(file)) return;
    this.seen.add(file);
    this.expander.add(path, file, fields);
  }

  private addGroup(
    group: keyof typeof GROUP_CHARACTERS,
    paths: string[],
    fieldsOf: (path: string) => Partial<EntryFields> & { reason: string },
  ): boolean {
    const before = this.ledger.entries.length;
    for (const path of paths) this.addOnce(path, { kind: 'instructions', class: 'resident', ...fieldsOf(path) });
    const hasText = this.ledger.entries.length > before;
    if (hasText) this.ledger.frame(GROUP_CHARACTERS[group]);
    return hasText;
  }

  private checkUnreadPlaces(): void {
    const { ledger, settings } = this;
    const { workspace, cwd } = ledger;
    const isSent = (file?: SourceFile) => ledger.entries.some((entry) => entry.file === file);
    const hidden = join(cwd, '.gemini/GEMINI.md');
    if (workspace.isFile(hidden) && !isSent(workspace.read(hidden))) {
      const cause = "only the user's own .gemini folder is searched for GEMINI.md";
      addMisplaced(ledger, hidden, { kind: 'instructions', cause, to: join(cwd, 'GEMINI.md'), recording: 'chain' });
    }
    for (const { file, data } of settings.layers) {
      const lost = oneOrMany(data.contextFileName)
        .map((name) => join(cwd, name))
        .flatMap((path) => (isInside(cwd, path) && workspace.read(path)) || [])
        .filter((named) => !isSent(named));
      if (lost.length === 0) continue;
      ledger.fault(
        faultIn(file, keyRange(file, 'contextFileName'), {
          kind: 'setting-ignored',
          cause: `the old key contextFileName has no effect, so ${lost[0]?.path} is not loaded`,
          remedy: `Write "context": { "fileName": ${JSON.stringify(data.contextFileName)} } instead.`,
          affected: lost.map(({ text }) => text).join('\n'),
          recording: 'settings-legacy-key',
        }),
      );
    }
  }
}
