import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Audit, runAudit } from '../../src/audit/run/audit';
import type { Finding } from '../../src/audit/run/findings';
import { toSession } from '../../src/audit/run/request';
import { openTargets } from '../../src/audit/run/targets';
import { InputError } from '../../src/errors';
import { groupBy } from '../../src/text/collections';
import { shortHash } from '../../src/text/hash';
import { folderOf, type Pinned } from '../corpus/repositories';
import { readTable } from '../corpus/tsv';

export const LIST = join(__dirname, 'repositories.tsv');

export interface Listed extends Pinned {
  /** An application gets an ordinary audit, and a library of skills gets `--registry`. */
  kind: 'app' | 'skills';
}

export const GROUPS = ['warnings', 'notes', 'prose', 'repairs'] as const;
export type Group = (typeof GROUPS)[number];

/** One thing to label: a finding, or the repair that it offers. */
export interface Item {
  repo: string;
  group: Group;
  /** The rule, or the variant of it that has a former name. */
  rule: string;
  id: string;
  finding: Finding;
}

/** For each rule in each repository, so that one mistake made a thousand times does not make the figure. */
const MOST_SAMPLED: Record<Group, number> = { warnings: 5, notes: 3, prose: 2, repairs: 10 };

export function readList(path: string): Listed[] {
  return readTable(path, { repo: /^\w[\w-]*\/[\w.-]+$/, commit: /^[0-9a-f]{40}$/, kind: ['app', 'skills'] });
}

export function cloneOf(corpus: string, repository: Pinned): string {
  const folder = folderOf(corpus, repository);
  // Without its own .git, a folder would be audited as part of whatever repository holds the corpus.
  if (!existsSync(`${folder}/.git`)) throw new InputError(`${folder} is not a clone of ${repository.repo}`);
  return folder;
}

export function auditOf(folder: string, registry = false): Audit {
  const { workspace, cwd, settings } = toSession(openTargets([folder], { global: false, registry }), {});
  return runAudit(workspace, cwd, settings);
}

/** All the items, or `most` of them, evenly spread. */
export function strideSample<Thing>(items: readonly Thing[], most: number): Thing[] {
  if (items.length <= most) return [...items];
  return Array.from({ length: most }, (_, index) => items[Math.floor((index * items.length) / most)] as Thing);
}

function groupsOf({ rule, severity, proposal }: Finding): Group[] {
  const level = severity !== 'info' ? 'warnings' : /^(?:redundant|scope|conflict)\//.test(rule) ? 'prose' : 'notes';
  return proposal?.action === 'repair' ? [level, 'repairs'] : [level];
}

/** Audits one repository, and draws what is to be labelled. */
export function sampleOf(corpus: string, repository: Listed): Item[] {
  const { repo, kind } = repository;
  const items = auditOf(cloneOf(corpus, repository), kind === 'skills').findings.flatMap((finding) =>
    groupsOf(finding).map((group) => {
      const id = shortHash([repo, group, finding.fingerprint].join('\n'));
      return { repo, group, rule: finding.formerRule ?? finding.rule, id, finding };
    }),
  );
  return [...groupBy(items, ({ group, rule }) => `${group} ${rule}`).values()].flatMap((own) =>
    strideSample(own, MOST_SAMPLED[(own[0] as Item).group]),
  );
}
