import type { PartChange, TokenChange } from '../audit/run/comparison';
import type { CountedEntry, Measurement } from '../audit/run/measure';
import type { EntryKind } from '../harnesses/context';
import { groupBy, sum } from '../text/collections';
import { clipRanges, textOf } from '../text/ranges';
import { maskSecrets } from '../text/secrets';
import { compareText } from '../text/words';

/** A resident file, or a line of a listing. */
export interface Part {
  path: string;
  kind: EntryKind;
  name?: string;
  tokens: number;
  /** By heading, the tokens of its own text, without that of its subsections. */
  sections?: Record<string, number>;
}

export function partKey({ path, kind, name }: Pick<Part, 'path' | 'kind' | 'name'>): string {
  // A file stays the same part when it is imported instead of read directly.
  return name === undefined && !/-listing$|^framing$|^folder-tree$/.test(kind) ? path : `${kind} ${path} ${name}`;
}

function sectionsOf({ file, ranges }: CountedEntry, agent: Measurement): [string, number][] {
  if (!file?.isLegible || !ranges || !/\.(?:mdc?|markdown|txt)$|rules$/i.test(file.path)) return [];
  const { sections } = file.markdown;
  const byTitle = groupBy(sections, ({ heading }) => heading.content);
  const headings = sections.map(({ heading: { content }, parent }) =>
    parent && byTitle.get(content)?.length !== 1 ? `${parent.heading.content}/${content}` : content,
  );
  const starts = [0, ...sections.map(({ start }) => start)];
  return ['', ...headings].flatMap((heading, index) => {
    const own = { start: starts[index] as number, end: starts[index + 1] ?? file.text.length };
    const text = textOf(file.text, clipRanges(ranges, own));
    return text.trim() === '' ? [] : [[maskSecrets(heading), agent.countText(text, file)]];
  });
}

export function partsOf(agent: Measurement): Part[] {
  const entries = agent.entriesOf('resident').map((entry) => ({ ...entry, path: entry.file?.path ?? entry.path }));
  return [...groupBy(entries, partKey).values()].map((group) => {
    const { path, kind, name } = group[0] as CountedEntry;
    const byHeading = groupBy(
      group.flatMap((entry) => sectionsOf(entry, agent)),
      ([heading]) => heading,
    );
    const sections = [...byHeading].map(([heading, own]) => [heading, sum(own.map(([, tokens]) => tokens))]);
    return {
      path,
      kind,
      name,
      tokens: sum(group.map(({ tokens }) => tokens)),
      sections: sections.some(([heading]) => heading !== '') ? Object.fromEntries(sections) : undefined,
    };
  });
}

export function tokenChange(before = 0, after = 0): TokenChange {
  return { before, after, saved: before - after };
}

export function largestFirst(a: TokenChange, b: TokenChange): number {
  return Math.abs(b.saved) - Math.abs(a.saved);
}

function sectionChanges(earlier: Part | undefined, later: Part | undefined): PartChange['sections'] {
  if (!earlier?.sections && !later?.sections) return [];
  const [before, after] = [earlier, later].map(
    (part) => new Map(Object.entries(part?.sections ?? { '': part?.tokens ?? 0 })),
  );
  return [...new Set([...(after?.keys() ?? []), ...(before?.keys() ?? [])])]
    .map((heading) => ({ heading, ...tokenChange(before?.get(heading), after?.get(heading)) }))
    .filter(({ saved }) => saved !== 0)
    .sort(largestFirst);
}

/** One side's resident parts, and whether the agent can get a file there at all. */
export interface Side {
  parts: readonly Part[];
  reaches(path: string): boolean;
}

export function partChanges(harness: string, earlier: Side, later: Side): PartChange[] {
  const [before, after] = [earlier, later].map(({ parts }) => new Map(parts.map((part) => [partKey(part), part])));
  return [...new Set([...(before?.keys() ?? []), ...(after?.keys() ?? [])])].sort(compareText).flatMap((key) => {
    const [old, now] = [before?.get(key), after?.get(key)];
    const { path, kind, name } = (now ?? old) as Part;
    const tokens = tokenChange(old?.tokens, now?.tokens);
    const sections = sectionChanges(old, now);
    if (tokens.saved === 0 && sections.length === 0) return [];
    const arrival = earlier.reaches(path) ? 'resident' : 'added';
    const departure = later.reaches(path) ? 'onDemand' : 'removed';
    return { harness, path, kind, name, change: old ? (now ? 'edited' : departure) : arrival, ...tokens, sections };
  });
}
