import { type Fleet, isFlagged, type Repo } from '../../fleet';
import { PARTS } from '../../fleet/figures';
import { formatNumber, plural } from '../../text/words';
import { indent } from '../figures';
import { table } from '../table';
import { type Colors, inertLine } from '../terminal';
import { describeGrowth, describeYardstick, flagsOf, PART_LABELS, repositories, usageRows } from './wording';

const MOST_LINKS = 10;

type Column = [title: string, valueOf: (repo: Repo) => number];

/** A table of the columns that are not zero throughout, after the given ones. */
function figureTable(
  repos: Repo[],
  first: [string, (repo: Repo) => string][],
  columns: Column[],
  colors: Colors,
): string[] {
  const shown = columns.filter(([, figure]) => repos.some((repo) => figure(repo) > 0));
  const rows = repos.map((repo) => [
    (isFlagged(repo) ? colors.yellow : String)(`${inertLine(repo.name)}${repo.incomplete ? ' (incomplete)' : ''}`),
    ...first.map(([, cell]) => cell(repo)),
    ...shown.map(([, figure]) => (figure(repo) > 0 ? formatNumber(figure(repo)) : colors.dim('0'))),
  ]);
  const header = ['repository', ...[...first, ...shown].map(([title]) => title)];
  return [...indent(table([header.map(colors.dim), ...rows], 'l'.padEnd(header.length, 'r'))), ''];
}

function ranking({ repos, hasHistory }: Fleet, colors: Colors): string[] {
  const change = ({ growth }: Repo) => (growth ? describeGrowth(growth) : 'new');
  return figureTable(
    repos,
    [
      ['agent', ({ harness }) => harness],
      ['resident', ({ resident }) => colors.bold(formatNumber(resident))],
      ...(hasHistory ? [['change', change] as [string, typeof change]] : []),
    ],
    PARTS.map((part) => [PART_LABELS[part], ({ parts }) => parts[part]]),
    colors,
  );
}

function upkeep({ repos }: Fleet, colors: Colors): string[] {
  const columns: Column[] = [
    ['waste', ({ waste }) => waste.tokens],
    ['on demand', ({ onDemand }) => onDemand],
    ['files', ({ counts }) => counts.instructionFiles + counts.rules + counts.memoryFiles],
    ['skills', ({ counts }) => counts.skills + counts.commands],
    ['agents', ({ counts }) => counts.agents],
    ['MCP', ({ counts }) => counts.mcpServers],
    ['broken links', ({ brokenSkillLinks }) => brokenSkillLinks.length],
  ];
  return [
    colors.bold('Compliance, waste and on-demand tokens, and counts'),
    ...figureTable(repos, [['compliance', ({ compliance }) => String(compliance.score)]], columns, colors),
  ];
}

function brokenLinks({ repos }: Fleet, colors: Colors): string[] {
  const lines = repos.flatMap(({ name, brokenSkillLinks }) =>
    brokenSkillLinks.map(({ path, line }) => inertLine(`${name}: ${path}:${line}`)),
  );
  const more =
    lines.length > MOST_LINKS ? [colors.dim(`and ${formatNumber(lines.length - MOST_LINKS)} more, in --json`)] : [];
  return lines.length > 0
    ? [colors.bold('Broken skill links'), ...indent([...lines.slice(0, MOST_LINKS), ...more]), '']
    : [];
}

function usage(fleet: Fleet, colors: Colors): string[] {
  const [header, ...rows] = usageRows(fleet);
  if (!header) return [];
  const lines = table(
    [header.map(colors.dim), ...rows.map((row) => row.map(inertLine))],
    'l'.padEnd(header.length, 'r'),
  );
  return [colors.bold('Recorded usage'), ...indent(lines), ''];
}

function flags(fleet: Fleet, colors: Colors): string[] {
  const flagged = fleet.repos.filter(isFlagged);
  if (flagged.length === 0) return [colors.green('Nothing is flagged.')];
  const rows = flagged.flatMap((repo) =>
    flagsOf(repo, fleet).map((flag, index) => [
      index === 0 ? colors.yellow(inertLine(repo.name)) : '',
      inertLine(flag),
    ]),
  );
  return [colors.bold(`${repositories(flagged.length)} flagged`), ...indent(table(rows, 'll'))];
}

export function fleetText(fleet: Fleet, colors: Colors): string {
  const { repos, mean, standardDeviation } = fleet;
  if (repos.length === 0) return '';
  const spread = `mean ${plural(mean, 'resident token')}, standard deviation ${formatNumber(standardDeviation)}`;
  return [
    `${colors.bold(repositories(repos.length))}: ${spread}`,
    colors.dim(describeYardstick(fleet)),
    '',
    ...[ranking, upkeep, brokenLinks, usage, flags].flatMap((part) => part(fleet, colors)),
  ].join('\n');
}
