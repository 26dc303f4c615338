import { stripVTControlCharacters } from 'node:util';
import { displayWidth } from '../text/width';

/** Lines of aligned columns. `align` has a letter per column: `l` for left, `r` for right. */
export function table(rows: readonly (readonly string[])[], align: string): string[] {
  const widthOf = (cell: string) => displayWidth(cell.includes('\x1b') ? stripVTControlCharacters(cell) : cell);
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  return rows.map((row) =>
    row
      .map((cell, column) => {
        const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cell));
        return align[column] === 'r' ? padding + cell : cell + padding;
      })
      .join('  ')
      .trimEnd(),
  );
}
