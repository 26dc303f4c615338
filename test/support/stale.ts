import { auditOf } from './audit';
import { withHistory } from './history';

export const code = (name) =>
  Array.from({ length: 8 }, (_, line) => `export const ${name}${line} = ${line};\n`).join('');
export const SOURCE = { 'src/main.ts': code('main'), 'src/shelf.ts': code('shelf') };
export const guide = (text, more = {}) => ({ ...SOURCE, 'CLAUDE.md': `${text}\n`, ...more });
/** Each tree is whole: what the one before it had, and it lacks, is deleted. */
export const findingsAfter = (...trees) =>
  auditOf(
    withHistory(
      ...trees.map((tree, at) => ({
        ...Object.fromEntries(Object.keys(trees[at - 1] ?? {}).map((path) => [path, null])),
        ...tree,
      })),
    ),
  ).findings;
export const stale = (...commits) =>
  findingsAfter(...commits)
    .filter(({ rule }) => rule.startsWith('stale/'))
    .map(({ severity, file, range }) => `${severity} ${file.slice(range)}`);
