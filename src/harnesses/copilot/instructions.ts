import { uniqueBy } from '../../text/collections';
import { basename, childOf, dirname, foldersUp, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry } from '../context';
import { addDeeperFiles } from '../deeper-files';
import { afterBom, encodingFault } from '../faults';
import type { Ledger } from '../ledger';
import { addMisplaced } from '../misplaced';
import { checkMissedImports, type Importer } from '../missed-imports';
import { sentText } from '../sent-text';
import { explainMiss, withImports } from './imports';
import { OWN_NAME } from './names';
import type { Places } from './places';

const COMMON_NAMES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md'];
const WRAP: Entry['wrap'] = ['<custom_instruction>\n', '\n</custom_instruction>\n\n'];

interface Candidate {
  path: string;
  reason: string;
  /** The folder that imports may not leave. */
  root: string;
}

/** The name is matched in any case, and the exact one first. */
function inAnyCase({ workspace }: Ledger, path: string): string {
  if (workspace.exists(path)) return path;
  const wanted = basename(path).toLowerCase();
  const other = workspace.list(dirname(path), false).find(({ name }) => name.toLowerCase() === wanted);
  return other ? childOf(dirname(path), other.name) : path;
}

function candidates(ledger: Ledger, { home, root, ends }: Places): Candidate[] {
  const between = foldersUp(ledger.cwd, root).filter((folder) => !ends.includes(folder));
  const inFolders = (folders: string[], names: string[]) =>
    folders.flatMap((folder) => {
      const reason =
        folder === ledger.cwd
          ? 'in the working folder'
          : folder === root
            ? 'at the git root'
            : 'between the git root and the working folder';
      return names.map((name) => ({ path: inAnyCase(ledger, join(folder, name)), reason, root }));
    });
  return [
    ...(home ? [{ path: join(home, basename(OWN_NAME)), reason: "the user's own instructions", root: home }] : []),
    ...inFolders(ends, [OWN_NAME]),
    ...inFolders(ends, COMMON_NAMES),
    ...inFolders(between, [OWN_NAME, 'AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'GEMINI.md']),
  ];
}

/** Loads the instruction files. One real file is sent once, and so is one text, imports included. */
export function loadInstructions(ledger: Ledger, places: Places): void {
  const { workspace } = ledger;
  const seen = new Set<SourceFile>();
  const texts = new Map<string, string>();
  const importers: (Importer & { root: string })[] = [];
  for (const { path, reason, root } of candidates(ledger, places)) {
    const name = basename(path).toLowerCase();
    const isBorrowed = name === 'claude.md' || name === 'gemini.md';
    const file = isBorrowed ? workspace.read(path) : ledger.open(path, 'symlinks');
    if (!file || seen.has(file)) continue;
    seen.add(file);
    const fields = { kind: 'instructions', class: 'resident', reason, wrap: WRAP } as const;
    const sent = afterBom(file);
    const entries: Entry[] =
      name === 'gemini.md'
        ? [{ path: workspace.display(path), file, ranges: [sent], text: file.slice(sent), ...fields }]
        : withImports(ledger, { path, file }, fields, root);
    const text = sentText(entries);
    const twin = texts.get(text);
    if (twin) {
      ledger.addFile(path, file, {
        kind: 'instructions',
        class: 'ignored',
        reason: `the same text is sent once, as ${twin}`,
      });
      continue;
    }
    texts.set(text, workspace.display(path));
    for (const entry of entries) ledger.add(entry);
    if (isBorrowed) continue;
    ledger.fault(encodingFault(file, 'encodings'));
    importers.push(
      { path, file, root },
      ...entries.slice(1).flatMap((entry) => (entry.file ? { path: entry.file.real, file: entry.file, root } : [])),
    );
  }
  addDeeperFiles(
    ledger,
    COMMON_NAMES,
    (folder) => `sent when the agent starts in ${folder}, and by its documentation when it works there`,
  );

  const rootOf = new Map(importers.map(({ file, root }) => [file, root]));
  checkMissedImports(
    ledger,
    uniqueBy(importers, ({ file }) => file),
    {
      recording: 'import-syntax',
      explain: (importer, ...rest) => explainMiss(ledger, rootOf.get(importer.file) ?? places.root, importer, ...rest),
    },
  );

  const [loose, own] = [join(places.root, basename(OWN_NAME)), join(places.root, OWN_NAME)];
  if (workspace.isFile(loose) && !ledger.entries.some(({ file }) => file === workspace.read(loose))) {
    addMisplaced(ledger, loose, {
      kind: 'instructions',
      cause: 'it is read only inside .github/',
      to: own,
      mayBeMeant: workspace.exists(own),
    });
  }
}
