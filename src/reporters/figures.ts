import { type Unchecked, uncheckedOf } from '../audit/library/unchecked';
import type { Audit } from '../audit/run/audit';
import type { Measurement } from '../audit/run/measure';
import { agentFiles } from '../audit/run/unread-files';
import { ownersOf } from '../audit/views/owners';
import { LOAD_CLASSES, unmeasuredOf } from '../audit/views/report';
import { residentItems } from '../audit/views/weights';
import type { Harness } from '../harnesses/harness';
import { groupBy, sum } from '../text/collections';
import { maskSecrets } from '../text/secrets';
import { formatNumber, listOf, plural, shorten } from '../text/words';
import { table } from './table';
import { type Colors, inertLine } from './terminal';

export interface TextOptions {
  colors: Colors;
  verbose: boolean;
  /** How many of the heaviest items to show. */
  top: number;
}

export const CLASS_LABELS = {
  resident: 'resident',
  onDemand: 'on demand',
  dropped: 'dropped',
  ignored: 'ignored',
} as const;
const BAR_WIDTH = 36;
const PARTS_SHOWN = 3;
const MOST_OWNERS = 8;
const OWNERS = { project: 'this project', user: 'your own files', server: 'MCP server', agent: 'headers around these' };

export function agentLabel({ label, evidence }: Harness): string {
  return evidence === 'documented' ? `${label} (documented, not recorded)` : label;
}

export function percentOf(part: number, whole: number): string {
  const percent = whole > 0 ? (part / whole) * 100 : 0;
  return percent > 0 && percent < 0.05 ? 'under 0.1%' : `${percent.toFixed(1)}%`;
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function headline(agent: Measurement, colors: Colors): string[] {
  const { harness, context, tokenizer, builtIn, workspace, cwd } = agent;
  const resident = agent.total('resident');
  const where = cwd === workspace.root ? '' : ` in ${inertLine(workspace.display(cwd))}/`;
  const window = `${percentOf(resident, context.model.window)} of the ${formatNumber(context.model.window)} window`;
  const about = (tokens: number) => `about ${formatNumber(Math.round(tokens / 100) * 100)}`;
  const own =
    builtIn === undefined ? 'are unmeasured' : `add ${about(builtIn)}, for ${about(builtIn + resident)} in all`;
  return [
    `${colors.bold(`${agentLabel(harness)} loads ${plural(resident, 'token')} before you type${where}`)}: ${window}`,
    colors.dim(`${tokenizer.label} tokens, ${tokenizer.accuracy}. The agent's own prompt and tools ${own}.`),
    '',
  ];
}

function bars(agent: Measurement, colors: Colors): string[] {
  const paints = { resident: colors.blue, onDemand: colors.green, dropped: colors.red };
  const totals = (['resident', 'onDemand', 'dropped'] as const).map((loadClass) => ({
    loadClass,
    tokens: agent.total(loadClass),
  }));
  const largest = Math.max(1, ...totals.map(({ tokens }) => tokens));
  const rows = totals.map(({ loadClass, tokens }) => {
    const bar = '█'.repeat(Math.round((tokens / largest) * BAR_WIDTH)) || (tokens > 0 ? '▏' : '');
    return [CLASS_LABELS[loadClass], formatNumber(tokens), bar && paints[loadClass](bar)];
  });
  return [...indent(table(rows, 'lrl')), ''];
}

function heaviest(agent: Measurement, { colors, top, verbose }: TextOptions): string[] {
  const items = residentItems(agent);
  const rest = items.slice(top);
  const rows = items.slice(0, top).flatMap((item, rank) => {
    // Sections matter most in the heaviest files, and the report must fit a screen.
    const parts = verbose || rank < 2 ? item.parts().slice(0, verbose ? top : PARTS_SHOWN) : [];
    return [
      [formatNumber(item.tokens), inertLine(item.label)],
      ...(parts.length > 1 ? parts : []).map(({ label, tokens, line }) => [
        '',
        colors.dim(
          `${formatNumber(tokens).padStart(6)}  ${inertLine(shorten(maskSecrets(label), 60))}${line ? ` (line ${line})` : ''}`,
        ),
      ]),
    ];
  });
  if (rest.length > 0 && top > 0)
    rows.push([formatNumber(sum(rest.map(({ tokens }) => tokens))), colors.dim(`${rest.length} more`)]);
  return rows.length > 0 ? [colors.bold('Heaviest'), ...indent(table(rows, 'rl')), ''] : [];
}

/** Says nothing while all belongs to the project. */
function owners(agent: Measurement, { colors, top, verbose }: TextOptions): string[] {
  const all = ownersOf(agent);
  if (all.every(({ kind }) => kind === 'project' || kind === 'agent')) return [];
  const shown = verbose ? all.length : Math.max(top, MOST_OWNERS);
  const rest = all.slice(shown);
  const nouns = { ...OWNERS, plugin: agent.harness.plugins?.noun };
  const rows = all
    .slice(0, shown)
    .map(({ kind, name, tokens }) => [formatNumber(tokens), inertLine(`${nouns[kind]} ${name ?? ''}`.trim())]);
  if (rest.length > 0)
    rows.push([formatNumber(sum(rest.map(({ tokens }) => tokens))), colors.dim(`${rest.length} more`)]);
  return [colors.bold('By owner'), ...indent(table(rows, 'rl')), ''];
}

/** "3 skills and 2 plugin manifests". */
export function describeUnchecked({ skills, manifests }: Unchecked): string {
  return listOf(
    [skills > 0 ? plural(skills, 'skill') : [], manifests > 0 ? plural(manifests, 'plugin manifest') : []].flat(),
  );
}

function unchecked(audit: Audit, { colors }: TextOptions): string[] {
  const found = uncheckedOf(audit);
  if (!found) return [];
  const [verb, them] = found.skills + found.manifests === 1 ? ['loads', 'it'] : ['load', 'them'];
  const what = `${describeUnchecked(found)}, which ${verb} only once installed`;
  return [`${colors.bold('Not checked')}: ${what}. \`ctxtare --registry\` checks ${them}.`, ''];
}

/** Probed servers, with what they cost up front apart from what waits for a search. */
function servers(agent: Measurement, { colors, top }: TextOptions): string[] {
  const entries = [...agent.entriesOf('resident'), ...agent.entriesOf('onDemand')].filter(({ kind }) =>
    kind.startsWith('mcp-'),
  );
  const rank = (groups: Map<string | undefined, typeof entries>) =>
    [...groups]
      .map(([name = '', own]) => {
        const costOf = (loadClass: string) =>
          sum(own.filter((entry) => entry.class === loadClass).map(({ tokens }) => tokens));
        return { name, own, upFront: costOf('resident'), deferred: costOf('onDemand') };
      })
      .sort((a, b) => b.upFront - a.upFront || b.deferred - a.deferred);
  const rows = rank(groupBy(entries, ({ name }) => name)).flatMap((server) => {
    const tools = rank(
      groupBy(
        server.own.filter(({ tool }) => tool),
        ({ tool }) => tool,
      ),
    ).sort((a, b) => b.upFront + b.deferred - a.upFront - a.deferred);
    const cells = ({ upFront, deferred }: typeof server, label: string) => [
      formatNumber(upFront),
      formatNumber(deferred),
      inertLine(label),
    ];
    return [
      cells(server, `${server.name}, ${plural(tools.length, 'tool')}`),
      ...tools.slice(0, top).map((tool) => cells(tool, `  ${tool.name}`).map(colors.dim)),
    ];
  });
  return rows.length > 0
    ? [colors.bold('MCP servers'), ...indent(table([['up front', 'deferred', ''].map(colors.dim), ...rows], 'rrl')), '']
    : [];
}

function everyEntry(agent: Measurement, colors: Colors): string[] {
  return LOAD_CLASSES.flatMap((loadClass) => {
    const rows = agent
      .entriesOf(loadClass)
      .map(({ tokens, path, kind, tool, reason }) => [
        formatNumber(tokens),
        `${inertLine(tool ? `${path} ${tool}` : path)}  ${colors.dim(`${kind}: ${inertLine(maskSecrets(reason))}`)}`,
      ]);
    return rows.length > 0
      ? [colors.bold(`All that is ${CLASS_LABELS[loadClass]}`), ...indent(table(rows, 'rl')), '']
      : [];
  });
}

function otherAgents([, ...others]: Audit['agents'], colors: Colors): string[] {
  const rows = others.map((agent) => [
    agentLabel(agent.harness),
    formatNumber(agent.total('resident')),
    colors.dim(
      `resident (${agent.tokenizer.label}, ${agent.tokenizer.exact ? 'exact' : 'estimated'}); --harness ${agent.harness.id}`,
    ),
  ]);
  return rows.length > 0 ? [colors.bold('Other agents'), ...indent(table(rows, 'lrl')), ''] : [];
}

/** Says so when the repository gives an agent nothing to load. */
function nothingToLoad({ agents: [agent], workspace }: Audit): string[] {
  if (agent.context.entries.some(({ path }) => !/^(?:~|\.\.)\//.test(path)) || unmeasuredOf(agent).length > 0)
    return [];
  const files = agentFiles(workspace);
  if (files.length === 0)
    return ['No agent files found in this repository: no instructions, rules, skills or subagents.', ''];
  const unread = inertLine(
    listOf(
      files.map(({ path }) => path),
      2,
    ),
  );
  return [`${agent.harness.label} reads none of this repository's files from here (it passes over ${unread}).`, ''];
}

/** The figures of an audit. `agentsView` stands in for the line per further agent. */
export function renderFigures(audit: Audit, options: TextOptions, agentsView?: string[]): string[] {
  const { colors, verbose } = options;
  const [agent] = audit.agents;
  const empty = nothingToLoad(audit);
  const hasFigures = empty.length === 0 || agent.context.entries.length > 0;
  return [
    ...empty,
    ...(hasFigures ? [...headline(agent, colors), ...bars(agent, colors)] : []),
    ...(agentsView ?? [...heaviest(agent, options), ...owners(agent, options), ...otherAgents(audit.agents, colors)]),
    ...servers(agent, options),
    ...unchecked(audit, options),
    ...(verbose ? everyEntry(agent, colors) : []),
  ];
}
