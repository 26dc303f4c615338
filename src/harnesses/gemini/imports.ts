import { cached } from '../../text/collections';
import { clipRanges, type Range, subtractRanges, trimRanges } from '../../text/ranges';
import { formatNumber } from '../../text/words';
import { dirname, foldersUp, isInside, resolveFrom } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry, Place } from '../context';
import { encodingFault } from '../faults';
import type { EntryFields, Ledger } from '../ledger';
import { MOST_IMPORTS } from '../mentions';
import type { Importer } from '../missed-imports';
import { findImports, type Import } from './import-syntax';
import type { Settings } from './settings';

export const DEEPEST_IMPORT = 5;

/** What became of the `@` words of one file. */
export interface Expansion extends Importer {
  /** The words that were replaced by an error. */
  failures: Import[];
  depth: number;
  /** The folder that imports may not leave. */
  root: string;
}

interface Visit extends Importer {
  root: string;
  fields: EntryFields;
  /** The imported files that lead here. The top file is not among them, so it can be imported again. */
  chain: string[];
}

function trimmed(file: SourceFile): Range {
  return trimRanges(file.text, [file.whole])[0] ?? { start: 0, end: 0 };
}

/** Adds context files with their imports, and remembers the outcome for the faults. */
export class Expander {
  readonly expansions = new Map<SourceFile, Expansion>();
  private imported = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly settings: Settings,
  ) {}

  add(path: string, file: SourceFile, fields: EntryFields): void {
    const shown = this.ledger.workspace.standIn(path);
    const wrap: Entry['wrap'] = [`--- Context from: ${shown} ---\n`, `\n--- End of Context from: ${shown} ---\n\n`];
    const visit = {
      path,
      file,
      root: this.settings.projectRoot(dirname(path)),
      fields: { ...fields, wrap },
      chain: [],
    };
    if (this.settings.value('context', 'importFormat') === 'flat') this.addFlat(visit);
    else if (file.text.trim() !== '') this.addSpliced(visit);
  }

  private expansionOf({ path, file, root, chain, fields }: Visit): Expansion {
    const create = () => ({ path, file, root, depth: chain.length, failures: [] });
    if (fields.installed) return create();
    if (!this.expansions.has(file)) this.ledger.fault(encodingFault(file, 'encodings'));
    return cached(this.expansions, file, create);
  }

  /** The file that an import brings, or the error that the agent writes in its place. */
  private resolve({ path, root }: Visit, found: Import): Importer | string {
    const { workspace } = this.ledger;
    const target = resolveFrom(dirname(path), found.path);
    const isUrl = /^(?:file|https?):\/\//.test(found.path);
    const nearest = foldersUp(target).find((above) => workspace.exists(above));
    const real = nearest && workspace.realPath(nearest);
    if (isUrl || !real || !isInside(workspace.realPath(root) ?? root, real)) return 'Path traversal attempt';
    if (workspace.isFolder(target)) return 'EISDIR: illegal operation on a directory, read';
    const file = workspace.read(target);
    if (file) return { path: target, file };
    const error = workspace.isFile(real) ? 'ENOTDIR: not a directory' : 'ENOENT: no such file or directory';
    return `${error}, access '${workspace.standIn(target)}'`;
  }

  private hasRoom(): boolean {
    if (++this.imported === MOST_IMPORTS + 1) {
      this.ledger.noteUnmeasured('imports', `only the first ${formatNumber(MOST_IMPORTS)} imports are followed`);
    }
    return this.imported <= MOST_IMPORTS;
  }

  private importFields({ fields, file }: Visit, found: Import): EntryFields {
    const via: Place[] = [...(fields.via ?? []), { file, range: found }];
    return { ...fields, kind: 'import', reason: `imported by ${file.path}`, via };
  }

  private addSpliced(visit: Visit): void {
    const { path, file, fields, chain } = visit;
    const expansion = this.expansionOf(visit);
    const sent = chain.length === 0 ? trimmed(file) : file.whole;
    const entry: Entry = { path: this.ledger.workspace.display(path), file, text: '', ...fields };
    this.ledger.add(entry);
    const replaced: Import[] = [];
    const failures: Import[] = [];
    const importsAt: number[] = [];
    for (const found of chain.length < DEEPEST_IMPORT ? findImports(file) : []) {
      if (!this.hasRoom()) break;
      entry.text += file.text.slice(replaced.at(-1)?.end ?? sent.start, found.start);
      replaced.push(found);
      const target = this.resolve(visit, found);
      if (typeof target === 'string') {
        entry.text += `<!-- Import failed: ${found.path} - ${target} -->`;
        failures.push(found);
      } else if (chain.includes(target.path)) entry.text += `<!-- File already processed: ${found.path} -->`;
      else {
        importsAt.push(entry.text.length);
        const wrap: Entry['wrap'] = [
          `<!-- Imported from: ${found.path} -->\n`,
          `\n<!-- End of import from: ${found.path} -->`,
        ];
        this.addSpliced({
          ...visit,
          ...target,
          fields: { ...this.importFields(visit, found), wrap },
          chain: [...chain, target.path],
        });
      }
    }
    entry.text += file.text.slice(replaced.at(-1)?.end ?? sent.start, sent.end);
    entry.ranges = clipRanges(subtractRanges(file.whole, replaced), sent);
    entry.importsAt = importsAt;
    if (expansion.failures.length === 0) expansion.failures = failures;
  }

  /** The flat format leaves the text alone and appends each imported file once, the last import first. */
  private addFlat(top: Visit): void {
    const { workspace, entries } = this.ledger;
    const first = entries.length;
    const seen = new Set<string>();
    const visitFlat = (visit: Visit, label: string) => {
      const shown = workspace.standIn(label);
      const wrap: Entry['wrap'] = [
        `${visit === top ? '' : '\n\n'}--- File: ${shown} ---\n`,
        `\n--- End of File: ${shown} ---`,
      ];
      this.expansionOf(visit);
      this.ledger.addFile(visit.path, visit.file, { ...visit.fields, wrap }, [trimmed(visit.file)]);
      for (const found of findImports(visit.file).toReversed()) {
        if (!this.hasRoom()) break;
        const target = this.resolve(visit, found);
        if (typeof target === 'string' || seen.has(target.path)) continue;
        seen.add(target.path);
        visitFlat({ ...visit, ...target, fields: this.importFields(visit, found) }, target.path);
      }
    };
    visitFlat(top, dirname(top.path));
    const [opening, closing] = [entries[first]?.wrap, entries.at(-1)?.wrap];
    if (opening) opening[0] = top.fields.wrap?.[0] + opening[0];
    if (closing) closing[1] += top.fields.wrap?.[1];
  }
}
