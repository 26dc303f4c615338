import { createHash } from 'node:crypto';
import type { MeasuredAgents } from '../../src/audit/run/measure-agents';
import { groupBy, uniqueBy } from '../../src/text/collections';
import { shortHash } from '../../src/text/hash';
import { maskSecrets } from '../../src/text/secrets';
import { compareText } from '../../src/text/words';
import type { SourceFile } from '../../src/workspace/source-file';

export const LINES_DRAWN = 300;
const SEED = 'ctxtare recall 1';

export interface ResidentLine {
  repo: string;
  file: SourceFile;
  line: number;
}

/** The non-blank lines that any agent in use sends word for word, each once. */
export function residentLines(repo: string, { inUse }: MeasuredAgents): ResidentLine[] {
  const entries = inUse.flatMap(({ context }) => context.entries).filter((entry) => entry.class === 'resident');
  const lines = entries.flatMap(({ file, ranges = [] }) =>
    ranges.flatMap(({ start, end }) => {
      if (!file) return [];
      const first = file.lines.lineAt(start);
      const pieces = file.text.slice(start, end).split('\n');
      return pieces.flatMap((piece, index) => (piece.trim() ? [{ repo, file, line: first + index }] : []));
    }),
  );
  return uniqueBy(lines, placeOfLine);
}

export function placeOfLine({ repo, file, line }: ResidentLine): string {
  return `${repo}/${file.path}:${line}`;
}

export function hashOfLine({ file, line }: ResidentLine): string {
  return shortHash(maskSecrets(file.lines.textOf(line)).trim());
}

/**
 * The repositories take turns, so that a huge file weighs no more than a small one. Each gives its lines in the order
 * of a seeded hash of their places, so a line that stops being resident changes the draw by that line alone.
 */
export function drawLines(lines: readonly ResidentLine[], count = LINES_DRAWN): ResidentLine[] {
  const shuffled = lines
    .map((line) => ({
      line,
      lot: createHash('sha256')
        .update(`${SEED}\n${placeOfLine(line)}`)
        .digest('hex'),
    }))
    .sort((a, b) => compareText(a.lot, b.lot));
  return [...groupBy(shuffled, ({ line }) => line.repo).values()]
    .flatMap((own) => own.map((drawn, turn) => ({ ...drawn, turn })))
    .sort((a, b) => a.turn - b.turn || compareText(a.lot, b.lot))
    .slice(0, count)
    .map(({ line }) => line)
    .sort((a, b) => compareText(a.repo, b.repo) || compareText(a.file.path, b.file.path) || a.line - b.line);
}
