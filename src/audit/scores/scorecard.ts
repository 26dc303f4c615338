import { HARNESSES } from '../../harnesses';
import type { EntryKind, ListingBudget } from '../../harnesses/context';
import { groupBy, sum, uniqueBy } from '../../text/collections';
import { compareText, formatNumber, listOf, plural } from '../../text/words';
import type { TokenizerId } from '../../tokens';
import type { SourceFile } from '../../workspace/source-file';
import type { Audit } from '../run/audit';
import type { CountedEntry } from '../run/measure';
import { findCitations } from './citations';
import { findOverlaps } from './overlap';

export type ScoreVerdict = 'KEEP' | 'TRIM' | 'DEMOTE' | 'CUT';

/** What the four measures of a file rest on. */
interface Facts {
  path: string;
  tokens: number;
  isRoot: boolean;
  /** True for what the agent loads by itself, such as its memory index. It can only be shortened. */
  loadsByItself?: boolean;
  citedBy: string[];
  /** The lines of its broken path and skill references. */
  brokenReferences: number[];
  overlapsWith: string[];
}

export interface FileScore extends Facts {
  /** 0 to 2 each. */
  scores: { footprint: number; loadBearing: number; integrity: number; redundancy: number };
  total: number;
  verdict: ScoreVerdict;
  /** Absent for KEEP. */
  recommendation?: string;
}

/** The JSON of `ctxtare score`. Keys are only ever added. */
export interface Scorecard {
  schemaVersion: 1;
  harness: string;
  tokenizer: { id: TokenizerId; exact: boolean };
  /** Worst first. */
  files: FileScore[];
  /** Absent when no skill or command is listed; the budget is absent for an agent that has none. */
  skillListing?: { skills: number; tokens: number } & Partial<ListingBudget>;
}

const BROKEN_REFERENCE_RULES = ['stale/path', 'stale/reference', 'load/broken-import'];
const SELF_LOADING: readonly EntryKind[] = ['memory', 'output-style', 'system-prompt'];

/** 2 up to `good`, 1 up to `fair`, else 0. */
function grade(value: number, good: number, fair: number): number {
  return value <= good ? 2 : value <= fair ? 1 : 0;
}

function verdictOf(total: number): ScoreVerdict {
  return total >= 7 ? 'KEEP' : total >= 5 ? 'TRIM' : total >= 3 ? 'DEMOTE' : 'CUT';
}

function recommend(facts: Facts, { footprint }: FileScore['scores'], verdict: ScoreVerdict): string {
  const { path, tokens, isRoot, loadsByItself, citedBy, brokenReferences, overlapsWith } = facts;
  if (verdict === 'CUT' && (citedBy.length > 0 || isRoot)) {
    const reason = isRoot
      ? 'it is a root instruction file'
      : `${listOf(citedBy, 2)} cite${citedBy.length > 1 ? '' : 's'} it`;
    return `Run \`ctxtare ablate ${path}\` before you cut it: ${reason}.`;
  }
  if (verdict === 'CUT') return 'Cut it: nothing cites it, and it is sent with every request.';
  const lines = [...new Set(brokenReferences)].map(String);
  const demotion = isRoot ? 'move its sections to where they load on demand' : 'make it load on demand';
  const steps = [
    verdict === 'DEMOTE' && demotion,
    verdict === 'TRIM' &&
      footprint < 2 &&
      `trim its ${formatNumber(tokens)} tokens${loadsByItself ? ': the agent loads it by itself, so it can only be shortened' : ''}`,
    lines.length > 0 && `mend ${plural(brokenReferences.length, 'broken reference')} (line ${listOf(lines, 3)})`,
    overlapsWith.length > 0 && `drop what it shares with ${listOf(overlapsWith, 2)}`,
  ].filter((step) => step !== false);
  const advice = steps.join('; ') || 'check that every task needs it, since nothing cites it';
  return `${advice.charAt(0).toUpperCase()}${advice.slice(1)}.`;
}

export function scoreFile(facts: Facts): FileScore {
  const scores = {
    footprint: grade(facts.tokens, 499, 1500),
    loadBearing: facts.isRoot ? 2 : 2 - grade(facts.citedBy.length, 0, 4),
    integrity: grade(facts.brokenReferences.length, 0, 2),
    redundancy: grade(facts.overlapsWith.length, 0, 1),
  };
  const total = sum(Object.values(scores));
  const verdict = facts.loadsByItself && total < 7 ? 'TRIM' : verdictOf(total);
  const recommendation = verdict === 'KEEP' ? undefined : recommend(facts, scores, verdict);
  return { ...facts, scores, total, verdict, recommendation };
}

/** An instruction file at the top of the repository or of the user's settings, also when an import leads to it. */
function isRootInstructions({ path, kind }: CountedEntry): boolean {
  if (!/^(?:~\/.*|(?:\.[^/]+\/)?[^/]+)$/.test(path)) return false;
  return kind === 'instructions' || HARNESSES.some((harness) => harness.claims(path) === 'instructions');
}

function listingOf({ agents: [agent] }: Audit): Scorecard['skillListing'] {
  const lines = agent
    .entriesOf('resident')
    .filter(({ kind }) => kind === 'skill-listing' || kind === 'command-listing');
  if (lines.length === 0) return undefined;
  return { skills: lines.length, tokens: sum(lines.map(({ tokens }) => tokens)), ...agent.context.skillListing };
}

/** Scores each file that the first audited agent sends with every request. */
export function makeScorecard(audit: Audit): Scorecard {
  const [agent] = audit.agents;
  const sent = agent.entriesOf('resident').filter(({ file, ranges }) => file && ranges);
  const files = [...groupBy(sent, ({ file }) => file as SourceFile)].map(([file, entries]) => ({
    file,
    entries,
    path: entries[0]?.path ?? file.path,
    text: entries.map(({ text }) => text).join('\n'),
  }));
  const citations = findCitations(
    audit,
    files.map(({ file }) => file),
  );
  const overlaps = findOverlaps(files);
  const broken = audit.findings.filter(({ rule }) => BROKEN_REFERENCE_RULES.includes(rule));
  const brokenByFile = groupBy(
    uniqueBy(broken, ({ path, line, column }) => `${path}:${line}:${column}`),
    ({ file }) => file,
  );
  const scores = files.map(({ file, entries, path }, index) =>
    scoreFile({
      path,
      tokens: sum(entries.map(({ tokens }) => tokens)),
      isRoot: entries.some(isRootInstructions),
      loadsByItself: entries.some(({ kind }) => SELF_LOADING.includes(kind)) || undefined,
      citedBy: citations.get(file.real) ?? [],
      brokenReferences: (brokenByFile.get(file) ?? []).map(({ line }) => line).sort((a, b) => a - b),
      overlapsWith: overlaps[index] ?? [],
    }),
  );
  return {
    schemaVersion: 1,
    harness: agent.harness.id,
    tokenizer: { id: agent.tokenizer.id, exact: agent.tokenizer.exact },
    files: scores.sort((a, b) => a.total - b.total || b.tokens - a.tokens || compareText(a.path, b.path)),
    skillListing: listingOf(audit),
  };
}
