import { InputError } from '../../src/errors';
import { groupBy } from '../../src/text/collections';
import { readTable } from '../corpus/tsv';
import { GROUPS } from './observe';

export type Label = ReturnType<typeof readLabels>[number];

/** `overstated` is true and worth knowing, but not worth a warning. */
export function readLabels(path: string) {
  const labels = readTable(path, {
    id: /^[0-9a-f]{16}$/,
    group: GROUPS,
    rule: /\S/,
    repo: /\S/,
    place: /\S/,
    verdict: ['right', 'overstated', 'wrong'],
    reason: /\S/,
  });
  for (const [id, twins] of groupBy(labels, ({ id }) => id)) {
    if (twins.length > 1) throw new InputError(`${id} has more than one label`);
  }
  return labels;
}
