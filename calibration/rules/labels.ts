import { join } from 'node:path';
import { InputError } from '../../src/errors';
import { groupBy } from '../../src/text/collections';
import { readTable } from '../corpus/tsv';

const HASH = /^[0-9a-f]{16}$/;
const PLACE = { repo: /\S/, path: /\S/, line: /^\d+$/ };

/** `overstated` is true and worth knowing, but not worth a warning: it is right only as information. */
export type Verdict = FindingLabel['verdict'];
export type FindingLabel = ReturnType<typeof readFindingLabels>[number];
export type LineLabel = ReturnType<typeof readLineLabels>[number];

export interface Labels {
  /** By the id of the finding. */
  findings: Map<string, FindingLabel>;
  /** By `lineKey`. */
  lines: Map<string, LineLabel>;
}

function readFindingLabels(path: string) {
  return readTable(path, { rule: /\S/, ...PLACE, id: HASH, verdict: ['right', 'overstated', 'wrong'], reason: /\S/ });
}

function readLineLabels(path: string) {
  return readTable(path, {
    ...PLACE,
    hash: HASH,
    verdict: ['redundant', 'not-redundant'],
    kind: ['tour', 'stack', 'style', 'generic', 'boilerplate', 'repeat', 'status', 'blob', 'none'],
    reason: /\S/,
  });
}

/** With the hash in the key, a line whose text has changed has no label. */
export function lineKey({ repo, path, line, hash }: Pick<LineLabel, 'repo' | 'path' | 'line' | 'hash'>): string {
  return `${repo}/${path}:${line} ${hash}`;
}

function indexBy<Label>(labels: Label[], keyOf: (label: Label) => string): Map<string, Label> {
  for (const [key, twins] of groupBy(labels, keyOf)) {
    if (twins.length > 1) throw new InputError(`${key} has more than one label`);
  }
  return new Map(labels.map((label) => [keyOf(label), label]));
}

export function readLabels(folder: string): Labels {
  return {
    findings: indexBy(readFindingLabels(join(folder, 'findings.tsv')), ({ id }) => id),
    lines: indexBy(readLineLabels(join(folder, 'lines.tsv')), lineKey),
  };
}
