import { uncheckedOf } from '../audit/library/unchecked';
import type { Audit } from '../audit/run/audit';
import type { Finding } from '../audit/run/findings';
import { measureWaste } from '../audit/scores/waste';
import type { Outcome } from '../audit/views/outcome';
import { formatNumber, plural } from '../text/words';
import { describeUnchecked, type TextOptions } from './figures';
import { byCause, countFindings, isSuggestion } from './findings';
import { inertLine } from './terminal';

const MOST_PATHS = 3;

function waste({ findings, agents: [agent] }: Audit, { colors }: TextOptions): string {
  const { tokens, percent } = measureWaste(agent, findings);
  const share = `${formatNumber(tokens)} of ${plural(agent.total('resident'), 'resident token')}, ${percent.toFixed(1)}%`;
  return `Waste: ${share}. ${colors.dim('This counts only text that is proved redundant.')}`;
}

function isFixedUnasked({ proposal, evidence }: Finding): boolean {
  return (
    evidence === 'enforced' && !!proposal && !proposal.needsChoice && !['move', 'archive'].includes(proposal.action)
  );
}

function quoted(word: string): string {
  return /^[\p{L}\p{N}_./:=@,\\-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The arguments that audit the same again. Paths start at the repository's root, so that no report shows the checkout. */
function scopeOf({ workspace, cwd, settings: { focus, harnesses = [] } }: Audit): string[] {
  const folder = focus?.on === 'library' ? focus.folder : cwd;
  const paths = focus?.on === 'files' ? focus.files : folder === workspace.root ? [] : [folder];
  return [
    ...(paths.length > MOST_PATHS ? ['FILES'] : paths.map((path) => quoted(workspace.display(path)))),
    ...(focus?.on === 'library' ? ['--registry'] : []),
    ...harnesses.flatMap((id) => ['--harness', id]),
  ];
}

/** The command that does most for the gravest findings, and what it does. */
function nextStep({ audit, files, library }: Outcome, { verbose }: TextOptions): [string, string] {
  const { findings } = audit;
  const grave = findings.filter(({ severity }) => severity !== 'info');
  const scope = scopeOf(audit)
    .map((word) => ` ${word}`)
    .join('');
  const fixable = (grave.length > 0 ? grave : findings).filter(isFixedUnasked);
  const canShrink = grave.length === 0 && !files && !library && findings.some(isSuggestion);
  if (canShrink) return [`ctxtare shrink${scope}`, 'to choose what to move or delete'];
  if (fixable.length > 0)
    return [`ctxtare${scope} --fix`, `to print a patch for ${formatNumber(fixable.length)} of them`];
  if (grave.length === 0 && !verbose && !files) return [`ctxtare${scope} --verbose`, 'to read the notes in full'];
  return [`ctxtare --explain ${findings[0]?.rule}`, 'to read about the first one'];
}

/** The end of the report. Its last line has what was found and the one command to run next. */
export function renderVerdict(outcome: Outcome, options: TextOptions): string[] {
  const { audit, files, library, projection } = outcome;
  const { findings, workspace } = audit;
  const { colors } = options;
  if (findings.length === 0) {
    const isWhole = !workspace.gaps.some(({ failed }) => failed);
    const unchecked = uncheckedOf(audit);
    if (isWhole && unchecked) {
      const command = colors.bold(inertLine(['ctxtare', ...scopeOf(audit), '--registry'].join(' ')));
      return [`No findings in what loads here. Run \`${command}\` to check ${describeUnchecked(unchecked)}.`];
    }
    return [isWhole ? colors.green('All clear: no findings.') : 'No findings in what could be read.'];
  }
  const grave = findings.filter(({ severity }) => severity !== 'info');
  const causes = byCause(grave).length;
  const toFix = causes < grave.length ? `: ${plural(causes, 'thing')} to fix` : '';
  const [command, purpose] = nextStep(outcome, options);
  return [
    ...(files || library ? [] : [waste(audit, options)]),
    ...(projection
      ? [`With the patch: ${formatNumber(projection.before)} resident tokens become ${formatNumber(projection.after)}.`]
      : []),
    `Found ${countFindings(findings)}${toFix}. Run \`${colors.bold(inertLine(command))}\` ${purpose}.`,
  ];
}
