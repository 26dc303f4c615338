import type { LoadClass } from '../../harnesses/context';
import { cached, sum } from '../../text/collections';
import { compareText, plural } from '../../text/words';
import type { Measurement } from '../run/measure';

export type MatrixCell = Record<Exclude<LoadClass, 'ignored'>, number>;

/** A file, or a folder of skills, and its tokens for each agent; undefined where an agent does not read it. */
export interface MatrixRow {
  label: string;
  cells: (MatrixCell | undefined)[];
}

const SKILL_PATH = /^(.*skills)\/.+\/SKILL\.md$/;

/** Who loads what, heaviest first. A file that several names lead to is one row. */
export function filesByAgent(agents: readonly Measurement[], groupsSkills: boolean): MatrixRow[] {
  const rows = new Map<string, { files: Set<string>; cells: MatrixRow['cells'] }>();
  for (const [column, agent] of agents.entries()) {
    for (const loadClass of ['resident', 'onDemand', 'dropped'] as const) {
      for (const { file, path: foundAt, kind, tokens } of agent.entriesOf(loadClass)) {
        const path =
          file?.path ?? (kind === 'framing' || kind === 'folder-tree' ? `(${kind.replace('-', ' ')})` : foundAt);
        const folder = groupsSkills ? SKILL_PATH.exec(path)?.[1] : undefined;
        const row = cached(rows, folder ? `${folder}/` : path, () => ({
          files: new Set<string>(),
          cells: agents.map(() => undefined),
        }));
        const cell = row.cells[column] ?? { resident: 0, onDemand: 0, dropped: 0 };
        cell[loadClass] += tokens;
        row.cells[column] = cell;
        row.files.add(path);
      }
    }
  }
  const weight = ({ cells }: MatrixRow, loadClass: keyof MatrixCell) =>
    sum(cells.map((cell) => cell?.[loadClass] ?? 0));
  return [...rows]
    .map(([key, { files, cells }]) => ({
      label: files.size > 1 ? `${key} (${plural(files.size, 'skill')})` : ([...files][0] as string),
      cells,
    }))
    .sort(
      (a, b) =>
        weight(b, 'resident') - weight(a, 'resident') ||
        weight(b, 'dropped') - weight(a, 'dropped') ||
        compareText(a.label, b.label),
    );
}
