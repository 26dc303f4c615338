import type { EntryKind, ListingBudget, LoadClass, Unmeasured } from '../../harnesses/context';
import type { Harness } from '../../harnesses/harness';
import { maskSecrets } from '../../text/secrets';
import type { TokenizerId } from '../../tokens';
import { type Unchecked, uncheckedOf } from '../library/unchecked';
import type { Audit } from '../run/audit';
import type { Finding, ReportedFinding } from '../run/findings';
import type { CountedEntry, Measurement } from '../run/measure';
import { measureWaste, type Waste } from '../scores/waste';
import { type Owner, ownersOf } from './owners';

export const LOAD_CLASSES: readonly LoadClass[] = ['resident', 'onDemand', 'dropped', 'ignored'];

export interface ReportedEntry {
  path: string;
  kind: EntryKind;
  class: LoadClass;
  tokens: number;
  reason: string;
  /** Of a skill, command, subagent or MCP server. */
  name?: string;
  /** Of an MCP tool. */
  tool?: string;
  /** The plugin or extension that it came with. */
  plugin?: string;
}

export interface AgentReport {
  harness: string;
  evidence: Harness['evidence'];
  model: { name: string; window: number };
  tokenizer: { id: TokenizerId; exact: boolean; accuracy: string };
  /** `builtIn` is null for an agent whose own prompt has not been recorded. */
  totals: { resident: number; onDemand: number; dropped: number; builtIn: number | null };
  owners: Owner[];
  skillListing?: ListingBudget;
  unmeasured: Unmeasured[];
}

/** The JSON report. Keys are only ever added. */
export interface Report extends AgentReport {
  schemaVersion: 1;
  cwd: string;
  entries: ReportedEntry[];
  waste: Waste;
  unchecked?: Unchecked;
  findings: ReportedFinding[];
  /** Every audited agent. The first is the one that the keys above describe, and its entries are not repeated. */
  agents: (AgentReport & { entries?: ReportedEntry[] })[];
}

export function unmeasuredOf({ context, workspace }: Measurement): Unmeasured[] {
  const gaps = workspace.gaps.map(({ path, reason }) => ({ name: path, reason }));
  return [...context.unmeasured, ...gaps].map(({ name, reason }) => ({ name, reason: maskSecrets(reason) }));
}

function reportEntry({
  path,
  kind,
  class: loadClass,
  tokens,
  reason,
  name,
  tool,
  plugin,
}: CountedEntry): ReportedEntry {
  return { path, kind, class: loadClass, tokens, reason: maskSecrets(reason), name, tool, plugin };
}

export function reportAgent(measurement: Measurement): AgentReport {
  const { harness, context, tokenizer } = measurement;
  return {
    harness: harness.id,
    evidence: harness.evidence,
    model: { name: context.model.name, window: context.model.window },
    tokenizer: { id: tokenizer.id, exact: tokenizer.exact, accuracy: tokenizer.accuracy },
    totals: {
      resident: measurement.total('resident'),
      onDemand: measurement.total('onDemand'),
      dropped: measurement.total('dropped'),
      builtIn: measurement.builtIn ?? null,
    },
    owners: ownersOf(measurement),
    skillListing: context.skillListing,
    unmeasured: unmeasuredOf(measurement),
  };
}

export function reportFinding({ file, range, proposal, formerRule, since, ...reported }: Finding): ReportedFinding {
  return reported;
}

export function toReport(audit: Audit): Report {
  const { workspace, cwd, agents, findings } = audit;
  const [first, ...others] = agents;
  const entriesOf = (measurement: Measurement, classes: readonly LoadClass[]) =>
    classes.flatMap((loadClass) => measurement.entriesOf(loadClass)).map(reportEntry);
  // Listing the entries reads files, which can add to what is unmeasured.
  const entries = entriesOf(first, LOAD_CLASSES);
  return {
    schemaVersion: 1,
    ...reportAgent(first),
    cwd: workspace.display(cwd),
    entries,
    waste: measureWaste(first, findings),
    unchecked: uncheckedOf(audit),
    findings: findings.map(reportFinding),
    agents: [
      reportAgent(first),
      ...others.map((other) => ({
        ...reportAgent(other),
        entries: entriesOf(other, ['resident', 'onDemand', 'dropped']),
      })),
    ],
  };
}
