import { groupBy, sum } from '../../text/collections';
import { clipRanges, type Range, textOf } from '../../text/ranges';
import { compareText, plural } from '../../text/words';
import type { CountedEntry, Measurement } from '../run/measure';

/** Something resident, and what it weighs: a file, a listing or a server, or a part of one. */
export interface Weight {
  label: string;
  tokens: number;
  /** For a section: where its heading stands. */
  line?: number;
  range?: Range;
}

export interface ResidentItem extends Weight {
  entries: CountedEntry[];
  /** Its sections, lines of the listing, or tools, heaviest first. */
  parts(): Weight[];
}

const LISTINGS: Partial<Record<CountedEntry['kind'], string>> = {
  'skill-listing': 'skill',
  'command-listing': 'command',
  'agent-listing': 'subagent',
  'rule-listing': 'rule',
};

function heaviestFirst<Item extends Weight>(items: Item[]): Item[] {
  return items.sort((a, b) => b.tokens - a.tokens || compareText(a.label, b.label));
}

/** The sections of the highest rank that really divides the file; a lone title does not. */
function sectionsOf({ file, ranges }: CountedEntry, { tokenizer }: Measurement): Weight[] {
  if (!file?.isLegible || !ranges || !/\.(?:mdc?|markdown|txt)$|rules$/i.test(file.path)) return [];
  const holdsMost = (range: Range) => range.end - range.start > file.text.length * 0.8;
  let sections = file.markdown.sections.filter(({ parent }) => !parent);
  while (sections.some((section) => holdsMost(section) && section.children.length > 0)) {
    sections = sections.flatMap((section) => (holdsMost(section) ? section.children : [section]));
  }
  return sections
    .map(({ heading, start, end }) => ({
      label: heading.content,
      line: heading.line,
      range: { start, end },
      tokens: tokenizer.count(textOf(file.text, clipRanges(ranges, { start, end }))),
    }))
    .filter(({ tokens }) => tokens > 0);
}

function labelOf(entries: CountedEntry[]): string {
  const { kind, name, path, file } = entries[0] as CountedEntry;
  const listed = LISTINGS[kind];
  if (listed) return `listing of ${plural(entries.length, listed)}`;
  if (kind.startsWith('mcp-')) return `MCP server ${name}`;
  if (kind === 'hook') return `${name} hook in ${path}`;
  if (kind === 'framing') return 'headers around your files';
  if (kind === 'folder-tree') return 'tree of the folder';
  return file && file.path !== path ? `${path} -> ${file.path}` : path;
}

/** The resident context as the things a person would name, heaviest first. */
export function residentItems(measurement: Measurement): ResidentItem[] {
  const keyOf = (entry: CountedEntry) => (LISTINGS[entry.kind] ? entry.kind : labelOf([entry]));
  const items = [...groupBy(measurement.entriesOf('resident'), keyOf).values()].map((entries): ResidentItem => {
    const [first] = entries as [CountedEntry];
    const partOf = ({ kind, tool, name, path, tokens }: CountedEntry) => ({
      label: kind === 'mcp-instructions' ? 'instructions' : (tool ?? name ?? path),
      tokens,
    });
    return {
      label: labelOf(entries),
      tokens: sum(entries.map(({ tokens }) => tokens)),
      entries,
      parts: () =>
        heaviestFirst(first.ranges ? sectionsOf(first, measurement) : entries.length > 1 ? entries.map(partOf) : []),
    };
  });
  return heaviestFirst(items);
}
