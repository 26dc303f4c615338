import type { LibraryReport, Spread } from '../audit/library/report';
import type { Audit } from '../audit/run/audit';
import { harnessNamed } from '../audit/run/select-agents';
import type { FolderReport } from '../audit/views/folders';
import { filesByAgent, type MatrixCell as Loads } from '../audit/views/matrix';
import type { Outcome } from '../audit/views/outcome';
import { type FileVerdicts, tokensIn, type Verdict } from '../audit/views/why';
import { formatNumber, listOf } from '../text/words';
import { agentLabel, percentOf } from './figures';
import { countedIn } from './overview';

/** A plain string is ctxtare's own. A `name` is the user's, and `prose` may quote the user. */
export type Cell = string | { name: string } | { prose: string };

/** A table of figures, for the Markdown and the HTML report alike. */
export interface Table {
  title: string;
  /** An `l` or an `r` per column. */
  align: string;
  columns: string[];
  rows: Cell[][];
  note?: string;
}

const MIXED_TOKENS = "Each agent is counted in its own tokens; Claude's and Gemini's are estimated.";

function labelOf(id: string): string {
  return agentLabel(harnessNamed(id));
}

function agentsTable({ agents, inUse }: Audit): Table {
  return {
    title: 'Agents',
    align: 'lrrrrrl',
    columns: ['Agent', 'Resident', 'Of its window', 'On demand', 'Dropped', 'Own prompt', 'Counted in'],
    rows: agents.map((agent) => [
      agentLabel(agent.harness) + (inUse.includes(agent) ? '' : ', no sign of it here'),
      formatNumber(agent.total('resident')),
      percentOf(agent.total('resident'), agent.context.model.window),
      formatNumber(agent.total('onDemand')),
      formatNumber(agent.total('dropped')),
      agent.builtIn === undefined ? 'unmeasured' : `about ${formatNumber(Math.round(agent.builtIn / 100) * 100)}`,
      countedIn(agent),
    ]),
  };
}

function describeLoads(loads: Loads | undefined): string {
  if (!loads) return 'not read';
  const { resident, onDemand, dropped } = loads;
  const parts = [
    resident > 0 && formatNumber(resident),
    onDemand > 0 && `${formatNumber(onDemand)} on demand`,
    dropped > 0 && `${formatNumber(dropped)} dropped`,
  ];
  return parts.filter(Boolean).join(' + ') || '0';
}

export function matrixTable({ agents }: Audit): Table {
  return {
    title: 'Who loads what',
    align: `l${'r'.repeat(agents.length)}`,
    columns: ['File', ...agents.map(({ harness }) => agentLabel(harness))],
    rows: filesByAgent(agents, true).map(({ label, cells }) => [{ name: label }, ...cells.map(describeLoads)]),
    note: `A bare number is resident. ${MIXED_TOKENS}`,
  };
}

function verdictCells(verdict: Verdict): Cell[] {
  const { ifInstalled, problems, loaded, reason } = verdict;
  const why = { prose: problems[0]?.cause ?? (ifInstalled ? '' : reason) };
  if (ifInstalled?.status === 'rejected') return ['would not load', '', '', why];
  if (ifInstalled) {
    const { folder, listingTokens, bodyTokens } = ifInstalled;
    return [`would load from ${folder}/`, formatNumber(listingTokens), formatNumber(bodyTokens), why];
  }
  const part = tokensIn(verdict, 'dropped') > 0 ? ' in part' : '';
  const status = loaded ? `loaded${part}` : verdict.class === 'onDemand' ? 'on demand' : 'not loaded';
  return [status, formatNumber(tokensIn(verdict, 'resident')), formatNumber(tokensIn(verdict, 'onDemand')), why];
}

function filesTable(files: FileVerdicts[]): Table {
  return {
    title: 'Will it load?',
    align: 'lllrrl',
    columns: ['File', 'Agent', 'Verdict', 'Resident', 'On demand', 'Why'],
    rows: files.flatMap(({ path, agents }) =>
      agents.map((verdict) => [{ name: path }, labelOf(verdict.harness), ...verdictCells(verdict)]),
    ),
    note: `A skill's listing is resident, and its body loads on demand. ${MIXED_TOKENS}`,
  };
}

function libraryTables({ agents: [agent] }: Audit, library: LibraryReport): Table[] {
  const { skills, parsed, parseRate, missingTriggers, listing, body, agents, duplicates, violations } = library;
  if (skills === 0) return [];
  const spread = (label: string, { median, p95, heaviest: [heaviest] }: Spread) => [
    label,
    ...[median, p95, heaviest?.tokens ?? 0].map(formatNumber),
    { name: heaviest?.path ?? '' },
  ];
  return [
    {
      title: 'Tokens per skill',
      align: 'lrrrl',
      columns: ['Part', 'Median', '95th percentile', 'Heaviest', 'In'],
      rows: [spread('Listing', listing), spread('Body', body)],
      note: `For ${agentLabel(agent.harness)}, in ${countedIn(agent)}.`,
    },
    {
      title: 'Once installed',
      align: 'lrrr',
      columns: ['Agent', 'Drops', 'Damages the description of', 'Fit its listing'],
      rows: agents.map(({ harness, dropped, damaged, listed, fit }) => [
        labelOf(harness),
        formatNumber(dropped.length),
        formatNumber(damaged.length),
        fit === null ? 'no known budget' : `${formatNumber(Math.min(fit, listed))} of ${formatNumber(listed)}`,
      ]),
      note: `The front matter of ${formatNumber(parsed)} parses (${parseRate.toFixed(1)}%); ${formatNumber(missingTriggers.length)} without a trigger.`,
    },
    {
      title: 'Skills that an agent drops or damages',
      align: 'llll',
      columns: ['Skill', 'Agent', 'Loss', 'Cause'],
      rows: (['dropped', 'damaged'] as const).flatMap((loss) =>
        agents.flatMap((own) =>
          own[loss].map(({ path, cause }) => [{ name: path }, labelOf(own.harness), loss, { prose: cause }]),
        ),
      ),
    },
    {
      title: 'Names in use more than once',
      align: 'lll',
      columns: ['Name', 'Kind', 'Files'],
      rows: duplicates
        .toSorted((a, b) => Number(b.kind === 'clash') - Number(a.kind === 'clash'))
        .map(({ name, kind, paths }) => [{ name }, kind, { prose: listOf(paths, 2) }]),
    },
    {
      title: 'Skills with findings, by rule',
      align: 'llr',
      columns: ['Rule', 'Severity', 'Skills'],
      rows: violations.map(({ rule, severity, skills: count }) => [{ name: rule }, severity, formatNumber(count)]),
    },
  ];
}

function foldersTable(folders: FolderReport[]): Table {
  const ids = [...new Set(folders.flatMap(({ agents }) => agents.map(({ harness }) => harness)))];
  return {
    title: 'Resident tokens, by the folder in which the agent starts',
    align: `l${'r'.repeat(ids.length + 1)}`,
    columns: ['Folder', ...ids.map(labelOf), 'Findings only from here'],
    rows: folders.map(({ cwd, agents, findings }) => [
      cwd === '.' ? 'the root' : { name: cwd },
      ...ids.map((id) => {
        const agent = agents.find(({ harness }) => harness === id);
        return agent ? formatNumber(agent.resident) : 'not in use';
      }),
      formatNumber(findings.length),
    ]),
    note: MIXED_TOKENS,
  };
}

/** The tables that belong to the kind of audit. */
export function tablesOf({ audit, files, library, folders }: Outcome): Table[] {
  if (files) return [filesTable(files)];
  if (library) return libraryTables(audit, library).filter(({ rows }) => rows.length > 0);
  return folders ? [foldersTable(folders)] : [agentsTable(audit)];
}
