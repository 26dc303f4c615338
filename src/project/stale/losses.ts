import type { Block } from '../../markdown/document';
import type { Range } from '../../text/ranges';
import type { History, Step } from '../../workspace/git/history';
import type { SourceFile } from '../../workspace/source-file';
import { isInRecord, pointsOnward, tellsOfRemoval } from '../cited/absence';
import { sentenceAround } from '../cited/look-alikes';

/** Something that a file cites, and the step of history that took it out of the repository. */
export interface Loss {
  file: SourceFile;
  cited: Range & { block: Block };
  step: Step;
  /** True when an arrow after it is known to lead to something other than its successor. */
  hasPlainArrow?: boolean;
}

/**
 * What the file said just before the loss.
 * - `line`: the very same line, which was true until then.
 * - `mention`: the same word, on a line that has changed since.
 * - `later`: nothing of it. The word may stand for something else.
 * - `known`: the line is newer than the loss, and tells of it.
 * - `record`: the line reports past work, and claims nothing of the present.
 */
export type Age = 'line' | 'mention' | 'later' | 'known' | 'record';

const MOST_VERSIONS = 400;

const squeeze = (text: string) => text.replace(/[\s│├└─|]+/g, ' ').trim();

/** How each citation stands to its loss, from one reading of the files' old versions. */
export function agesOf<Item extends Loss>(history: History, losses: readonly Item[]): Map<Item, Age> {
  const nameOf = ({ file, step }: Loss) => `${step.before}:${file.path}`;
  const texts = history.textsOf([...new Set(losses.map(nameOf))].slice(0, MOST_VERSIONS));
  const lines = new Map([...texts].map(([name, text]) => [name, new Set(text.split('\n').map(squeeze))]));
  const ageOf = (loss: Loss): Age => {
    const { file, cited } = loss;
    if (isInRecord(file, cited.block)) return 'record';
    if (!loss.hasPlainArrow && pointsOnward(sentenceAround(file.text, cited, cited.block)[1])) return 'known';
    if (lines.get(nameOf(loss))?.has(squeeze(file.slice(file.lineAround(cited.start))))) return 'line';
    if (tellsOfRemoval(file, cited, cited.block)) return 'known';
    return texts.get(nameOf(loss))?.includes(file.slice(cited)) ? 'mention' : 'later';
  };
  return new Map(losses.map((loss) => [loss, ageOf(loss)]));
}

/** "in commit 1a2b3c4", to end a sentence about a change. */
export function whenOf({ before, after, isOneCommit }: Step): string {
  return after && isOneCommit ? `in commit ${after.slice(0, 7)}` : `after commit ${before.slice(0, 7)}`;
}
