import type { Comparison, KnownFinding } from '../audit/run/comparison';
import { type Finding, isAtLeast } from '../audit/run/findings';
import { groupBy } from '../text/collections';
import { compareText } from '../text/words';
import type { Baseline } from './baseline';
import { knownFinding } from './record';

/** It is about one change, so no baseline keeps it. */
export const LOSS = 'load/no-longer-reached';

/** Takes out the losses whose cause another finding in the same file states. */
export function withoutExplainedLosses(findings: readonly Finding[], before: Baseline): Finding[] {
  const known = new Set(before.findings.map(({ fingerprint }) => fingerprint));
  const causes = groupBy(
    findings.filter(
      ({ rule, severity, fingerprint }) =>
        /^(?:load|skill)\//.test(rule) && rule !== LOSS && severity !== 'info' && !known.has(fingerprint),
    ),
    ({ path }) => path,
  );
  const isExplained = ({ path, harnesses }: Finding) =>
    harnesses.every((id) => causes.get(path)?.some((cause) => cause.harnesses.includes(id)));
  return findings.filter((finding) => finding.rule !== LOSS || !isExplained(finding));
}

function byPlace(a: KnownFinding, b: KnownFinding): number {
  return compareText(a.path, b.path) || compareText(a.rule, b.rule) || compareText(a.fingerprint, b.fingerprint);
}

/** Sorts a run's findings into the known and the new. */
export function sortFindings(
  before: Baseline,
  findings: readonly Finding[],
): Pick<Comparison, 'new' | 'fromNewerRules' | 'fixed' | 'unchanged'> {
  const known = new Map(before.findings.map((finding) => [finding.fingerprint, finding]));
  const current = new Set(findings.map(({ fingerprint }) => fingerprint));
  const likeness = ({ rule, severity, message, path }: KnownFinding) =>
    `${rule} ${severity} ${message.replaceAll(path, '')}`;
  const gone = groupBy(
    before.findings.filter(({ fingerprint }) => !current.has(fingerprint)),
    likeness,
  );
  // A fingerprint holds the path and the marked line. A fault that has moved with its text is no news, nor is a file
  // that still fails to load after that line was edited.
  const takesOver = (finding: Finding) => {
    const alike = before.edition === undefined ? [] : (gone.get(likeness(finding)) ?? []);
    const index = alike.findIndex(({ path, tokens }) =>
      path === finding.path ? finding.rule.startsWith('load/') : tokens === finding.tokens,
    );
    return index >= 0 && alike.splice(index, 1).length > 0;
  };
  const added = findings.toSorted(byPlace).filter((finding) => {
    const earlier = known.get(finding.fingerprint);
    return earlier ? !isAtLeast(earlier.severity, finding.severity) : !takesOver(finding);
  });
  const isFromNewerRules = ({ since = 1 }: Finding) => since > (before.edition ?? 1);
  return {
    new: added.filter((finding) => !isFromNewerRules(finding)).map(knownFinding),
    fromNewerRules: added.filter(isFromNewerRules).map(knownFinding),
    fixed: [...gone.values()].flat().sort(byPlace),
    unchanged: findings.length - added.length,
  };
}
