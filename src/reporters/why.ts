import type { Bundle } from '../audit/library/bundle';
import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import type { Brought } from '../audit/views/brought-in';
import { type FileVerdicts, tokensIn, type Verdict } from '../audit/views/why';
import { groupBy, sum } from '../text/collections';
import { formatNumber, plural, shorten } from '../text/words';
import { agentLabel, indent, type TextOptions } from './figures';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

function status(verdict: Verdict, colors: Colors): string {
  const isCut = verdict.parts.some((part) => part.class === 'dropped');
  if (verdict.plugin) return verdict.class === 'dropped' ? colors.red('would not load') : colors.green('would load');
  if (verdict.loaded) return isCut ? colors.yellow('loaded in part') : colors.green('loaded');
  if (verdict.class === 'onDemand') return colors.cyan('on demand');
  return verdict.class === 'dropped' ? colors.red('not loaded') : colors.dim('not loaded');
}

function costs(verdict: Verdict): string {
  const isListed = verdict.parts.some(({ kind }) => kind.endsWith('-listing'));
  const labels = {
    resident: isListed ? 'listing' : 'resident',
    onDemand: isListed ? 'body' : 'on demand',
    dropped: 'lost',
  };
  return (['resident', 'onDemand', 'dropped'] as const)
    .filter((loadClass) => tokensIn(verdict, loadClass) > 0)
    .map(
      (loadClass, index) =>
        `${labels[loadClass]} ${index === 0 ? plural(tokensIn(verdict, loadClass), 'token') : formatNumber(tokensIn(verdict, loadClass))}`,
    )
    .join(', ');
}

function details(verdict: Verdict): string[] {
  const { reason, via, problems, remedy, ifInstalled, parts } = verdict;
  const told = (cause: string) => problems.some((problem) => problem.cause === cause);
  const causes = [reason, ...parts.filter((part) => part.class === 'dropped').map((part) => part.reason)];
  const remedies = [
    ...(verdict.class === 'resident' && problems.length > 0 ? [] : [remedy]),
    ...problems.map((problem) => problem.remedy),
  ];
  const there = {
    rejected: [`and in ${ifInstalled?.folder}/ it would be rejected:`],
    hidden: [`and in ${ifInstalled?.folder}/ it would not be listed: ${ifInstalled?.reason}`],
    listed: [],
  }[ifInstalled?.status ?? 'listed'];
  return [
    ...[...new Set(causes)].filter((cause) => !told(cause)),
    ...(via.length > 0 ? [`through ${via.map(({ path, line }) => `${path}:${line}`).join(' -> ')}`] : []),
    ...there,
    ...problems.map(({ cause, path, line }) => `${cause} (${path}${line === undefined ? '' : `:${line}`})`),
    ...[...new Set(remedies)].flatMap((text) => (text ? `help: ${text}` : [])),
  ].map(inertLine);
}

const LISTINGS: Partial<Record<Brought['kind'], string>> = {
  'skill-listing': 'skill',
  'command-listing': 'command',
  'agent-listing': 'subagent',
};

function broughtRows(items: Brought[], colors: Colors): string[] {
  const rows = [...groupBy(items, ({ kind, path }) => LISTINGS[kind] ?? `${kind} ${path}`).values()].map((group) => {
    const { kind, path, reason } = group[0] as Brought;
    const noun = LISTINGS[kind];
    const label = noun
      ? [`listing of ${plural(group.length, noun)}`, '']
      : [inertLine(path), colors.dim(inertLine(reason))];
    return [tokensOf(group), ...label];
  });
  return indent(table(rows, 'rll'));
}

function tokensOf(items: Brought[]): string {
  return formatNumber(sum(items.map(({ tokens }) => tokens)));
}

function block(verdict: Verdict, colors: Colors): string[] {
  const { harness, inUse, plugin, brings, startsWith, remedy } = verdict;
  const use = plugin ? ` with ${inertLine(plugin)} installed` : inUse ? '' : colors.dim(' (no sign of it here)');
  const label = `${colors.bold(agentLabel(harnessNamed(harness)))}${use}`;
  const brought = brings?.length
    ? `working on it brings in up to ${tokensOf(brings)} tokens`
    : 'working on it brings in nothing more';
  // A file that could not be imported anyway has nothing else to say.
  if (brings && !remedy && verdict.class === 'ignored') return [`${label}: ${brought}`, ...broughtRows(brings, colors)];
  const cost = costs(verdict);
  const start = startsWith && [
    `it starts with ${tokensOf(startsWith)} tokens of your files, beside the agent's own prompt and the tools:`,
    ...broughtRows(startsWith, colors),
  ];
  return [
    `${label}: ${status(verdict, colors)}${cost && `; ${cost}`}`,
    ...indent([
      ...details(verdict),
      ...(brings?.length ? [`${brought}:`, ...broughtRows(brings, colors)] : []),
      ...(start ?? []),
    ]),
  ];
}

function bundleLines(bundle: Bundle | undefined): string[] {
  if (!bundle) return [];
  const { files, bytes, commands } = bundle;
  return [
    ...(files > 0
      ? [`It bundles ${plural(files, 'file')} of ${plural(bytes, 'byte')}, read only when its text points to them.`]
      : []),
    ...(commands.length > 0
      ? [`Claude Code runs ${plural(commands.length, 'command')} each time that it is used:`]
      : []),
    ...indent(
      commands.map(({ line, command }) =>
        inertLine(`line ${line}: ${shorten(command.replace(/\s*\n\s*/g, '; '), 100)}`),
      ),
    ),
  ];
}

/** The answer of `ctxtare why`. */
export function renderWhy({ path, cwd, agents, bundle }: FileVerdicts, colors: Colors): string {
  return [
    `${colors.bold(inertLine(path))}, with the agent started in ${cwd === '.' ? 'the repository root' : `${inertLine(cwd)}/`}`,
    ...bundleLines(bundle),
    ...agents.flatMap((verdict) => ['', ...block(verdict, colors)]),
  ].join('\n');
}

function fileRow(verdict: Verdict, colors: Colors): string[] {
  const label = agentLabel(harnessNamed(verdict.harness)).replace(', not recorded', '');
  const { ifInstalled, problems, reason } = verdict;
  const problem = problems[0] && `${problems[0].cause}${problems[0].line ? ` (line ${problems[0].line})` : ''}`;
  if (!ifInstalled) {
    const why = problem ?? (verdict.plugin ? `once ${verdict.plugin} is installed` : verdict.loaded ? '' : reason);
    return [label, status(verdict, colors), inertLine([costs(verdict), why].filter(Boolean).join('; '))];
  }
  const { status: outcome, folder, listingTokens, bodyTokens } = ifInstalled;
  if (outcome === 'rejected') return [label, colors.red('would not load'), inertLine(problem ?? '')];
  const listing =
    outcome === 'listed' ? `listing ${plural(listingTokens, 'token')}` : `not listed (${ifInstalled.reason})`;
  return [
    label,
    colors.green('would load'),
    inertLine(`in ${folder}/: ${listing}, body ${formatNumber(bodyTokens)}${problem ? `; ${problem}` : ''}`),
  ];
}

/** A line per agent for each checked file. */
export function renderFileChecks(files: FileVerdicts[], { settings }: Audit, { colors }: TextOptions): string[] {
  const counting =
    settings.tokenizer ?? settings.target ?? "each agent's own tokens; Claude's and Gemini's are estimated";
  return [
    ...files.flatMap(({ path, agents, bundle }) => [
      colors.bold(inertLine(path)),
      ...indent(
        table(
          agents.map((verdict) => fileRow(verdict, colors)),
          'lll',
        ),
      ),
      ...indent(bundleLines(bundle)),
      '',
    ]),
    colors.dim(`Counted in ${inertLine(counting)}.`),
    '',
  ];
}
