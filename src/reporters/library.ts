import type { PluginCost } from '../audit/library/plugin-costs';
import type { LibraryAgent, LibraryReport, Spread } from '../audit/library/report';
import type { Namesakes } from '../audit/library/same-names';
import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import { groupBy, sum } from '../text/collections';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import { agentLabel, indent, type TextOptions } from './figures';
import { table } from './table';
import { inertLine } from './terminal';

const MOST_NAMED = 3;
const MOST_PLUGINS = 10;
const PART_NOUNS = {
  'skill-listing': 'skill',
  'agent-listing': 'subagent',
  'command-listing': 'command',
  instructions: 'context file',
  import: 'import',
  'output-style': 'output style',
  'mcp-tool': 'tool',
  hook: 'hook',
};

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

function pluginRow(plugin: PluginCost, { colors }: TextOptions): string[] {
  const { loads, resident, parts, unmeasured } = plugin;
  const name = plugin.isLeftOut ? `${plugin.name} (not in the marketplace)` : plugin.name;
  if (!loads) return ['', inertLine(name), colors.red('does not load')];
  const listed = Object.entries(PART_NOUNS).flatMap(([kind, noun]) => {
    const own = parts.filter((part) => part.kind === kind);
    return own.length > 0 ? `${plural(own.length, noun)} ${formatNumber(sum(own.map(({ tokens }) => tokens)))}` : [];
  });
  const programs = Object.entries({ mcp: 'server', hook: 'start-up hook' }).flatMap(([prefix, noun]) => {
    const { length } = unmeasured.filter((one) => one.startsWith(`${prefix}:`));
    return length > 0 ? plural(length, noun) : [];
  });
  const notes = [listed.join(', '), programs.length > 0 && `unmeasured: ${listOf(programs)}`];
  return [formatNumber(resident), inertLine(name), colors.dim(notes.filter(Boolean).join('; '))];
}

function plugins(library: LibraryReport, options: TextOptions): string[] {
  return [...groupBy(library.plugins, ({ harness }) => harness)].flatMap(([id, own]) => {
    const { label, plugins: { noun = 'plugin' } = {} } = harnessNamed(id);
    const rows = table(
      own.map((plugin) => pluginRow(plugin, options)),
      'rll',
    );
    return [
      options.colors.bold(`Tokens that installing each ${noun} adds to every request of ${label}`),
      ...indent(atMost(rows, Math.max(options.top, MOST_PLUGINS), options)),
      '',
    ];
  });
}

function elsewhere({ pluginsElsewhere: names }: LibraryReport, { verbose }: TextOptions): string[] {
  const listed = inertLine(listOf(names, verbose ? undefined : MOST_NAMED));
  return names.length > 0 ? [`Not checked, since their source is in another repository: ${listed}`, ''] : [];
}

/** The figures of `--registry`. */
export function renderLibrary(library: LibraryReport, { agents: [agent] }: Audit, options: TextOptions): string[] {
  const { colors } = options;
  const { skills, parsed, parseRate, violations, missingTriggers } = library;
  const installed = [...plugins(library, options), ...elsewhere(library, options)];
  if (skills === 0)
    return installed.length > 0 ? installed : ['No skills found: there is no SKILL.md in this folder or below it.', ''];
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
    ...installed,
    ...duplicates(library, options),
    ...(byRule.length > 0 ? [colors.bold('Files with findings, by rule'), ...indent(table(byRule, 'rll')), ''] : []),
  ];
}
