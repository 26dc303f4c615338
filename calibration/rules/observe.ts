import { existsSync } from 'node:fs';
import { RULES } from '../../rules';
import { type Audit, runAudit } from '../../src/audit/run/audit';
import { type Finding, removedRanges } from '../../src/audit/run/findings';
import { toSession } from '../../src/audit/run/request';
import { openTargets } from '../../src/audit/run/targets';
import type { RuleLevels } from '../../src/config/settings';
import { InputError } from '../../src/errors';
import { uniqueBy } from '../../src/text/collections';
import { shortHash } from '../../src/text/hash';
import { type Range, textOf } from '../../src/text/ranges';
import { maskSecrets } from '../../src/text/secrets';
import { folderOf, type Half, type Repository } from '../corpus/repositories';
import { type ResidentLine, residentLines } from './lines';

/** An ordinary audit, `--registry` on a library of skills, and the rules that are off by default in either. */
export const RUNS = ['default', 'registry', 'opt-in'] as const;
export type Run = (typeof RUNS)[number];

export interface Observed {
  repo: string;
  half: Half;
  run: Run;
  /** Changes with what the finding claims, and not with its wording or severity. */
  id: string;
  finding: Finding;
}

export interface Observation {
  findings: Observed[];
  lines: ResidentLine[];
}

/** What a finding proposes to take out, else what it points at. */
export function claimedRanges(finding: Finding): Range[] {
  const removed = removedRanges(finding);
  return removed.length > 0 || !finding.range ? removed : [finding.range];
}

function idOf(repo: string, finding: Finding, registry: boolean): string {
  const { file, fingerprint, proposal } = finding;
  const claimed = file ? maskSecrets(textOf(file.text, claimedRanges(finding))) : '';
  const destination = proposal?.action === 'move' ? proposal.destination.to : '';
  return shortHash([repo, registry, fingerprint, destination, claimed].join('\n'));
}

function auditOf(folder: string, registry: boolean, rules?: RuleLevels): Audit {
  const { workspace, cwd, settings } = toSession(openTargets([folder], { global: false, registry }), { rules });
  return runAudit(workspace, cwd, settings);
}

export function observe(corpus: string, repository: Repository): Observation {
  const { repo, half, kind } = repository;
  const folder = folderOf(corpus, repository);
  // Without its own .git, a folder would be audited as part of whatever repository holds the corpus.
  if (!existsSync(`${folder}/.git`)) throw new InputError(`${folder} is not a clone of ${repo}`);
  const optIn: RuleLevels = Object.fromEntries(RULES.filter((rule) => rule.optIn).map(({ name }) => [name, 'on']));
  const observed = (run: Run, registry: boolean, findings: Finding[]) =>
    findings.map((finding) => ({ repo, half, run, id: idOf(repo, finding, registry), finding }));

  const ordinary = auditOf(folder, false);
  const isLibrary = kind === 'skills';
  const optional = (isLibrary ? [false, true] : [false]).flatMap((registry) =>
    auditOf(folder, registry, optIn).findings.filter(({ rule }) => rule in optIn),
  );
  return {
    findings: [
      ...observed('default', false, ordinary.findings),
      ...observed('registry', true, isLibrary ? auditOf(folder, true).findings : []),
      ...uniqueBy(observed('opt-in', false, optional), ({ id }) => id),
    ],
    lines: residentLines(repo, ordinary),
  };
}
