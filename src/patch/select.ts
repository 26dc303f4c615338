import { rulesCalled } from '../../rules';
import { allRules } from '../../rules/registry';
import type { Audit } from '../audit/run/audit';
import type { Finding } from '../audit/run/findings';
import { InputError } from '../errors';
import { didYouMean } from '../text/suggest';
import { isMove, type Proposed } from './change';
import { withoutJudgement } from './unasked';

export interface PatchOptions {
  /** Also move text to where it loads on demand, and logs to an archive. */
  demote?: boolean;
  /** Rules, families of rules, or fingerprints. */
  only?: string[];
}

const FINGERPRINT = /^[0-9a-f]{6,16}$/;

export function proposals(findings: readonly Finding[]): Proposed[] {
  return findings.filter((finding): finding is Proposed => finding.proposal !== undefined);
}

/** A judgement of prose is ground enough to move text, which loses nothing, but not to delete or reword it. */
export function needsJudgement({ proposal, evidence }: Proposed): boolean {
  return evidence === 'heuristic' && (proposal.action === 'delete' || proposal.action === 'reference');
}

function rulesPickedBy(word: string): string[] {
  const family = `${word.replace(/\/\*?$/, '')}/`;
  const rules = [...rulesCalled(word), ...allRules().filter(({ name }) => name.startsWith(family))];
  if (rules.length > 0) return rules.map(({ name }) => name);
  const names = allRules().map(({ name }) => name);
  throw new InputError(`--only ${word} is neither a rule nor a fingerprint${didYouMean(word, names)}`);
}

/** Which proposals the options ask for. */
export class Selection {
  private readonly rules: Set<string> | undefined;
  private readonly fingerprints: string[];

  constructor(private readonly options: PatchOptions) {
    const words = (options.only ?? []).flatMap((list) => list.split(',')).map((word) => word.trim());
    this.fingerprints = words.filter((word) => FINGERPRINT.test(word));
    if (words.length > 0) this.rules = new Set(words.filter((word) => !FINGERPRINT.test(word)).flatMap(rulesPickedBy));
  }

  /** Fingerprints hold for the unchanged files only: once a finding is gone, its twin takes over its fingerprint. */
  private picks({ rule, fingerprint }: Finding, isUnchanged: boolean): boolean {
    if (!this.rules || this.rules.has(rule)) return true;
    return isUnchanged && this.fingerprints.some((start) => fingerprint.startsWith(start));
  }

  /** What the options cover, whether or not it needs the owner's choice. */
  covered(findings: readonly Finding[], isUnchanged: boolean): Proposed[] {
    return proposals(findings).filter(
      (finding) => this.picks(finding, isUnchanged) && (this.options.demote || !isMove(finding)),
    );
  }

  /** What a patch is to do. Naming a rule or a fingerprint is the owner's choice. */
  from(audit: Audit, isUnchanged: boolean): Proposed[] {
    const covered = this.covered(audit.findings, isUnchanged).filter((finding) => !needsJudgement(finding));
    return this.rules ? covered : withoutJudgement(audit, covered);
  }

  /** Of some proposals that a change has raised, those that may follow it. */
  followUps(audit: Audit, raised: readonly Proposed[]): Proposed[] {
    const named = raised.filter(({ rule }) => this.rules?.has(rule));
    return [
      ...named,
      ...withoutJudgement(
        audit,
        raised.filter((finding) => !named.includes(finding)),
      ),
    ];
  }

  /** Why `--only` gives less than its user expects. */
  notes(findings: readonly Finding[]): string[] {
    if (!this.rules) return [];
    const notes = this.fingerprints.flatMap((start) => {
      const found = findings.find(({ fingerprint }) => fingerprint.startsWith(start));
      if (!found) return [`no finding has the fingerprint ${start}`];
      return found.proposal ? [] : [`${start} (${found.rule}) has no change with one right answer`];
    });
    const picked = proposals(findings).filter((finding) => this.picks(finding, true));
    if (!this.options.demote && picked.some(isMove)) notes.push('--only picks a move, which needs --demote');
    if (picked.some(needsJudgement)) notes.push('--only picks a heuristic finding, whose text no patch deletes');
    return notes;
  }
}
