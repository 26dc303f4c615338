import { replaceText } from '../workspace/edits';
import { dirname, isInside, join, relative } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Fault } from './context';
import { faultIn } from './faults';
import type { Ledger } from './ledger';
import { findMentions, isDocument, type Mention, meantFile, RESPELLED } from './mentions';

/** A file whose imports the agent expands, and the absolute path that it was found at. */
export interface Importer {
  path: string;
  file: SourceFile;
}

export interface ImportSyntax {
  /** Why the agent does not import a file that exists. */
  explain(importer: Importer, mention: Mention, written: string, target: SourceFile): { why: string; remedy: string };
  recording: string;
}

/** For an `@` word that names no file from the importer's folder, when it is plainly meant as an import. */
function missingImport(
  ledger: Ledger,
  { path, file }: Importer,
  mention: Mention,
  sent: Set<unknown>,
): Fault | undefined {
  const { workspace } = ledger;
  const word = file
    .slice(mention)
    .slice(1)
    .replace(/[.,;:!?)\]*]{1,9}$/, '');
  if (!isDocument(word) || !/^[\w.][\p{L}\p{M}\p{N}_./-]*$/u.test(word)) return undefined;
  const range = { start: mention.start, end: mention.start + 1 + word.length };
  const fromRoot = join(workspace.root, word);
  const target = workspace.isFile(fromRoot) ? workspace.read(fromRoot) : undefined;
  if (target) {
    const mended = `@${relative(dirname(path), fromRoot)}`;
    if (sent.has(target)) return undefined;
    return faultIn(file, range, {
      kind: 'import-missing',
      cause: `@${word} is resolved relative to ${workspace.display(path)}, not from the repository root`,
      remedy: `Write ${mended}, which loads it on every request.`,
      affected: target.text,
      mayBeMeant: !mention.standsAlone,
      repair: mention.standsAlone && path === file.real ? [replaceText(file, range, mended)] : undefined,
    });
  }
  const missing = join(dirname(path), word);
  // A personal or generated file is absent from a fresh clone by design.
  const isOptional =
    !isInside(workspace.root, missing) ||
    /\.local\.\w+$/.test(word) ||
    workspace.tree.isIgnored(relative(workspace.root, missing));
  if (isOptional || !mention.standsAlone) return undefined;
  const remedy = 'Correct the path, or remove the import.';
  return faultIn(file, range, {
    kind: 'import-missing',
    cause: `${workspace.display(missing)} does not exist`,
    remedy,
    affected: '',
  });
}

/** Call it once all is loaded: notes each import that a reader would expect and that brought nothing. Gives the faults. */
export function checkMissedImports(ledger: Ledger, importers: readonly Importer[], syntax: ImportSyntax): Fault[] {
  const { workspace } = ledger;
  const sent = new Set(
    ledger.entries.filter((entry) => entry.class === 'resident' || entry.via).map(({ file }) => file),
  );
  const faults: Fault[] = [];
  for (const importer of importers.filter(({ path }) => isDocument(path))) {
    const { file } = importer;
    for (const mention of findMentions(file)) {
      // A file behind a link is written for the folder where it really lies.
      const meant =
        meantFile(workspace, dirname(importer.path), mention) ?? meantFile(workspace, dirname(file.real), mention);
      const missing = meant ? undefined : missingImport(ledger, importer, mention, sent);
      if (missing) faults.push({ ...missing, recording: syntax.recording });
      const target = meant && (mention.standsAlone || isDocument(meant.path)) ? workspace.read(meant.path) : undefined;
      if (!meant || !target || sent.has(target) || target.text.trim() === '') continue;
      sent.add(target);
      const { why, remedy } = meant.isRespelled ? RESPELLED : syntax.explain(importer, mention, meant.written, target);
      const cause = `${workspace.display(meant.path)} exists, but ${why}`;
      const range = { start: mention.start, end: mention.start + 1 + meant.written.length };
      ledger.addFile(meant.path, target, {
        kind: 'import',
        class: 'dropped',
        reason: cause,
        remedy,
        via: [{ file, range }],
      });
      faults.push(
        faultIn(file, range, {
          kind: 'import-ignored',
          cause,
          remedy,
          affected: target.text,
          recording: syntax.recording,
        }),
      );
    }
  }
  for (const fault of faults) ledger.fault(fault);
  return faults;
}
