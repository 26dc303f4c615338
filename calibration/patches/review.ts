import { parsePatch } from 'diff';
import type { Change, Patch } from '../../src/patch';
import { shortHash } from '../../src/text/hash';

/** A deleted line, or a move with its text, for someone to label. */
export interface Exhibit {
  /** The same for as long as the place, the text and the destination are. */
  id: string;
  kind: 'deleted' | 'move';
  repository: string;
  path: string;
  line: number;
  endLine: number;
  /** `tidying` for a heading, fence or label that went because its content did. */
  rule: string;
  destination?: Change['destination'];
  text: string;
}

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

/** Read from the diff itself, so that every line that is lost shows, whatever took it. */
export function exhibitsOf(repository: string, patch: Patch): Exhibit[] {
  const { removed, added } = linesOf(patch.diff());
  const arrived = new Set(added.map(({ path, text }) => `${path}\n${wording(text)}`));
  const carries = ({ destination }: Change, { text }: Line) => arrived.has(`${destination?.path}\n${wording(text)}`);
  const covers = (change: Change, { path, line }: Line) =>
    change.path === path && change.line <= line && line <= change.endLine;
  const exhibit = (fields: Omit<Exhibit, 'id' | 'repository'>): Exhibit => ({
    id: shortHash(JSON.stringify([repository, fields.kind, fields.path, fields.line, fields.text, fields.destination])),
    repository,
    ...fields,
  });
  const deleted = removed.flatMap((line) => {
    const causes = patch.changes.filter((change) => covers(change, line));
    const isMoved = causes.some((change) => carries(change, line));
    if (isMoved || causes.some(({ action }) => action === 'repair' || action === 'reference')) return [];
    return exhibit({ kind: 'deleted', ...line, endLine: line.line, rule: causes[0]?.rule ?? 'tidying' });
  });
  const moves = patch.changes
    .filter(({ destination }) => destination)
    .map((change) => {
      const { path, line, endLine, rule, destination } = change;
      const text = removed.flatMap((own) => (covers(change, own) && carries(change, own) ? own.text : [])).join('\n');
      return exhibit({ kind: 'move', path, line, endLine, rule, destination, text });
    });
  return [...deleted, ...moves];
}
