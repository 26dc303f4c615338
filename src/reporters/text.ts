import type { Audit } from '../audit/run/audit';
import { measureWaste } from '../audit/scores/waste';
import type { Outcome } from '../audit/views/outcome';
import { unmeasuredOf } from '../audit/views/report';
import { groupBy } from '../text/collections';
import { formatNumber, listOf, plural } from '../text/words';
import { renderComparison } from './comparison';
import { indent, renderFigures, type TextOptions } from './figures';
import { countFindings, renderFindings } from './findings';
import { renderFolders } from './folders';
import { renderLibrary } from './library';
import { renderMatrix } from './matrix';
import { inertLine } from './terminal';
import { renderFileChecks } from './why';

const MOST_UNMEASURED = 4;

function unmeasured({ agents }: Audit, { colors, verbose }: TextOptions): string[] {
  const byReason = [...groupBy(agents.flatMap(unmeasuredOf), ({ reason }) => reason)];
  const lines = byReason.map(([reason, items]) =>
    inertLine(`${listOf([...new Set(items.map(({ name }) => name))], verbose ? undefined : 6)}: ${reason}`),
  );
  const shown =
    verbose || lines.length <= MOST_UNMEASURED + 1
      ? lines
      : [...lines.slice(0, MOST_UNMEASURED), `${lines.length - MOST_UNMEASURED} more; --verbose lists them`];
  return shown.length > 0 ? [colors.bold('Unmeasured, and not in the figures'), ...indent(shown), ''] : [];
}

function waste({ findings, agents: [agent] }: Audit, { colors }: TextOptions): string[] {
  const { tokens, percent, unverifiedTokens } = measureWaste(agent, findings);
  const share = `${formatNumber(tokens)} of ${plural(agent.total('resident'), 'resident token')}, ${percent.toFixed(1)}%`;
  const unverified = `Unverified: ${plural(unverifiedTokens, 'token')} more could go or load on demand, on a reading of the prose.`;
  return [
    `Waste: ${share}. ${colors.dim('It is what can be shown to be removable, not a quality score.')}`,
    ...(unverifiedTokens > 0 ? [unverified] : []),
  ];
}

function projected({ before, after }: NonNullable<Outcome['projection']>): string {
  return `With the patch: ${formatNumber(before)} resident tokens become ${formatNumber(after)}.`;
}

function verdict(outcome: Outcome, options: TextOptions): string[] {
  const { audit, files, library } = outcome;
  const { findings, workspace } = audit;
  const { colors } = options;
  if (findings.length === 0) {
    const isWhole = !workspace.gaps.some(({ failed }) => failed);
    return [isWhole ? colors.green('All clear: no findings.') : 'No findings in what could be read.'];
  }
  const hasPatch = findings.some(({ proposal }) => proposal);
  const next =
    hasPatch && !files && !library
      ? 'ctxtare plan --demote lists the changes; --fix prints a patch.'
      : hasPatch
        ? '--fix prints a patch.'
        : 'ctxtare --explain RULE tells more.';
  return [
    ...(files || library ? [] : waste(audit, options)),
    ...(outcome.projection ? [projected(outcome.projection)] : []),
    `Found ${countFindings(findings)}. ${colors.dim(next)}`,
  ];
}

function figures({ audit, files, library, folders }: Outcome, options: TextOptions): string[] {
  if (files) return renderFileChecks(files, audit, options);
  if (library) return renderLibrary(library, audit, options);
  if (folders) return renderFolders(folders, audit, options);
  return renderFigures(
    audit,
    options,
    audit.settings.harnesses?.includes('all') ? renderMatrix(audit, options) : undefined,
  );
}

export function renderText(outcome: Outcome, options: TextOptions): string {
  const { audit, comparison } = outcome;
  const lines = comparison
    ? [...unmeasured(audit, options), ...renderComparison(comparison, audit, options)]
    : [
        ...figures(outcome, options),
        ...unmeasured(audit, options),
        ...renderFindings(audit.findings, options.colors, options.verbose),
        ...verdict(outcome, options),
      ];
  return lines.join('\n');
}
