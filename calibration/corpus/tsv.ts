import { InputError } from '../../src/errors';
import { readInput } from '../../src/workspace/input';

/** For each column, the values that it may hold. */
type Columns = Record<string, RegExp | readonly string[]>;

type Row<Shape extends Columns> = {
  [Name in keyof Shape]: Shape[Name] extends readonly (infer Value)[] ? Value : string;
};

/** Reads a tab-separated table with a header line, and refuses a cell that its column does not allow. */
export function readTable<const Shape extends Columns>(path: string, columns: Shape): Row<Shape>[] {
  const [header = '', ...lines] = readInput(path).toString().split(/\r?\n/);
  const names = Object.keys(columns);
  if (header !== names.join('\t')) throw new InputError(`${path} must have the columns ${names.join(', ')}`);
  return lines.flatMap((line, index) => {
    if (line === '') return [];
    const cells = line.split('\t');
    const pairs = Object.entries(columns).map(([name, allowed], column) => {
      const cell = cells[column] ?? '';
      if (allowed instanceof RegExp ? allowed.test(cell) : allowed.includes(cell)) return [name, cell];
      throw new InputError(`${path}:${index + 2}: "${cell}" is not a valid ${name}`);
    });
    return [Object.fromEntries(pairs) as Row<Shape>];
  });
}
