import type { Context, Entry, EntryKind } from '../../harnesses/context';
import { groupBy, sum } from '../../text/collections';
import type { SourceFile } from '../../workspace/source-file';
import { comparedLines, LinePool, steady } from './lines';
import { attribute, listedName, type TextSource } from './sources';

/**
 * - `missing`: predicted, but not sent.
 * - `unexpected`: sent, but not predicted.
 * - `changed`: sent in other words than predicted.
 */
export type DifferenceType = 'missing' | 'unexpected' | 'changed';

export interface Mismatch {
  type: DifferenceType;
  /** Undefined for text that is in none of the copied files. */
  path?: string;
  file?: SourceFile;
  kind?: EntryKind;
  /** `repeat` is text that is both sent and predicted, but not equally often. */
  extent: 'whole' | 'part' | 'repeat';
  lines: string[];
  /** What was sent in the place of the first line. */
  instead?: string;
}

export interface ComparisonInput {
  context: Context;
  /** The prose of the request, and that of the request from an empty repository. */
  sent: string;
  own: string;
  sources: readonly TextSource[];
  /** Gives predicted text the paths that `sent` has. */
  withStandIns(text: string): string;
}

/** How far the agent's words around the files may outgrow their recorded size, in characters. */
const FRAMING_SLACK = 100;
/** Searching within lines takes time in proportion to the request, so the number of searches is bounded. */
const MOST_SEARCHES = 5000;
const SHORTEST_EVIDENCE = 16;

/** Agents put tags around their blocks, more of them for some models. A tag alone says nothing. */
const BARE_TAG = /^<\/?[\w-]+>$/;

interface Predicted {
  entry: Entry;
  lines: string[];
  /** The lines that may share a line of the request with other text. */
  edges: Set<string | undefined>;
  absent: string[];
}

const sizeOf = (lines: readonly string[]) => sum(lines.map((line) => line.length));

/** An entry's text, in the stretches that are sent unbroken. */
function piecesOf({ text, importsAt = [] }: Entry): string[] {
  return [0, ...importsAt].map((start, index) => text.slice(start, importsAt[index]));
}

/** Looks for absent first and last lines within the remaining lines. Gives what is then left. */
function takeWithinLines(predicted: Predicted[], rest: string[]): string[] {
  let text = `\n${rest.join('\n')}\n`;
  let searches = 0;
  const take = (line: string) => {
    const splitsWord = (at: number) => /^[\w-]{2}$/.test(text.slice(at - 1, at + 1));
    let index = -1;
    do index = searches++ < MOST_SEARCHES ? text.indexOf(line, index + 1) : -1;
    while (index !== -1 && (splitsWord(index) || splitsWord(index + line.length)));
    if (index === -1) return false;
    text = `${text.slice(0, index)}\n${text.slice(index + line.length)}`;
    return true;
  };
  for (const one of predicted) one.absent = one.absent.filter((line) => !(one.edges.has(line) && take(line)));
  return comparedLines(text);
}

/** The words that a line starts with, which stay when its end is cut or changed. */
function openingOf(line: string): string {
  return /^\S+(?: [^\s:]+(?::[^\s:]+)*)?/.exec(line)?.[0].slice(0, 40) ?? line;
}

/** Takes out the headers that the agent ends with a label of its own. Gives the allowance that they leave, too. */
function withoutHeaders(headers: string[], lines: string[]): { rest: string[]; unspent: number } {
  const stems = new LinePool(headers.map((header) => header.replace(/:$/, '')));
  const rest = lines.filter((line) => !(line.endsWith('):') && stems.take(line.slice(0, line.lastIndexOf(' (')))));
  return { rest, unspent: sizeOf(headers) - (sizeOf(lines) - sizeOf(rest)) };
}

/** Pairs each entry that was not sent as predicted with the line sent in its place, if any. Gives the other lines. */
function reportAbsent(predicted: Predicted[], sent: LinePool, rest: string[]): [Mismatch[], string[]] {
  const byOpening = groupBy(rest, openingOf);
  const pool = new LinePool(rest);
  const mismatches = predicted.flatMap(({ entry, lines, absent }): Mismatch[] => {
    const [first] = absent;
    if (first === undefined) return [];
    const { path, file, kind } = entry;
    const instead = byOpening.get(openingOf(first))?.shift();
    if (instead !== undefined) pool.take(instead);
    const isRepeat = absent.length * 2 > lines.length && absent.every((line) => sent.held(line));
    const isWhole = sizeOf(absent) >= sizeOf(lines) * 0.95;
    const extent = isRepeat ? 'repeat' : isWhole ? 'whole' : 'part';
    return [{ type: instead ? 'changed' : 'missing', path, file, kind, extent, lines: absent, instead }];
  });
  return [mismatches, pool.rest];
}

/** Takes out the agent's own lines that it reworded or shortened, and gives the rest with how much those grew. */
function withoutReworded(lines: string[], unsent: string[]): { rest: string[]; growth: number } {
  const byOpening = groupBy(unsent, openingOf);
  let growth = 0;
  const rest = lines.filter((line) => {
    const before = byOpening.get(openingOf(line))?.shift();
    if (before !== undefined) growth += Math.max(0, line.length - before.length);
    return before === undefined;
  });
  return { rest, growth };
}

/** Sorts the lines that nothing accounts for by the files that they came from. */
function reportSurplus(
  surplus: string[],
  predicted: Predicted[],
  sources: readonly TextSource[],
  { unsent, allowance }: { unsent: string[]; allowance: number },
): Mismatch[] {
  const origins = attribute(surplus, sources);
  const expected = new Set(predicted.flatMap(({ lines }) => lines));
  const residentFiles = new Set(predicted.flatMap(({ entry }) => (entry.ranges ? entry.file?.real : [])));
  const { rest: unknown, growth } = withoutReworded(surplus, unsent);
  const excess = sizeOf(unknown) + growth - allowance;
  const isUnknown = new Set(unknown);

  const mismatches = [...groupBy(surplus.keys(), (index) => origins[index])].flatMap(
    ([source, indexes]): Mismatch[] => {
      if (!source) return [];
      const { file, names } = source;
      const lines = indexes.map((index) => surplus[index] as string);
      const own = new Set(comparedLines(file.text));
      const share = sizeOf(lines) / sizeOf([...own]);
      // Files quote their agent's words now and then, so a sliver of one needs more evidence than that it occurs.
      const isEvidence = (line: string) => {
        if (!isUnknown.has(line)) return false;
        if (names.includes(listedName(line) ?? '')) return true;
        return line.length >= SHORTEST_EVIDENCE && (excess > 0 || (own.has(line) && residentFiles.has(file.real)));
      };
      const isMostOfIt = share >= 0.5 && (excess > 0 || lines.some((line) => own.has(line)));
      if (!isMostOfIt && !lines.some(isEvidence)) return [];
      const extent = lines.every((line) => expected.has(line)) ? 'repeat' : share >= 0.9 ? 'whole' : 'part';
      return [{ type: 'unexpected', path: file.path, file, extent, lines }];
    },
  );
  // A file that was not predicted brings a header that was not either, so the excess says nothing then.
  if (mismatches.length > 0 || excess <= FRAMING_SLACK) return mismatches;
  return [{ type: 'unexpected', extent: 'whole', lines: unknown.length > 0 ? unknown : surplus }];
}

/**
 * Compares line by line, in both directions. Each predicted line uses up one line of the request. What is left must be
 * the agent's own: in the request from an empty repository, or no more than the words that it puts around the files.
 */
export function compareRequest({
  context,
  sent: request,
  own: reference,
  sources,
  withStandIns,
}: ComparisonInput): Mismatch[] {
  const sent = new LinePool(comparedLines(request));
  const resident = context.entries.filter((entry) => entry.class === 'resident');
  const predicted = resident
    .filter(({ kind }) => kind !== 'framing')
    .map((entry): Predicted => {
      const isSent = (text: string) => comparedLines(withStandIns(text)).every((line) => sent.held(line));
      const text = [entry.text, ...(entry.alternatives ?? [])].find(isSent) ?? entry.text;
      const pieces = piecesOf({ ...entry, text }).map((piece) => comparedLines(withStandIns(piece)));
      const lines = pieces.flat();
      // A line of a list stands alone, unless the agent ends it with words of its own.
      const standsAlone = entry.kind.endsWith('-listing') && entry.text.startsWith('- ') && !lines[0]?.endsWith(':');
      const edges = new Set(standsAlone ? [] : pieces.flatMap((own) => [own[0], own.at(-1)]));
      return { entry, lines, edges, absent: lines.filter((line) => !sent.take(line)) };
    });
  const own = new LinePool(comparedLines(reference), steady);
  const notOwn = sent.rest.filter((line) => !own.take(line));
  const rest = new LinePool(takeWithinLines(predicted, notOwn));

  const framing = resident
    .flatMap((entry) => (entry.kind === 'framing' ? entry.text : (entry.wrap ?? [])))
    .flatMap((text) => comparedLines(withStandIns(text)));
  const headers = withoutHeaders(
    framing.filter((line) => !rest.take(line)),
    rest.rest,
  );
  const allowance = context.framingCharacters + headers.unspent;
  const [absent, surplus] = reportAbsent(
    predicted,
    sent,
    headers.rest.filter((line) => !BARE_TAG.test(line)),
  );
  return [...absent, ...reportSurplus(surplus, predicted, sources, { unsent: own.rest, allowance })];
}
