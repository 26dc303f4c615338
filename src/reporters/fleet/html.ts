import { type Fleet, isFlagged, type Repo } from '../../fleet';
import { GROWTH_LIMIT_PERCENT } from '../../fleet/drift';
import { sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { mean } from '../../text/statistics';
import { formatNumber, plural } from '../../text/words';
import { percentOf } from '../figures';
import { type Content, dataTable, figureCards, html, renderPage, section } from '../html/page';
import { CHART_STYLES, meter, rankedBars, sparkline } from './charts';
import { describeFailure, describeGrowth, describeYardstick, flagsOf, repositories, usageRows } from './wording';

function remark(text: Content): Content {
  return html`<p class="muted">${text}</p>`;
}

function list(items: [name: string, text: string][]): Content {
  return html`<ul class="flags">${items.map(([name, text]) => html`<li><strong>${name}</strong>: ${maskSecrets(text)}</li>`)}</ul>`;
}

function figures(label: string, columns: string[], rows: Content[][]): Content {
  return dataTable(label, 'l'.padEnd(columns.length, 'r'), columns, rows);
}

function badgesOf({ outlier, growth, newFacts, incomplete }: Repo): Content {
  const badge = (text: string, tone = 'error') => html` <span class="badge ${tone}">${text}</span>`;
  return [
    outlier && badge('outlier'),
    growth?.overLimit && badge(describeGrowth(growth)),
    newFacts.length > 0 && badge(plural(newFacts.length, 'new fact')),
    incomplete && badge('incomplete', 'warn'),
  ];
}

function headline({ repos, global, ...fleet }: Fleet): Content {
  const resident = sum(repos.map((repo) => repo.resident));
  const userLevel = percentOf(sum(repos.map(({ parts }) => parts.userLevel)), resident);
  const waste = sum(repos.map((repo) => repo.waste.tokens));
  return figureCards([
    { label: 'Flagged', value: formatNumber(repos.filter(isFlagged).length), note: `of ${repositories(repos.length)}` },
    {
      label: 'Mean resident',
      value: formatNumber(fleet.mean),
      note: `tokens, ± ${formatNumber(fleet.standardDeviation)}`,
    },
    {
      label: 'User-level files',
      value: global ? userLevel : '–',
      note: global ? 'of all resident tokens' : 'left out',
    },
    { label: 'Waste', value: percentOf(waste, resident), note: `${plural(waste, 'token')} in all` },
    {
      label: 'Mean compliance',
      value: Math.floor(mean(repos.map(({ compliance }) => compliance.score))),
      note: 'of 100',
    },
  ]);
}

function attention(fleet: Fleet): Content {
  const flagged = fleet.repos
    .filter(isFlagged)
    .map((repo): [string, string] => [repo.name, flagsOf(repo, fleet).join('; ')]);
  return [
    fleet.errors.length > 0 &&
      section(
        'errors',
        'Could not be read',
        html`<ul class="flags">${fleet.errors.map((failure) => html`<li>${describeFailure(failure)}</li>`)}</ul>`,
      ),
    flagged.length > 0 && section('flags', 'Flagged', list(flagged)),
  ];
}

function trend({ repos, hasHistory }: Fleet): Content {
  const rate = ({ growth }: Repo) => (growth ? growth.tokens / Math.max(1, growth.before) : 0);
  const rows = repos
    .toSorted((a, b) => rate(b) - rate(a))
    .flatMap((repo) => {
      const { name, growth, resident, trend: points } = repo;
      if (!growth) return [];
      const change = growth.overLimit
        ? html`<span class="badge error">${describeGrowth(growth)}</span>`
        : describeGrowth(growth);
      const first = points[0]?.time.slice(0, 10);
      return [
        [name, sparkline(repo), change, formatNumber(growth.before), formatNumber(resident), points.length + 1, first],
      ];
    });
  if (rows.length === 0) {
    return remark(
      hasHistory ? 'This is the first comparable run in the history.' : 'Run with --history FILE to record a trend.',
    );
  }
  const columns = ['repository', 'trend', 'change', 'last run', 'now', 'runs shown', 'from'];
  return [
    remark(
      `The fastest growing first; each line has its own scale. Growth of more than ${GROWTH_LIMIT_PERCENT}% since the last run is flagged.`,
    ),
    dataTable('Trend of each repository', 'llrrrrr', columns, rows),
  ];
}

function userLevel({ repos, global }: Fleet): Content {
  const rows = repos
    .filter(({ parts }) => parts.userLevel > 0)
    .sort((a, b) => b.parts.userLevel / b.resident - a.parts.userLevel / a.resident)
    .map(({ name, parts, resident }) => [
      name,
      [percentOf(parts.userLevel, resident), meter(parts.userLevel, resident, 'userLevel')],
      formatNumber(parts.userLevel),
      formatNumber(resident),
    ]);
  if (rows.length === 0) return remark(global ? 'No user-level file is resident.' : 'Left out by --no-global.');
  return [
    remark('Files outside the repository, which a teammate does not have. Memory is counted apart.'),
    figures('User-level share of each repository', ['repository', 'share', 'user-level', 'resident'], rows),
  ];
}

function compliance({ repos }: Fleet): Content {
  const below = repos
    .filter((repo) => repo.compliance.score < 100)
    .sort((a, b) => a.compliance.score - b.compliance.score);
  const rows = below.map(
    ({ name, compliance: { score, hardcoded, unverified, references, duplicates, staleMemory } }) => [
      name,
      [score, meter(score, 100, score >= 90 ? 'green' : score >= 70 ? 'amber' : 'red')],
      ...[hardcoded.length, unverified.length, references, duplicates.length, staleMemory.length].map(formatNumber),
    ],
  );
  const columns = ['repository', 'score', 'hard-coded', 'unverified', 'references', 'duplicates', 'stale memory'];
  const clean = `${formatNumber(repos.length - below.length)} of ${repositories(repos.length)} at 100`;
  return [
    remark(
      `How well instructions and memory keep to one source of truth: ${clean}.${below.length > 0 ? ' The others, lowest first:' : ''}`,
    ),
    rows.length > 0 && figures('Compliance of each repository', columns, rows),
  ];
}

function usage(fleet: Fleet): Content {
  const [header, ...rows] = usageRows(fleet);
  if (!header) return false;
  const unused = fleet.repos.flatMap(({ name: repo, usage: own }) =>
    (own?.neverUsed ?? []).map(({ kind, name, tokens, switchOff = '' }) => [
      repo,
      maskSecrets(`${kind} ${name}`),
      tokens === null ? 'unmeasured' : formatNumber(tokens),
      maskSecrets(switchOff),
    ]),
  );
  return section(
    'usage',
    'Recorded usage',
    remark(
      "In each agent's own tokens. The resident share is today's resident context over all that the requests sent.",
    ),
    figures('Usage of each repository', header, rows),
    unused.length > 0 && [
      html`<h3>Resident, but never used in these conversations</h3>`,
      dataTable('Never used', 'llrl', ['repository', 'what', 'tokens', 'to switch it off'], unused),
    ],
  );
}

function inventory({ repos }: Fleet): Content {
  const columns = [
    'repository',
    'agent',
    'on demand',
    'dropped',
    'waste',
    'instruction files',
    'rules',
    'skills',
    'commands',
    'agents',
    'memory files',
    'MCP servers',
  ];
  const rows = repos.map(({ name, harness, onDemand, dropped, waste, counts }) => {
    const { instructionFiles, rules, skills, commands, agents, memoryFiles, mcpServers } = counts;
    const numbers = [
      onDemand,
      dropped,
      waste.tokens,
      instructionFiles,
      rules,
      skills,
      commands,
      agents,
      memoryFiles,
      mcpServers,
    ];
    return [
      name,
      harness,
      ...numbers.map((value) => (value > 0 ? formatNumber(value) : html`<span class="muted">0</span>`)),
    ];
  });
  return dataTable('Sizes and counts of each repository', 'll'.padEnd(columns.length, 'r'), columns, rows);
}

function brokenLinks({ repos }: Fleet): Content {
  const items = repos.flatMap(({ name, brokenSkillLinks }) =>
    brokenSkillLinks.map(({ path, line, message }): [string, string] => [name, `${path}:${line}: ${message}`]),
  );
  return items.length > 0 && section('links', 'Broken skill links', list(items));
}

export function fleetHtml(fleet: Fleet): string {
  const title = `Resident context of ${repositories(fleet.repos.length)}`;
  const findings = fleet.repos.length > 0 && [
    section('ranking', 'Resident tokens, against the mean', rankedBars(fleet, badgesOf)),
    section('trend', 'Trend', trend(fleet)),
    section('user-level', 'Share of user-level files', userLevel(fleet)),
    section('compliance', 'Compliance', compliance(fleet)),
    usage(fleet),
    brokenLinks(fleet),
    section('inventory', 'Sizes and counts', inventory(fleet)),
  ];
  return renderPage({
    title,
    header: html`<h1>${title}</h1>${remark(describeYardstick(fleet))}`,
    main: [fleet.repos.length > 0 && headline(fleet), attention(fleet), findings],
    styles: CHART_STYLES,
  });
}
