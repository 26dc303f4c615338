import { sharedVocabulary } from '../text/vocabulary';
import { basename, dirname, resolveFrom } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { faultIn } from './faults';
import type { Ledger } from './ledger';

interface Shadow {
  /** The file that the agent takes instead. */
  winner: SourceFile;
  cause: string;
  remedy: string;
  /** True when nobody would arrange it so on purpose, as with a personal or an empty file. */
  isAccident: boolean;
  recording?: string;
}

/** A file this short that names another is a signpost to it. */
const LONGEST_SIGNPOST = 600;
const MOST_WORDS_OF_A_LINK = 3;
const LEAST_MISSING_SHARE = 0.25;
const SHARE_OF_A_VARIANT = 0.85;

function pointsAt(file: SourceFile, other: SourceFile): boolean {
  return file.text.trim().length <= LONGEST_SIGNPOST && file.text.includes(basename(other.path));
}

function opensWithPointer(file: SourceFile, other: SourceFile): boolean {
  const first = file.markdown.blocks.find(({ type }) => type !== 'heading');
  return first?.type === 'paragraph' && first.content.includes(basename(other.path));
}

/** A bare path or link was meant to bring the file in. A sentence sends the agent to read it, which it can. */
function isFailedImport(file: SourceFile, other: SourceFile): boolean {
  const words = file.text.replace(/^#.*/gm, '').match(/\S+/g) ?? [];
  return pointsAt(file, other) && words.length <= MOST_WORDS_OF_A_LINK;
}

/** The lines of a file that no resident entry holds. */
function missingLines(ledger: Ledger, file: SourceFile): string {
  const linesOf = (text: string) => text.split('\n').map((line) => line.trim());
  const sent = new Set(ledger.entries.flatMap((entry) => (entry.class === 'resident' ? linesOf(entry.text) : [])));
  return linesOf(file.text)
    .filter((line) => line !== '' && !sent.has(line))
    .join('\n');
}

/** Notes an instruction file that another one hides. A copy of what is sent, or a signpost to it, is no loss. */
export function addShadowed(ledger: Ledger, path: string, file: SourceFile, shadow: Shadow): void {
  const { winner, cause, remedy, isAccident, recording } = shadow;
  ledger.addFile(path, file, { kind: 'instructions', class: 'dropped', reason: cause, remedy });
  const affected = missingLines(ledger, file);
  if (affected.length <= file.text.length * LEAST_MISSING_SHARE || pointsAt(file, winner)) return;
  // A link that was checked out as text is a fault of its own, and the cause of this one.
  if (resolveFrom(dirname(winner.real), winner.text.trim()) === file.real) return;
  const mayBeMeant = !isAccident && !isFailedImport(winner, file);
  // It opens by sending its own readers to the other file, so an import would lead in a circle.
  if (mayBeMeant && opensWithPointer(file, winner)) return;
  // The owner keeps one text in two wordings, and an import would send both.
  if (mayBeMeant && sharedVocabulary(file.text, winner.text) >= SHARE_OF_A_VARIANT) return;
  ledger.fault(faultIn(file, file.lineAround(0), { kind: 'shadowed', cause, remedy, affected, mayBeMeant, recording }));
}
