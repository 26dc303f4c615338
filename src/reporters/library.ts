import type { LibraryAgent, LibraryReport, Spread } from '../audit/library/report';
import type { Namesakes } from '../audit/library/same-names';
import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import { agentLabel, indent, type TextOptions } from './figures';
import { table } from './table';
import { inertLine } from './terminal';

const MOST_NAMED = 3;

function atMost(lines: string[], most: number, { verbose, colors }: TextOptions): string[] {
  return verbose || lines.length <= most + 1
    ? lines
    : [...lines.slice(0, most), colors.dim(`${formatNumber(lines.length - most)} more`)];
}

function cost({ listing, body }: LibraryReport, { colors, top }: TextOptions): string[] {
  const row = (label: string, { median, p95, heaviest: [heaviest] }: Spread) => [
    label,
    ...[median, p95, heaviest?.tokens ?? 0].map(formatNumber),
    inertLine(heaviest?.path ?? ''),
  ];
  const next = body.heaviest
    .slice(1, top)
    .map(({ tokens, path }) => ['', '', '', formatNumber(tokens), inertLine(path)].map(colors.dim));
  return indent(
    table(
      [['', 'median', '95th', 'heaviest', ''].map(colors.dim), row('listing', listing), row('body', body), ...next],
      'lrrrl',
    ),
  );
}

function agentRow({ harness, dropped, damaged, listed, fit }: LibraryAgent): string[] {
  const room =
    fit === null
      ? 'no known budget'
      : fit >= listed
        ? `all ${formatNumber(listed)}`
        : `${formatNumber(fit)} of ${formatNumber(listed)}`;
  return [agentLabel(harnessNamed(harness)), formatNumber(dropped.length), formatNumber(damaged.length), room];
}

function losses({ agents }: LibraryReport, options: TextOptions): string[] {
  return agents.flatMap(({ harness, dropped, damaged }) =>
    (
      [
        ['drops', dropped],
        ['damages the description of', damaged],
      ] as const
    ).flatMap(([verb, skills]) => {
      const lines = skills.map(({ path, cause }) =>
        inertLine(`${path}: ${options.verbose ? cause : shorten(cause, 80)}`),
      );
      return lines.length > 0
        ? indent([`${harnessNamed(harness).label} ${verb}`, ...indent(atMost(lines, MOST_NAMED, options))])
        : [];
    }),
  );
}

function duplicates({ duplicates: all }: LibraryReport, options: TextOptions): string[] {
  if (all.length === 0) return [];
  const count = (kind: Namesakes['kind']) => all.filter((group) => group.kind === kind).length;
  const kinds = [
    plural(count('clash'), 'real clash', 'real clashes'),
    `${formatNumber(count('translation'))} translated`,
    `${formatNumber(count('per-agent copy'))} copied per agent`,
    `${formatNumber(count('copy'))} plain copies`,
  ];
  const clashes = all
    .filter(({ kind }) => kind === 'clash')
    .map(({ name, paths }) => inertLine(`${name}: ${listOf(paths, MOST_NAMED)}`));
  return [
    `${options.colors.bold(`${plural(all.length, 'name')} in use more than once`)}: ${kinds.join(', ')}`,
    ...indent(atMost(clashes, MOST_NAMED, options)),
    '',
  ];
}

/** The figures of `--registry`. */
export function renderLibrary(library: LibraryReport, { agents: [agent] }: Audit, options: TextOptions): string[] {
  const { colors } = options;
  const { skills, parsed, parseRate, violations, missingTriggers } = library;
  if (skills === 0) return ['No skills found: there is no SKILL.md in this folder or below it.', ''];
  const header = ['', 'drops', 'damages', 'fit its listing'].map(colors.dim);
  const byRule = violations.map(({ rule, severity, skills: count }) => [
    formatNumber(count),
    rule,
    colors.dim(severity),
  ]);
  return [
    `${colors.bold(plural(skills, 'skill'))}; the front matter of ${formatNumber(parsed)} parses (${parseRate.toFixed(1)}%); ${formatNumber(missingTriggers.length)} without a trigger`,
    '',
    `${colors.bold('Tokens per skill')} ${colors.dim(`for ${agent.harness.label}: ${agent.tokenizer.label}, ${agent.tokenizer.accuracy}`)}`,
    ...cost(library, options),
    '',
    colors.bold('Once installed'),
    ...indent(table([header, ...library.agents.map(agentRow)], 'lrrl')),
    ...losses(library, options),
    '',
    ...duplicates(library, options),
    ...(byRule.length > 0 ? [colors.bold('Skills with findings, by rule'), ...indent(table(byRule, 'rll')), ''] : []),
  ];
}
