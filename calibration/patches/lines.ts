import { parsePatch } from 'diff';

interface Line {
  path: string;
  line: number;
  text: string;
}

/** A line as it reads wherever it stands: moving it rewrites the destinations of its links. */
export function wording(line: string): string {
  return line
    .replace(/(\]\(|\]:\s|(?:href|src)=")[^\s)"]*/g, '$1')
    .replace(/^\ufeff/, '')
    .trim();
}

/** The lines with text that a diff removes, with their old places, and those that it adds. */
export function linesOf(diff: Buffer): { removed: Line[]; added: Omit<Line, 'line'>[] } {
  const removed: Line[] = [];
  const added: Omit<Line, 'line'>[] = [];
  for (const { oldFileName = '', newFileName = '', hunks } of parsePatch(diff.toString())) {
    for (const { oldStart, lines } of hunks) {
      let line = oldStart;
      for (const marked of lines) {
        const text = marked.slice(1).trimEnd();
        if (marked[0] === '+') added.push({ path: newFileName.slice(2), text });
        else if (marked[0] === '-' && text !== '') removed.push({ path: oldFileName.slice(2), line, text });
        if (marked[0] === '-' || marked[0] === ' ') line++;
      }
    }
  }
  return { removed, added };
}
