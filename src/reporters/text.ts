import type { Audit } from '../audit/run/audit';
import type { Outcome } from '../audit/views/outcome';
import { unmeasuredOf } from '../audit/views/report';
import { groupBy } from '../text/collections';
import { listOf } from '../text/words';
import { renderComparison } from './comparison';
import { indent, renderFigures, type TextOptions } from './figures';
import { renderFindings } from './findings';
import { renderFolders } from './folders';
import { renderLibrary } from './library';
import { renderMatrix } from './matrix';
import { inertLine } from './terminal';
import { renderVerdict } from './verdict';
import { renderFileChecks } from './why';

const MOST_UNMEASURED = 4;
const MOST_OF_A_FILE_IN_FULL = 4;

function unmeasured({ agents }: Audit, { colors, verbose }: TextOptions): string[] {
  const byReason = [...groupBy(agents.flatMap(unmeasuredOf), ({ reason }) => reason)];
  const lines = byReason.map(([reason, items]) =>
    inertLine(`${listOf([...new Set(items.map(({ name }) => name))], verbose ? undefined : 6)}: ${reason}`),
  );
  const shown =
    verbose || lines.length <= MOST_UNMEASURED + 1
      ? lines
      : [...lines.slice(0, MOST_UNMEASURED), `${lines.length - MOST_UNMEASURED} more; --verbose lists them`];
  return shown.length > 0 ? [colors.bold('Unmeasured, so not in these figures'), ...indent(shown), ''] : [];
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
  // Someone who checks one file wants to read its notes too.
  const isInFull = options.verbose || (!!outcome.files && audit.findings.length <= MOST_OF_A_FILE_IN_FULL);
  const lines = comparison
    ? [...unmeasured(audit, options), ...renderComparison(comparison, audit, options)]
    : [
        ...figures(outcome, options),
        ...unmeasured(audit, options),
        ...renderFindings(audit.findings, options.colors, isInFull),
        ...renderVerdict(outcome, options),
      ];
  return lines.join('\n');
}
