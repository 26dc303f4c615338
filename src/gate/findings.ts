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
  // A fingerprint holds the path, but a fault that has moved to another file with its text is no news.
  const likeness = ({ rule, severity, tokens, message, path }: KnownFinding) =>
    `${rule} ${severity} ${tokens} ${message.replaceAll(path, '')}`;
  const lost = before.findings.filter(({ fingerprint }) => !current.has(fingerprint));
  // A fingerprint holds the marked line too, but a file that does not load is the same fault whatever its first line says.
  const faultOf = ({ rule, severity, path, message }: KnownFinding) => [rule, severity, path, message].join('\n');
  const mayBeReworded = groupBy(
    before.edition === undefined ? [] : lost.filter(({ rule }) => rule.startsWith('load/')),
    faultOf,
  );
  const reworded = new Map(
    findings.flatMap((finding) => {
      const twin = known.has(finding.fingerprint) ? undefined : mayBeReworded.get(faultOf(finding))?.pop();
      return twin ? [[finding, twin] as const] : [];
    }),
  );
  const twins = new Set(reworded.values());
  const gone = groupBy(
    lost.filter((finding) => !twins.has(finding)),
    likeness,
  );
  const hasMoved = (finding: Finding) => {
    const alike = before.edition === undefined ? [] : (gone.get(likeness(finding)) ?? []);
    const index = alike.findIndex(({ path }) => path !== finding.path);
    return index >= 0 && alike.splice(index, 1).length > 0;
  };
  const added = findings.toSorted(byPlace).filter((finding) => {
    const earlier = known.get(finding.fingerprint) ?? reworded.get(finding);
    return earlier ? !isAtLeast(earlier.severity, finding.severity) : !hasMoved(finding);
  });
  const isFromNewerRules = ({ since = 1 }: Finding) => since > (before.edition ?? 1);
  return {
    new: added.filter((finding) => !isFromNewerRules(finding)).map(knownFinding),
    fromNewerRules: added.filter(isFromNewerRules).map(knownFinding),
    fixed: [...gone.values()].flat().sort(byPlace),
    unchanged: findings.length - added.length,
  };
}
