import type { Audit } from '../audit/run/audit';
import { HARNESSES } from '../harnesses';
import type { Entry, EntryKind, Place } from '../harnesses/context';
import { documentsOf, isProse, residentDocuments } from '../harnesses/documents';
import { documentFolderOf } from '../patch/destinations';
import { agentsInUse, isPrivate, loadedFrom, readersOf } from '../patch/readers';
import { cached, uniqueBy } from '../text/collections';
import { isInside } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';

/** Of the lines of the longer file, the share that a copy has too. */
const COPY_SHARE = 0.8;

function entriesOf(audit: Audit, file: SourceFile): Entry[] {
  return agentsInUse(audit).flatMap((agent) => loadedFrom(agent, file.real));
}

function hasOwnPlace({ path }: SourceFile, kind: EntryKind): boolean {
  return HARNESSES.some((harness) => harness.claims(path) === kind);
}

/** The instruction files, rules and imports that some agent in use sends or can send. */
export function instructionFiles(audit: Audit): SourceFile[] {
  return [...new Set(agentsInUse(audit).flatMap((agent) => documentsOf(agent).map(({ file }) => file)))];
}

/** False for an imported manifest or source file, which has no sections. */
export function hasProse(audit: Audit, file: SourceFile): boolean {
  return entriesOf(audit, file).some((entry) => isProse({ ...entry, file, ranges: [] }));
}

export function isRuleFile(audit: Audit, file: SourceFile): boolean {
  return entriesOf(audit, file).some(({ kind }) => kind === 'rule');
}

/** The imports of a file that loads through imports alone; else none. An instruction file or rule would load without them. */
export function importsOf(audit: Audit, file: SourceFile): Place[] {
  const places = entriesOf(audit, file).map(({ via }) => via?.at(-1));
  if (hasOwnPlace(file, 'instructions') || hasOwnPlace(file, 'rule') || !places.every((place) => place !== undefined))
    return [];
  return uniqueBy(places, (place) => `${place.file.real}\n${place.range.start}`);
}

function distinctLines(file: SourceFile): Set<string> {
  return new Set(file.text.split(/\s*\n\s*/));
}

const copiesByFile = () => new WeakMap<SourceFile, SourceFile[]>();

/** The files that hold nearly the same text for other agents. What one agent gets twice is a repeat, and no copy. */
export function copiesOf(audit: Audit, file: SourceFile): SourceFile[] {
  const hasOwnReader = (own: SourceFile, other: SourceFile) =>
    readersOf(audit, own).some((agent) => loadedFrom(agent, other.real).length === 0);
  const isCopy = (other: SourceFile) => {
    if (!hasOwnReader(file, other) || !hasOwnReader(other, file)) return false;
    const [own, others] = [file.memo(distinctLines), other.memo(distinctLines)];
    return [...own].filter((line) => others.has(line)).length >= Math.max(own.size, others.size) * COPY_SHARE;
  };
  return cached(audit.workspace.memo(copiesByFile), file, () => instructionFiles(audit).filter(isCopy));
}

/** A sentence on where new documents go, for whoever names one. */
export function whereDocumentsGo(audit: Audit): string[] {
  const files = audit.inUse.flatMap(residentDocuments).map(({ file }) => file);
  const shared =
    files.find((file) => !isPrivate(audit, file)) ?? files.find(({ real }) => isInside(audit.workspace.root, real));
  const folder = shared && documentFolderOf(audit, shared);
  return folder ? [`New documents go to ${folder}/.`] : [];
}
