import { InputError } from '../../src/errors';
import { groupBy } from '../../src/text/collections';
import { readTable } from '../corpus/tsv';

export type Label = ReturnType<typeof readLabels>[number];

/** `flawed` hides nothing that most tasks need, but its pointer is poor or it leaves a text in pieces. */
export function readLabels(path: string) {
  const labels = readTable(path, {
    repo: /\S/,
    path: /\S/,
    line: /^\d+$/,
    kind: ['deleted', 'move'],
    rule: /\S/,
    id: /^[0-9a-f]{16}$/,
    verdict: ['safe', 'flawed', 'harmful'],
    reason: /\S/,
  });
  for (const [id, twins] of groupBy(labels, ({ id }) => id)) {
    if (twins.length > 1) throw new InputError(`${path}: ${id} has more than one label`);
  }
  return labels;
}
