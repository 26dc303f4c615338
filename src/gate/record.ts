import { EDITION, reachedTexts } from '../../rules/earlier';
import type { Audit } from '../audit/run/audit';
import type { KnownFinding } from '../audit/run/comparison';
import { Measurement } from '../audit/run/measure';
import { measureAgents } from '../audit/run/measure-agents';
import { measureCompliance } from '../audit/scores/compliance';
import { describeFolders } from '../audit/views/folders';
import { groupBy } from '../text/collections';
import { shortHash } from '../text/hash';
import { compareText } from '../text/words';
import type { TokenizerId } from '../tokens';
import { resolveFrom } from '../workspace/paths';
import { BASELINE_VERSION, type Baseline, type RecordedAgent } from './baseline';
import { type Checks, suppressionsOf } from './loosening';
import { partKey, partsOf } from './parts';
import { programsOf } from './programs';

export type Recorded = Baseline & Required<Pick<Baseline, 'reached' | 'programs' | 'checks'>>;

/** The tokenizer to count an agent with, if not its own. `cwd` is relative to the repository. */
export type TokenizerOf = (harness: string, cwd: string) => TokenizerId | undefined;

export function knownFinding({ path, rule, fingerprint, severity, line, tokens, message }: KnownFinding): KnownFinding {
  return { path, rule, fingerprint, severity, line, tokens, message };
}

export function hashOfText(text: string): string {
  return shortHash(text.replaceAll('\r\n', '\n'));
}

function recordAgent(agent: Measurement, { settings }: Audit, tokenizerOf?: TokenizerOf): Required<RecordedAgent> {
  const { workspace, cwd, harness, context } = agent;
  const tokenizer = tokenizerOf?.(harness.id, workspace.display(cwd)) ?? agent.tokenizer.id;
  const counted =
    tokenizer === agent.tokenizer.id
      ? agent
      : new Measurement(workspace, cwd, harness, context, { ...settings, tokenizer });
  return { harness: harness.id, tokenizer, resident: counted.total('resident'), parts: partsOf(counted) };
}

/** With `--cwd all`, the agents of each start below the top. */
function deeperStarts({ workspace, cwd: top, settings, findings }: Audit): { cwd: string; inUse: Measurement[] }[] {
  if (settings.focus?.on !== 'folders') return [];
  return describeFolders(workspace, top, settings, findings)
    .map(({ cwd }) => cwd)
    .filter((cwd) => cwd !== workspace.display(top))
    .sort(compareText)
    .map((cwd) => ({ cwd, inUse: measureAgents(workspace, resolveFrom(workspace.root, cwd), settings).inUse }));
}

function reachedFiles({ inUse, workspace }: Audit): Recorded['reached'] {
  const reached = inUse.flatMap((agent) =>
    reachedTexts(agent).map(({ path }) => ({ path, harness: agent.harness.id })),
  );
  return [...groupBy(reached, ({ path }) => path)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([path, readers]) => ({
      path,
      hash: hashOfText(workspace.read(resolveFrom(workspace.root, path))?.text ?? ''),
      harnesses: [...new Set(readers.map(({ harness }) => harness))],
    }));
}

/** What a comparison needs of one side. */
export function record(audit: Audit, config: Omit<Checks, 'suppressions'>, tokenizerOf?: TokenizerOf): Recorded {
  const { workspace, cwd, settings, inUse, findings } = audit;
  const agents = inUse.map((agent) => recordAgent(agent, audit, tokenizerOf));
  const atTop = new Map(agents.map(({ harness, parts }) => [harness, new Set(parts.map(partKey))]));
  const starts = deeperStarts(audit);
  const folders = starts.map((start) => ({
    cwd: start.cwd,
    agents: start.inUse
      .map((agent) => recordAgent(agent, audit, tokenizerOf))
      .map((agent) => ({
        ...agent,
        parts: agent.parts.filter((part) => !atTop.get(agent.harness)?.has(partKey(part))),
      })),
  }));
  // Single files and libraries of skills have no instructions or memory to score.
  const isWhole = settings.focus === undefined || settings.focus.on === 'folders';
  // A fact's values may be what must not be copied.
  const facts = config.config.facts?.map(({ name }) => ({ name }));
  return {
    format: 'ctxtare-baseline',
    version: BASELINE_VERSION,
    edition: EDITION,
    scope: settings.focus?.on ?? 'repository',
    cwd: workspace.display(cwd),
    detected: settings.harnesses === undefined,
    agents,
    folders: settings.focus?.on === 'folders' ? folders : undefined,
    reached: reachedFiles(audit),
    programs: programsOf([...inUse, ...starts.flatMap((start) => start.inUse)]),
    checks: { path: config.path, config: { ...config.config, facts }, suppressions: suppressionsOf(audit) },
    compliance: isWhole ? measureCompliance({ workspace, settings, inUse }).score : undefined,
    findings: findings
      .map(knownFinding)
      .sort(
        (a, b) =>
          compareText(a.path, b.path) || compareText(a.rule, b.rule) || compareText(a.fingerprint, b.fingerprint),
      ),
  };
}
