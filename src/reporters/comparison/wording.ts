import type { Audit } from '../../audit/run/audit';
import {
  type AgentChange,
  type Comparison,
  type GrowthLimit,
  type Loosening,
  newFindings,
  type PartChange,
  type ProgramChange,
  type TokenChange,
} from '../../audit/run/comparison';
import { harnessNamed } from '../../audit/run/select-agents';
import { groupBy } from '../../text/collections';
import { formatNumber, listOf, plural } from '../../text/words';
import { getTokenizer } from '../../tokens';
import { agentLabel, percentOf } from '../figures';
import { countFindings } from '../findings';

/** An agent started at the top, or in a folder below it. */
export type StartChange = AgentChange & { cwd?: string };

const LISTED: Partial<Record<PartChange['kind'], string>> = {
  'skill-listing': 'skill',
  'command-listing': 'command',
  'agent-listing': 'subagent',
  'rule-listing': 'rule',
};

const CHANGES: Record<PartChange['change'], string> = {
  added: 'new',
  edited: 'edited',
  removed: 'no longer loaded',
  resident: 'now resident, was on demand',
  onDemand: 'now on demand',
};

export function labelOfAgent(id: string): string {
  return agentLabel(harnessNamed(id));
}

export function startsOf({ agents, folders }: Comparison): StartChange[] {
  return [...agents, ...folders];
}

export function describeLimit({ amount, unit }: GrowthLimit): string {
  return unit === 'percent' ? `${amount}%` : plural(amount, 'token');
}

function unmeasuredFor({ programs }: Comparison, harness?: string): ProgramChange[] {
  return programs.filter(({ measured, harnesses }) => !measured && (!harness || harnesses.includes(harness)));
}

function inTokens({ before, saved }: TokenChange): string {
  const share = before > 0 ? ` (${percentOf(Math.abs(saved), before)})` : '';
  return `${saved > 0 ? 'saved' : 'grew by'} ${formatNumber(Math.abs(saved))}${share}`;
}

/** "saved 120 (3.0%)", "grew by 40 (1.0%)" or "no change". */
export function describeChange(start: StartChange, comparison: Comparison): string {
  const isUnmeasured = unmeasuredFor(comparison, start.harness).length > 0;
  if (start.saved === 0) return isUnmeasured ? 'unmeasured change' : 'no change';
  return inTokens(start) + (isUnmeasured ? ', and an unmeasured change' : '');
}

/** It holds none of the users' text. */
export function changeHeadline(comparison: Comparison): string {
  const starts = startsOf(comparison);
  const change = starts.find(({ overLimit }) => overLimit) ?? starts.find(({ saved }) => saved !== 0);
  if (!change) {
    const kinds = [...groupBy(unmeasuredFor(comparison), ({ kind }) => kind)].map(([kind, all]) =>
      plural(all.length, kind),
    );
    return kinds.length > 0
      ? `${listOf(kinds)} changed, at a cost that is not measured`
      : 'No change in resident tokens';
  }
  const about = getTokenizer(change.tokenizer).exact ? '' : 'about ';
  const difference = plural(Math.abs(change.saved), change.saved > 0 ? 'fewer token' : 'more token');
  return `${labelOfAgent(change.harness)} loads ${about}${difference} ${change.cwd ? 'when it starts in a subfolder' : 'before you type'}`;
}

/** A sentence for each start that grew by more than `--max-growth`. It may name a folder of the user's. */
export function growthFailures(comparison: Comparison | undefined): string[] {
  const limit = comparison?.maxGrowth;
  if (!limit) return [];
  return startsOf(comparison)
    .filter(({ overLimit }) => overLimit)
    .map((start) => {
      const where = start.cwd ? `, started in ${start.cwd},` : '';
      return `The resident tokens of ${labelOfAgent(start.harness)}${where} ${inTokens(start)}, past the limit of ${describeLimit(limit)}.`;
    });
}

export function signed({ saved }: TokenChange): string {
  return saved === 0 ? '0' : `${saved > 0 ? '-' : '+'}${formatNumber(Math.abs(saved))}`;
}

export interface ChangeRow {
  part: PartChange;
  /** Holds users' text. */
  label: string;
  change: string;
  agents: string;
}

function labelOfPart({ kind, name, path }: PartChange): string {
  if (kind === 'framing') return 'headers around your files';
  if (kind === 'folder-tree') return 'tree of the folder';
  if (LISTED[kind]) return `listing of the ${LISTED[kind]} ${name ?? path}`;
  if (kind === 'hook') return `${name} hook in ${path}`;
  return kind.startsWith('mcp-') ? `MCP server ${name}` : path;
}

/** A row for each thing that changed, with the tokens of the first agent for which it did. */
export function changeRows({ changes, agents }: Comparison): ChangeRow[] {
  const rank = ({ harness }: PartChange) => agents.findIndex((agent) => agent.harness === harness);
  return [...groupBy(changes, (part) => `${labelOfPart(part)} ${part.change}`).values()].map((same) => {
    const inOrder = same.toSorted((a, b) => rank(a) - rank(b));
    const part = inOrder[0] as PartChange;
    const readers = [...new Set(inOrder.map(({ harness }) => labelOfAgent(harness)))];
    const isOwnWords = part.kind === 'framing' || part.kind === 'folder-tree';
    return { part, label: labelOfPart(part), change: isOwnWords ? '' : CHANGES[part.change], agents: listOf(readers) };
  });
}

export function describeSection({
  heading,
  before,
  after,
}: PartChange['sections'][number]): [label: string, change: string] {
  return [heading || 'text above the first heading', before === 0 ? 'new' : after === 0 ? 'gone' : 'edited'];
}

function describeProgram({ kind, name, declaredIn, change, measured }: ProgramChange): string {
  const what = `${{ added: 'New', edited: 'Changed', removed: 'Removed' }[change]} ${kind === 'server' ? `MCP server ${name}` : `${name} hook`} in ${declaredIn}`;
  const probe = kind === 'server' ? '--mcp-probe' : '--hook-probe';
  return measured
    ? `${what}.`
    : `${what}: its tokens are unmeasured${change === 'removed' ? '' : `; ${probe} measures them`}.`;
}

export function describeLoosening({ path, line, message }: Loosening): string {
  return `${path}${line ? `:${line}` : ''} ${message}.`;
}

/** What a reviewer should know besides tokens and findings, under titles. The sentences hold users' text. */
export function remarksOf({ programs, loosened, caveats }: Comparison): { title: string; sentences: string[] }[] {
  return [
    { title: 'Servers and hooks', sentences: programs.map(describeProgram) },
    { title: 'This change loosens the checks', sentences: loosened.map(describeLoosening) },
    { title: 'Limits of this comparison', sentences: caveats },
  ].filter(({ sentences }) => sentences.length > 0);
}

export const NEWER_RULES = {
  title: 'Found by rules that are newer than the baseline',
  advice: 'These do not fail the run. Fix them, or record the baseline again with --baseline to accept them.',
};

/** It holds none of the users' text. `where` qualifies the new findings. */
export function comparisonVerdict(audit: Audit, comparison: Comparison, where = ''): string {
  const { fixed, unchanged, fromNewerRules } = comparison;
  const added = newFindings(audit, comparison);
  const news = added.length > 0 ? `New: ${countFindings(added)}` : 'No new findings';
  const newer = fromNewerRules.length > 0 ? `, ${formatNumber(fromNewerRules.length)} from newer rules` : '';
  return `${news}${where}. ${formatNumber(fixed.length)} fixed, ${formatNumber(unchanged)} known and unchanged${newer}.`;
}
