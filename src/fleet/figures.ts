import { RULES } from '../../rules';
import type { Rule } from '../../rules/rule';
import { toFindings } from '../audit/run/findings';
import { type CountedEntry, Measurement } from '../audit/run/measure';
import { measureAgents } from '../audit/run/measure-agents';
import type { Session } from '../audit/run/request';
import { runRules } from '../audit/run/run-rules';
import { type Compliance, measureCompliance } from '../audit/scores/compliance';
import { measureWaste } from '../audit/scores/waste';
import { unmeasuredOf } from '../audit/views/report';
import type { EntryKind, Unmeasured } from '../harnesses/context';
import { sum, uniqueBy } from '../text/collections';
import { maskSecrets } from '../text/secrets';
import type { TokenizerId } from '../tokens';
import { isAbsolute } from '../workspace/paths';

export const PARTS = ['instructions', 'rules', 'userLevel', 'memory', 'skillListing', 'agents', 'other'] as const;
export type Part = (typeof PARTS)[number];

export interface FindingCounts {
  instructionFiles: number;
  rules: number;
  skills: number;
  commands: number;
  agents: number;
  memoryFiles: number;
  mcpServers: number;
}

/** One repository, in the fleet's tokens. */
export interface Figures {
  harness: string;
  tokenizer: TokenizerId;
  resident: number;
  /** They add up to `resident`. */
  parts: Record<Part, number>;
  onDemand: number;
  dropped: number;
  counts: FindingCounts;
  waste: { tokens: number; percent: number };
  /** `path` is a link in a skills folder that leads nowhere, or a skill that names a file that is not there. */
  brokenSkillLinks: { path: string; line: number; message: string }[];
  compliance: Compliance;
  /** The resident tokens as the repository's own audit counts them. */
  own: { tokenizer: TokenizerId; resident: number };
  otherAgents: { harness: string; resident: number }[];
  unmeasured: Unmeasured[];
}

const PART_OF_KIND: Partial<Record<EntryKind, Part>> = {
  instructions: 'instructions',
  import: 'instructions',
  rule: 'rules',
  'rule-listing': 'rules',
  'skill-listing': 'skillListing',
  'command-listing': 'skillListing',
  'agent-listing': 'agents',
};

function partOf({ kind, path }: Pick<CountedEntry, 'kind' | 'path'>): Part {
  if (kind === 'memory') return 'memory';
  const isOutside = path.startsWith('~/') || path.startsWith('../') || isAbsolute(path);
  return isOutside ? 'userLevel' : (PART_OF_KIND[kind] ?? 'other');
}

/** The first agent in use, unless it is sent no instructions of the repository and a later one is. */
function agentToRank(inUse: Measurement[]): Measurement {
  const isInstructed = ({ context }: Measurement) =>
    context.entries.some((entry) => entry.class === 'resident' && ['instructions', 'rules'].includes(partOf(entry)));
  return inUse.find(isInstructed) ?? (inUse[0] as Measurement);
}

function countsOf({ context }: Measurement): FindingCounts {
  const loaded = context.entries.filter((entry) => entry.class === 'resident' || entry.class === 'onDemand');
  const files = (...kinds: EntryKind[]) =>
    new Set(loaded.filter(({ kind }) => kinds.includes(kind)).map(({ path }) => path)).size;
  return {
    instructionFiles: files('instructions', 'import'),
    rules: files('rule', 'rule-listing'),
    skills: files('skill', 'skill-listing'),
    commands: files('command', 'command-listing'),
    agents: files('agent', 'agent-listing'),
    memoryFiles: files('memory', 'memory-topic'),
    mcpServers: context.servers.length,
  };
}

/** Only these rules propose the removals that waste is made of. */
function findsWaste({ name, evidence }: Rule): boolean {
  return evidence === 'enforced' && name.startsWith('redundant/');
}

function brokenSkillLinksOf(inUse: Measurement[], { settings }: Session): Figures['brokenSkillLinks'] {
  const rules = RULES.filter(({ name }) =>
    ['load/broken-link', 'load/link-as-text', 'skill/missing-file'].includes(name),
  );
  const jobs = inUse.map((measurement) => ({ measurement, peers: inUse }));
  const ofSkills = toFindings(runRules(jobs, settings, rules)).filter(
    ({ rule, path }) => rule.startsWith('skill/') || /(?:^|\/)skills?(?:\/|$)/.test(path),
  );
  return uniqueBy(ofSkills, ({ path, line, column }) => `${line} ${column} ${path}`).map(({ path, line, message }) => ({
    path: maskSecrets(path),
    line,
    message,
  }));
}

/** Measures a repository under its own settings, but in the given tokens, and runs only the rules that the figures rest on. */
export function measureRepository(session: Session, tokenizer: TokenizerId): Figures {
  const { workspace, cwd } = session;
  const settings = { ...session.settings, tokenizer };
  const { inUse } = measureAgents(workspace, cwd, settings);
  const agent = agentToRank(inUse);
  const own = new Measurement(workspace, cwd, agent.harness, agent.context, session.settings);
  const entries = agent.entriesOf('resident');
  const tokensOf = (part: Part) => sum(entries.filter((entry) => partOf(entry) === part).map(({ tokens }) => tokens));
  const removals = toFindings(runRules([{ measurement: agent, peers: inUse }], settings, RULES.filter(findsWaste)));
  const { tokens, percent } = measureWaste(agent, removals);
  return {
    harness: agent.harness.id,
    tokenizer,
    resident: agent.total('resident'),
    parts: Object.fromEntries(PARTS.map((part) => [part, tokensOf(part)])) as Figures['parts'],
    onDemand: agent.total('onDemand'),
    dropped: agent.total('dropped'),
    counts: countsOf(agent),
    waste: { tokens, percent },
    brokenSkillLinks: brokenSkillLinksOf(inUse, session),
    compliance: measureCompliance({ workspace, settings, inUse }),
    own: { tokenizer: own.tokenizer.id, resident: (own.tokenizer.id === tokenizer ? agent : own).total('resident') },
    otherAgents: inUse
      .filter((other) => other !== agent)
      .map((other) => ({ harness: other.harness.id, resident: other.total('resident') })),
    unmeasured: unmeasuredOf(agent),
  };
}
