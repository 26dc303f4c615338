import type { Audit } from '../../audit/run/audit';
import { type Comparison, type KnownFinding, newFindings } from '../../audit/run/comparison';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, shorten } from '../../text/words';
import { getTokenizer } from '../../tokens';
import { indent, type TextOptions } from '../figures';
import { inBrief, renderFindings } from '../findings';
import { table } from '../table';
import { inertLine } from '../terminal';
import {
  changeRows,
  comparisonVerdict,
  describeChange,
  describeLimit,
  describeSection,
  labelOfAgent,
  NEWER_RULES,
  remarksOf,
  signed,
  startsOf,
} from './wording';

const MOST_LISTED = 8;
const MOST_SECTIONS = 3;
const WIDEST_LABEL = 60;

function safe(text: string): string {
  return inertLine(maskSecrets(text));
}

function block(title: string, lines: string[], { colors }: TextOptions): string[] {
  return lines.length > 0 ? [colors.bold(title), ...indent(lines), ''] : [];
}

/** The first few of a list as lines, and a count of the rest. */
function firstOf<Item>(
  items: readonly Item[],
  { verbose, colors }: TextOptions,
  render: (shown: readonly Item[]) => string[],
): string[] {
  if (verbose || items.length <= MOST_LISTED + 1) return render(items);
  return [
    ...render(items.slice(0, MOST_LISTED)),
    colors.dim(`${formatNumber(items.length - MOST_LISTED)} more; --verbose lists them`),
  ];
}

function totals(comparison: Comparison, options: TextOptions): string[] {
  const { colors } = options;
  const { maxGrowth, compliance } = comparison;
  const rows = startsOf(comparison).map((start) => {
    const change = (start.saved > 0 ? colors.green : String)(describeChange(start, comparison));
    const limit = start.overLimit && maxGrowth ? colors.red(`, past the limit of ${describeLimit(maxGrowth)}`) : '';
    const { label, exact } = getTokenizer(start.tokenizer);
    return [
      labelOfAgent(start.harness) + (start.cwd ? `, started in ${safe(start.cwd)}` : ''),
      formatNumber(start.before),
      formatNumber(start.after),
      change + limit,
      colors.dim(`${label}, ${exact ? 'exact' : 'estimated'}`),
    ];
  });
  return [
    ...firstOf(rows, options, (shown) => table([['', 'before', 'after'].map(colors.dim), ...shown], 'lrrll')),
    ...(compliance ? [`Compliance: ${compliance.before} before, ${compliance.after} after, of 100`] : []),
  ];
}

function changes(comparison: Comparison, options: TextOptions): string[] {
  const { colors, verbose } = options;
  const brief = (text: string) => shorten(safe(text), WIDEST_LABEL);
  return firstOf(changeRows(comparison), options, (shown) =>
    table(
      shown.flatMap(({ part, label, change, agents }) => [
        [signed(part), brief(label), change, colors.dim(agents)],
        ...part.sections.slice(0, verbose ? undefined : MOST_SECTIONS).map((section) => {
          const [heading, how] = describeSection(section);
          return [signed(section), `  ${brief(heading)}`, how].map(colors.dim);
        }),
      ]),
      'rlll',
    ),
  );
}

export function renderComparison(comparison: Comparison, audit: Audit, options: TextOptions): string[] {
  const { colors, verbose } = options;
  const { against, fixed, fromNewerRules } = comparison;
  const listed = (findings: KnownFinding[]) =>
    firstOf(findings, options, (shown) => shown.map((finding) => inBrief(finding, colors)));
  const added = newFindings(audit, comparison);
  const overBudget = audit.findings.filter((finding) => finding.rule === 'budget/exceeded' && !added.includes(finding));
  const verdict = comparisonVerdict(audit, comparison);
  return [
    ...block(`Resident tokens against ${inertLine(against)}`, totals(comparison, options), options),
    ...block('What changed', changes(comparison, options), options),
    ...remarksOf(comparison).flatMap(({ title, sentences }) =>
      block(
        title,
        firstOf(sentences, options, (shown) => shown.map(safe)),
        options,
      ),
    ),
    ...(added.length > 0
      ? [colors.bold('New findings'), ...renderFindings(added, colors, verbose || added.length <= MOST_LISTED / 2)]
      : []),
    ...block('Over the budget, as before', listed(overBudget), options),
    ...block(
      NEWER_RULES.title,
      fromNewerRules.length > 0 ? [...listed(fromNewerRules), NEWER_RULES.advice] : [],
      options,
    ),
    ...block('Fixed findings', listed(fixed), options),
    added.length > 0 ? verdict : colors.green(verdict),
  ];
}
