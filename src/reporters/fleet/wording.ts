import type { Fleet, Repo } from '../../fleet';
import type { Failure } from '../../fleet/discover';
import type { Growth } from '../../fleet/drift';
import type { Part } from '../../fleet/figures';
import type { UsageFigures } from '../../fleet/usage';
import { groupBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { formatNumber, listOf, plural } from '../../text/words';
import { getTokenizer } from '../../tokens';
import { percentOf } from '../figures';

export const PART_LABELS: Record<Part, string> = {
  instructions: 'instructions',
  rules: 'rules',
  userLevel: 'user-level',
  memory: 'memory',
  skillListing: 'skill listing',
  agents: 'agents',
  other: 'other',
};

const MOST_FACTS = 5;
const MOST_PLACES = 2;

export function repositories(count: number): string {
  return plural(count, 'repository', 'repositories');
}

export function describeYardstick({ tokenizer, repos }: Fleet): string {
  const unmeasured = repos.filter((repo) => repo.unmeasured.length > 0).length;
  const lacking = ` The figures of ${repositories(unmeasured)} lack something unmeasured, such as MCP servers or hooks.`;
  return `All in ${getTokenizer(tokenizer.id).label} tokens, ${tokenizer.accuracy}.${unmeasured > 0 ? lacking : ''}`;
}

/** With its repository in front, unless the message names it. */
export function describeFailure({ path, message }: Failure): string {
  return message.includes(` ${path}:`) || message.startsWith(`${path} `) ? message : `${path}: ${message}`;
}

export function describeGrowth({ tokens, percent }: Growth): string {
  const sign = tokens > 0 ? '+' : '';
  return percent === null ? `${sign}${formatNumber(tokens)}` : `${sign}${percent.toFixed(1)}%`;
}

/** Why a repository is flagged, a clause for each reason. */
export function flagsOf({ outlier, resident, growth, newFacts }: Repo, fleet: Fleet): string[] {
  const flags: string[] = [];
  if (outlier)
    flags.push(`outlier: ${plural(resident, 'token')}, ${formatNumber(resident - fleet.mean)} above the mean`);
  if (growth?.overLimit) {
    const sizes = `from ${formatNumber(growth.before)} to ${plural(resident, 'token')}`;
    flags.push(`grew ${sizes} (${describeGrowth(growth)}) since ${growth.since.slice(0, 10)}`);
  }
  const facts = [...groupBy(newFacts, ({ what }) => what)];
  for (const [what, copies] of facts.slice(0, MOST_FACTS)) {
    const places = copies.map(({ path, line }) => `${path}:${line}`);
    flags.push(`new hard-coded fact: ${what} at ${listOf(places, MOST_PLACES)}`);
  }
  if (facts.length > MOST_FACTS) flags.push(`and ${plural(facts.length - MOST_FACTS, 'more new fact')}`);
  return flags.map(maskSecrets);
}

/** A header and a row for each repository that has conversations; empty when none has. */
export function usageRows({ repos, usageElsewhere }: Fleet): string[][] {
  const used = [...repos, { name: '(ran elsewhere)', usage: usageElsewhere }].filter(
    (row): row is { name: string; usage: UsageFigures } => row.usage !== null,
  );
  if (used.length === 0) return [];
  const hasCost = used.some(({ usage }) => usage.cost !== undefined);
  const rows = used.map(({ name, usage }) => {
    const { conversations, requests, totals, residentTokens, toolCalls, neverUsed, cost = 0 } = usage;
    const { input, cacheRead, cacheWrite, output } = totals;
    return [
      name,
      ...[conversations, requests, input, cacheRead, cacheWrite, output].map(formatNumber),
      `${formatNumber(toolCalls.shell)} : ${formatNumber(toolCalls.mcp)}`,
      residentTokens === null ? '–' : percentOf(residentTokens, input + cacheRead + cacheWrite),
      residentTokens === null ? '–' : formatNumber(neverUsed.length),
      ...(hasCost ? [cost.toFixed(cost < 1 ? 4 : 2)] : []),
    ];
  });
  const tokens = ['input', 'cache read', 'cache write', 'output'];
  const header = ['repository', 'conversations', 'requests', ...tokens, 'shell : MCP', 'resident share', 'never used'];
  return [[...header, ...(hasCost ? ['cost'] : [])], ...rows];
}
