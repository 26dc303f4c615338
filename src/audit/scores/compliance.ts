import { RULES } from '../../../rules';
import { hasSource, referencesIn } from '../../../rules/facts/declared';
import { DECLARED, hardcoded } from '../../../rules/facts/hardcoded';
import { factDocuments } from '../../../rules/facts/occurrences';
import type { Fact } from '../../../rules/rule';
import { sum, uniqueBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { compareText } from '../../text/words';
import type { Audit } from '../run/audit';
import { excludeMatcher } from '../run/exclude';
import { pathOf, type Raised } from '../run/findings';
import { runRules } from '../run/run-rules';
import { type StaleMemory, staleMemoryOf } from './stale-memory';

export interface PathAndLine {
  path: string;
  line: number;
}

export interface HardcodedFact extends PathAndLine {
  /** Such as "port 8443" or "declared fact staging URL". It holds no credential and no declared value. */
  what: string;
}

/** How well instructions and memory keep to one source of truth. docs/fleet.md gives the formula. */
export interface Compliance {
  /** 0 to 100. */
  score: number;
  hardcoded: HardcodedFact[];
  declared: number;
  /** The names of declared facts that are not marked as verified, or have no source. */
  unverified: string[];
  /** How often instructions and memory name the source of a declared fact. */
  references: number;
  duplicates: PathAndLine[];
  staleMemory: StaleMemory[];
}

type Audited = Pick<Audit, 'workspace' | 'settings' | 'inUse'>;

const DUPLICATE_RULES = ['load/sent-twice', 'redundant/repeat'];
const WEIGHTS = { hardcoded: 35, verified: 15, references: 15, duplicates: 15, memory: 20 };
/** This many faults of a kind cost half of its points. There is no cap, so that mending one always counts. */
const HALF_AT = 4;

function scoreOf(parts: Omit<Compliance, 'score'>): number {
  const { declared, unverified, references } = parts;
  const share = (good: number, bad: number) => (bad === 0 ? 1 : good / (good + bad));
  const copies = parts.hardcoded.filter(({ what }) => what.startsWith(DECLARED)).length;
  const points = sum([
    WEIGHTS.hardcoded * share(HALF_AT, parts.hardcoded.length),
    WEIGHTS.verified * share(declared - unverified.length, unverified.length),
    WEIGHTS.references * share(references, copies),
    WEIGHTS.duplicates * share(HALF_AT, parts.duplicates.length),
    WEIGHTS.memory * share(HALF_AT, parts.staleMemory.length),
  ]);
  // Rounded down, so that only a clean repository has 100; the addend makes up for binary fractions.
  return Math.floor(points + 1e-9);
}

function placeOf({ problem }: Raised): PathAndLine {
  const { at, range } = problem;
  return { path: pathOf(problem), line: typeof at === 'string' || !range ? 1 : at.lines.lineAt(range.start) };
}

/** The findings of the rules that the score rests on, whether or not the settings switch them on. */
function findFaults({ settings, inUse }: Audited): Raised[] {
  const rules = RULES.filter((rule) => rule === hardcoded || DUPLICATE_RULES.includes(rule.name));
  const levels = Object.fromEntries(rules.map(({ name }) => [name, 'on' as const]));
  const jobs = inUse.map((measurement) => ({ measurement, peers: inUse }));
  const raised = runRules(jobs, { ...settings, rules: levels, overrides: [] }, rules);
  return uniqueBy(raised, ({ rule, problem }) => `${rule.name} ${problem.range?.start} ${pathOf(problem)}`).sort(
    ({ problem: a }, { problem: b }) =>
      compareText(pathOf(a), pathOf(b)) || (a.range?.start ?? 0) - (b.range?.start ?? 0),
  );
}

function countReferences({ inUse }: Audited, facts: Fact[], isExcluded: (path: string) => boolean): number {
  if (facts.length === 0) return 0;
  const documents = uniqueBy(inUse.flatMap(factDocuments), ({ file }) => file).filter(({ path }) => !isExcluded(path));
  // Facts that share a source share its mentions.
  const mentionsIn = (text: string) =>
    new Set(facts.flatMap((fact) => referencesIn(text, fact).map(({ start }) => start)));
  return sum(documents.map(({ text }) => mentionsIn(text).size));
}

export function measureCompliance(audited: Audited): Compliance {
  const { workspace, settings, inUse } = audited;
  const { facts = [] } = settings;
  const isExcluded = excludeMatcher(settings.exclude);
  const faults = findFaults(audited);
  const sourced = facts.filter((fact) => hasSource(workspace, fact));
  const parts = {
    hardcoded: faults
      .filter(({ rule }) => rule === hardcoded)
      .map((fault) => ({ ...placeOf(fault), what: maskSecrets(fault.problem.key ?? '') })),
    declared: facts.length,
    unverified: facts.filter((fact) => !fact.verified || !sourced.includes(fact)).map(({ name }) => maskSecrets(name)),
    references: countReferences(audited, sourced, isExcluded),
    duplicates: faults.filter(({ rule }) => rule !== hardcoded).map(placeOf),
    staleMemory: uniqueBy(inUse.flatMap(staleMemoryOf), ({ kind, path, line }) => `${kind} ${line} ${path}`).filter(
      ({ path }) => !isExcluded(path),
    ),
  };
  return { score: scoreOf(parts), ...parts };
}
