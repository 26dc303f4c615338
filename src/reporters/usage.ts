import { groupBy, sum } from '../text/collections';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import type { TranscriptAgent } from '../transcripts/events';
import type { Payoff, ResidentCost } from '../transcripts/usage/resident';
import type { ConversationUsage, Spending, UsageSummary } from '../transcripts/usage/summary';
import type { ToolUsage } from '../transcripts/usage/tools';
import type { WindowFill } from '../transcripts/usage/window';
import { basename } from '../workspace/paths';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

const AGENTS: Record<TranscriptAgent, string> = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' };
const KINDS: Record<Payoff['kind'], string> = { skill: 'skill', subagent: 'subagent', mcp: 'MCP server' };
const PARTS = {
  system: 'system',
  instructions: 'instructions',
  files: 'files and tool results',
  conversation: 'conversation',
};
const CONVERSATIONS_SHOWN = 10;
const PAYOFFS_SHOWN = 20;
const POINTS_SHOWN = 8;
const BAR_WIDTH = 30;
/** With fewer, "never used" says little. */
const ENOUGH_CONVERSATIONS = 10;

function money(cost: number): string {
  const [whole = '', fraction] = cost.toFixed(cost < 0.1 ? 4 : 2).split('.');
  return `${formatNumber(Number(whole))}.${fraction}`;
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

function spendingCells({ requests, input, cacheRead, cacheWrite, output, cost }: Spending): string[] {
  return [
    ...[requests, input, cacheRead, cacheWrite, output].map(formatNumber),
    ...(cost === undefined ? [] : [money(cost)]),
  ];
}

function spendingTable(
  first: string,
  rows: readonly [string, Spending][],
  { prices }: UsageSummary,
  colors: Colors,
): string[] {
  const heads = [first, 'requests', 'input', 'cache read', 'cache write', 'output', ...(prices ? ['cost'] : [])];
  return indented(
    table(
      [heads.map((head) => colors.dim(head)), ...rows.map(([name, spent]) => [name, ...spendingCells(spent)])],
      'lrrrrrr',
    ),
  );
}

function recordedTokens(summary: UsageSummary, colors: Colors, top: number): string[] {
  const { conversations, weeks, totals, requests, cost } = summary;
  const size = ({ input, output, cacheRead, cacheWrite }: Spending) => input + output + cacheRead + cacheWrite;
  const largest = new Set(conversations.toSorted((a, b) => size(b) - size(a)).slice(0, top));
  const shown = conversations.filter((conversation) => largest.has(conversation));
  const nameOf = ({ start, harness, id, transcript, firstPrompt }: ConversationUsage) =>
    inertLine(
      [
        start?.slice(0, 16).replace('T', ' '),
        harness,
        id?.slice(0, 13) ?? basename(transcript),
        firstPrompt && shorten(firstPrompt, 40),
      ]
        .filter(Boolean)
        .join(' '),
    );
  const hidden = conversations.length - shown.length;
  const weekRows = weeks.map((week): [string, Spending] => [week.week ?? 'undated', week]);
  return [
    `${colors.bold('Recorded tokens')}: ${plural(conversations.length, 'conversation')}, ${plural(requests, 'request')}`,
    ...spendingTable(
      'conversation (UTC)',
      shown.map((held) => [nameOf(held), held]),
      summary,
      colors,
    ),
    ...(hidden > 0 ? [colors.dim(`  and ${plural(hidden, 'smaller one')}, which --json lists`)] : []),
    '',
    ...spendingTable('week of', [...weekRows, [colors.bold('total'), { ...totals, requests, cost }]], summary, colors),
  ];
}

function toolCalls(tools: ToolUsage, colors: Colors): string[] {
  const { calls, failed, shell, mcp, shellPerMcp, toolSearches, subagentStarts, largestResults, rereads } = tools;
  const title = `${colors.bold('Tool calls')}: ${formatNumber(calls)}${failed > 0 ? `, of which ${formatNumber(failed)} failed` : ''}`;
  if (calls === 0) return [title];
  const ratio = shellPerMcp === null ? '' : ` (${shellPerMcp} to 1)`;
  const results = largestResults.map(({ tokens, tool, path, command, transcript, line }) => [
    formatNumber(tokens),
    inertLine(shorten(`${tool} ${command ?? path ?? ''}`, 60)),
    colors.dim(inertLine(`${basename(transcript)}:${line}`)),
  ]);
  const files = rereads.files.map(({ tokens, path, times }) => [
    formatNumber(tokens),
    inertLine(path),
    colors.dim(plural(times, 'time')),
  ]);
  return [
    title,
    ...indented([
      `${formatNumber(shell)} shell against ${formatNumber(mcp)} MCP${ratio}, ${plural(toolSearches, 'tool search', 'tool searches')}, ${plural(subagentStarts, 'subagent start')}`,
      ...(results.length > 0 ? ['Largest results, in estimated tokens:', ...indented(table(results, 'rll'))] : []),
      rereads.times === 0
        ? 'No file was read again unchanged.'
        : `Files read again unchanged: ${plural(rereads.times, 'time')}, about ${plural(rereads.tokens, 'token')}`,
      ...indented(table(files, 'rll')),
    ]),
  ];
}

function windowFill(window: WindowFill, colors: Colors): string[] {
  const { size, workingBudget, keptForOutput, filled, peak, atRisk, compactions, parts, timeline } = window;
  const share = (tokens: number) => `${((tokens / workingBudget) * 100).toFixed(1)}%`;
  const step = Math.max(1, (timeline.length - 1) / (POINTS_SHOWN - 1));
  const points = Array.from(
    { length: Math.min(POINTS_SHOWN, timeline.length) },
    (_, index) => timeline[Math.round(index * step)] ?? [],
  ).flat();
  const bar = (tokens: number) =>
    '█'.repeat(Math.ceil(Math.min(1, tokens / workingBudget) * BAR_WIDTH)).padEnd(BAR_WIDTH, '·');
  const rows = parts.map(({ part, tokens, guide: [least, most], over }) => [
    PARTS[part],
    formatNumber(tokens),
    share(tokens),
    `${least} to ${most}%`,
    over ? colors.yellow('over') : '',
  ]);
  const verdict = atRisk
    ? colors.red(
        `At risk: less than the ${plural(keptForOutput, 'token')} for output is left. Compact, or hand over with ctxtare prune.`,
      )
    : `Within budget: ${plural(workingBudget - keptForOutput - filled, 'more token')} would fit.`;
  return [
    `${colors.bold('Window')}: ${formatNumber(filled)} of a working budget of ${plural(workingBudget, 'token')} (70% of ${formatNumber(size)})`,
    ...indented([
      ...table(
        points.map(({ request, tokens }) => [`request ${formatNumber(request)}`, formatNumber(tokens), bar(tokens)]),
        'lrl',
      ),
      '',
      ...table(
        [
          ['at the last request', 'estimated', 'share', 'guide'].map((head) => colors.dim(head)),
          ...rows,
          ['kept for output', formatNumber(keptForOutput), share(keptForOutput), '10%'],
        ],
        'lrrrl',
      ),
      ...(compactions > 0 ? [`Compacted ${plural(compactions, 'time')}; the peak was ${plural(peak, 'token')}.`] : []),
      verdict,
    ]),
  ];
}

function payoffTable(rows: readonly Payoff[], hasPrices: boolean, colors: Colors): string[] {
  const figure = (tokens: number | null) => (tokens === null ? 'unmeasured' : formatNumber(tokens));
  const heads = [
    '',
    '',
    'a request',
    'in all',
    ...(hasPrices ? ['cost'] : []),
    'uses',
    rows.some(({ switchOff }) => switchOff) ? 'to switch it off' : '',
  ];
  const cells = rows.map(({ kind, name, tokens, totalTokens, cost, uses, switchOff, keptBecause }) => [
    KINDS[kind],
    inertLine(name),
    figure(tokens),
    figure(totalTokens),
    ...(hasPrices ? [cost === undefined ? '' : money(cost)] : []),
    uses === 0 ? colors.yellow('never') : formatNumber(uses),
    keptBecause ? colors.dim(inertLine(`keep: ${keptBecause}`)) : inertLine(switchOff ?? ''),
  ]);
  return table([heads.map((head) => colors.dim(head)), ...cells], `llrr${hasPrices ? 'r' : ''}rl`);
}

function residentContext(resident: ResidentCost, payoff: readonly Payoff[], colors: Colors, top: number): string[] {
  const { harness, tokensPerRequest, requests, tokens, percentOfInput, cost, unmeasured, conversations } = resident;
  const lines = [
    `${colors.bold(`Resident context of ${AGENTS[harness]}`)}: ${plural(tokensPerRequest, 'token')} a request, as the audit counts it today`,
    `  Over ${plural(requests, 'request')}: ${plural(tokens, 'token')}, ${percentOfInput}% of what they sent${cost === undefined ? '' : `, at a cost of ${money(cost)}`}`,
  ];
  if (unmeasured.length > 0)
    lines.push(`  Unmeasured, so not included: ${inertLine(listOf(unmeasured, 4))}; see --mcp-probe and --hook-probe`);
  if (payoff.length === 0) return [...lines, '  No skill, subagent or MCP server is resident.'];
  const unused = payoff.filter(({ uses }) => uses === 0);
  const saving = sum(unused.map((row) => row.tokens ?? 0));
  const more = unused.some((row) => row.tokens === null) ? 'at least ' : '';
  const caution = conversations < ENOUGH_CONVERSATIONS ? ', which is little to go on' : '';
  return [
    ...lines,
    ...indented(top > 0 ? payoffTable(payoff.slice(0, top), cost !== undefined, colors) : []),
    ...(payoff.length > top ? [colors.dim(`  ${formatNumber(payoff.length - top)} more; --top shows them`)] : []),
    `  Never used: ${formatNumber(unused.length)} of ${formatNumber(payoff.length)}, ${more}${plural(saving, 'token')} a request. This rests on ${plural(conversations, 'conversation')}${caution}.`,
  ];
}

export function usageText(summary: UsageSummary, colors: Colors, top?: number): string {
  const payoffs = groupBy(summary.payoff, ({ harness }) => harness);
  const sections = [
    recordedTokens(summary, colors, top ?? CONVERSATIONS_SHOWN),
    toolCalls(summary.tools, colors),
    ...(summary.window ? [windowFill(summary.window, colors)] : []),
    ...summary.resident.map((resident) =>
      residentContext(resident, payoffs.get(resident.harness) ?? [], colors, top ?? PAYOFFS_SHOWN),
    ),
  ];
  return sections.map((lines) => lines.join('\n')).join('\n\n');
}

export function usageJson(summary: UsageSummary): string {
  return JSON.stringify(summary, null, 2);
}
