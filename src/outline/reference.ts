import { InputError } from '../errors';
import { uniqueBy } from '../text/collections';
import { Lines } from '../text/lines';
import { formatNumber, plural } from '../text/words';
import { decodeText, detectEncoding } from '../workspace/decode';
import { readInput } from '../workspace/input';
import { absolutePath } from '../workspace/paths';
import { outlineOf } from './outline';
import { type ShrunkOutline, shrinkOutlines } from './shrink';

export interface KeptFile {
  path: string;
  lineCount: number;
  text: string;
}

export interface Reference {
  kept: KeptFile[];
  outlines: ShrunkOutline[];
}

export interface ReferenceOptions {
  keep: readonly string[];
  budget?: number;
  /** The tokens that a reference takes once it is written out. */
  weigh(reference: Reference): number;
}

function keptFile(path: string): KeptFile {
  const bytes = readInput(path);
  if (detectEncoding(bytes) === 'binary') throw new InputError(`cannot keep ${path}: it is not text`);
  const text = decodeText(bytes);
  return { path, lineCount: new Lines(text).count, text };
}

/** The files to keep, whole, and outlines of the others, which shrink until everything fits the budget. */
export function referenceTo(paths: readonly string[], { keep, budget, weigh }: ReferenceOptions): Reference {
  const kept = uniqueBy(keep, absolutePath).map(keptFile);
  const others = uniqueBy([...keep, ...paths], absolutePath).slice(kept.length);
  const whole = others.map((path) => outlineOf(path, readInput(path)));
  const fits = (outlines: ShrunkOutline[]) => budget === undefined || weigh({ kept, outlines }) <= budget;
  const outlines = shrinkOutlines(whole, fits);
  if (budget === undefined || fits(outlines)) return { kept, outlines };
  const least = [kept.length > 0 && 'the kept files', others.length > 0 && 'the names of the outlined files'];
  throw new InputError(
    `a budget of ${plural(budget, 'token')} is too small: ${least.filter(Boolean).join(' and ')} take ${formatNumber(weigh({ kept, outlines }))}`,
  );
}
