/**
 * No piece of either encoding runs on past such a line break, so the text before it is counted alike whatever follows.
 * Blank lines stay with the line above, and so does a line that starts with a slash, which o200k joins to a symbol before it.
 */
const LINE_END = /\n(?=[ \t]*[^\s\u0085/])/g;

/** Enough for the largest audit's resident files; a library of skills would otherwise keep all its text. */
const MOST_LINES = 20_000;

/**
 * A figure that adds up over lines, and is worked out once for each.
 * An audit counts the same line many times: in its file, in its section, in a finding, and in a copy for another agent.
 */
export class LineSums {
  private readonly known = new Map<string, number>();

  constructor(private readonly measure: (line: string) => number) {}

  of(text: string): number {
    let total = 0;
    for (let start = 0, end = 0; start < text.length; start = end) {
      LINE_END.lastIndex = start;
      end = LINE_END.test(text) ? LINE_END.lastIndex : text.length;
      const line = text.slice(start, end);
      total += this.known.get(line) ?? this.remember(line, this.measure(line));
    }
    return total;
  }

  remember(line: string, figure: number): number {
    if (this.known.size >= MOST_LINES) this.known.clear();
    this.known.set(line, figure);
    return figure;
  }
}
