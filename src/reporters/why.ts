import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import { type FileVerdicts, tokensIn, type Verdict } from '../audit/views/why';
import { formatNumber, plural } from '../text/words';
import { agentLabel, indent, type TextOptions } from './figures';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

function status(verdict: Verdict, colors: Colors): string {
  const isCut = verdict.parts.some((part) => part.class === 'dropped');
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
  const there = ifInstalled?.status === 'rejected' ? [`and in ${ifInstalled.folder}/ it would be rejected:`] : [];
  return [
    ...[...new Set(causes)].filter((cause) => !told(cause)),
    ...(via.length > 0 ? [`through ${via.map(({ path, line }) => `${path}:${line}`).join(' -> ')}`] : []),
    ...there,
    ...problems.map(({ cause, path, line }) => `${cause} (${path}${line === undefined ? '' : `:${line}`})`),
    ...[...new Set(remedies)].flatMap((text) => (text ? `help: ${text}` : [])),
  ].map(inertLine);
}

/** The answer of `ctxtare why`. */
export function renderWhy({ path, cwd, agents }: FileVerdicts, colors: Colors): string {
  const blocks = agents.flatMap((verdict) => {
    const label = agentLabel(harnessNamed(verdict.harness));
    const cost = costs(verdict);
    const use = verdict.inUse ? '' : colors.dim(' (no sign of it here)');
    return [
      '',
      `${colors.bold(label)}${use}: ${status(verdict, colors)}${cost && `; ${cost}`}`,
      ...indent(details(verdict)),
    ];
  });
  return [
    `${colors.bold(inertLine(path))}, with the agent started in ${cwd === '.' ? 'the repository root' : `${inertLine(cwd)}/`}`,
    ...blocks,
  ].join('\n');
}

function fileRow(verdict: Verdict, colors: Colors): string[] {
  const label = agentLabel(harnessNamed(verdict.harness)).replace(', not recorded', '');
  const { ifInstalled, problems, reason } = verdict;
  const problem = problems[0] && `${problems[0].cause}${problems[0].line ? ` (line ${problems[0].line})` : ''}`;
  if (!ifInstalled) {
    const why = problem ?? (verdict.loaded ? '' : reason);
    return [label, status(verdict, colors), inertLine([costs(verdict), why].filter(Boolean).join('; '))];
  }
  const { status: outcome, folder, listingTokens, bodyTokens } = ifInstalled;
  if (outcome === 'rejected') return [label, colors.red('would not load'), inertLine(problem ?? '')];
  const listing = outcome === 'listed' ? `listing ${plural(listingTokens, 'token')}` : 'not listed';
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
    ...files.flatMap(({ path, agents }) => [
      colors.bold(inertLine(path)),
      ...indent(
        table(
          agents.map((verdict) => fileRow(verdict, colors)),
          'lll',
        ),
      ),
      '',
    ]),
    colors.dim(`Counted in ${inertLine(counting)}.`),
    '',
  ];
}
