import { groupBy, isRecord } from '../../text/collections';
import type { ModelRequest } from '../agents/mock';

/** The lines of a text that are not blank, quoted or not, without the white space around them. */
export function comparedLines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '' && line !== '>');
}

function descriptionsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(descriptionsIn);
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    key === 'description' && typeof item === 'string' ? item : descriptionsIn(item),
  );
}

/** All the prose in a request. Several agents list subagents in the description of a tool or of its parameters. */
export function proseOf({ text, tools }: ModelRequest): string {
  return [text, ...descriptionsIn(tools.map(({ definition }) => definition))].join('\n');
}

/** A line without what changes from run to run: ids, times, ports, and the names and order of temporary folders. */
export function steady(line: string): string {
  const masked = line
    .replace(/ctxtare-\w{6}/g, '')
    .replace(/[\da-f]+/g, (run) => (/\d/.test(run) || run.length > 3 ? '0' : run));
  return masked
    .split(/[ ,.]+/)
    .sort()
    .join(' ');
}

/** Lines that can each be taken once. */
export class LinePool {
  private readonly lines: string[];
  private readonly places: Map<string, number[]>;
  private readonly known: Set<string>;

  constructor(
    lines: readonly string[],
    private readonly keyOf: (line: string) => string = String,
  ) {
    this.lines = [...lines];
    this.places = groupBy([...lines.keys()].reverse(), (index) => keyOf(lines[index] as string));
    this.known = new Set(lines);
  }

  take(line: string): boolean {
    const index = this.places.get(this.keyOf(line))?.pop();
    if (index !== undefined) this.lines[index] = '';
    return index !== undefined;
  }

  /** Whether the pool ever held this line. */
  held(line: string): boolean {
    return this.known.has(line);
  }

  /** The lines that were not taken, in order. */
  get rest(): string[] {
    return this.lines.filter((line) => line !== '');
  }
}
