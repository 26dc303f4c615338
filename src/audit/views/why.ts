import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import type { Entry, EntryKind, Fault, LoadClass } from '../../harnesses/context';
import type { Harness } from '../../harnesses/harness';
import { sum, uniqueBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { childOf, dirname, foldersUp } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isSkillFile, readAs } from '../library/uninstalled-skills';
import { type Measurement, measure } from '../run/measure';
import { selectHarnesses } from '../run/select-agents';
import { describeAgentFile, whyUnread } from '../run/unread-files';

export interface Cause {
  cause: string;
  remedy: string;
  path: string;
  line?: number;
}

/** What one agent does with one file. */
export interface Verdict {
  harness: string;
  evidence: Harness['evidence'];
  /** Whether the repository shows signs of this agent, or it was named. */
  inUse: boolean;
  /** True when any of the file, or its line in a listing, is in the first request. */
  loaded: boolean;
  /** The class of the part that comes nearest to being sent. */
  class: LoadClass;
  reason: string;
  /** The change that would load it. */
  remedy?: string;
  /** The imports that lead to it, outermost first. */
  via: { path: string; line: number }[];
  parts: { kind: EntryKind; class: LoadClass; tokens: number; reason: string }[];
  problems: Cause[];
  /** For a skill outside this agent's folders: what would happen to it inside. */
  ifInstalled?: { status: 'listed' | 'hidden' | 'rejected'; folder: string; listingTokens: number; bodyTokens: number };
}

export interface FileVerdicts {
  path: string;
  cwd: string;
  agents: Verdict[];
}

const NEAREST_FIRST: readonly LoadClass[] = ['resident', 'onDemand', 'dropped', 'ignored'];

function toCause({ cause, remedy, path, file, range }: Fault): Cause {
  return {
    cause: maskSecrets(cause),
    remedy: maskSecrets(remedy),
    path,
    line: range && file?.lines.lineAt(range.start),
  };
}

/** For a file without an entry. */
function explainAbsence(
  { workspace, harness, context }: Measurement,
  path: string,
): Pick<Verdict, 'class' | 'reason' | 'remedy'> {
  const skillFiles = new Set(
    foldersUp(dirname(path), workspace.root).map((folder) => workspace.realPath(childOf(folder, 'SKILL.md'))),
  );
  const skill = context.entries.find(
    (entry) => entry.kind === 'skill' && entry.class === 'onDemand' && entry.file && skillFiles.has(entry.file.real),
  );
  if (skill && !isSkillFile(path))
    return { class: 'onDemand', reason: `it is read only when the skill ${skill.name} points to it` };
  const known = describeAgentFile(workspace.display(path));
  return {
    class: 'ignored',
    ...whyUnread(harness, known ?? { kind: isSkillFile(path) ? 'skill' : 'import', readers: [] }),
  };
}

function reasonOf({ path, file, reason }: Entry, asked: string): string {
  return path === asked || !file ? reason : `${reason}, through the link ${path}`;
}

function verdictOf(agent: Measurement, path: string, file: SourceFile | undefined, inUse: boolean): Verdict {
  const { workspace, harness, context } = agent;
  const shown = workspace.display(path);
  const entries = NEAREST_FIRST.flatMap((loadClass) =>
    context.entries.filter(
      (entry) => entry.class === loadClass && (entry.file ? entry.file === file : entry.path === shown),
    ),
  );
  const [main] = entries;
  // An import that misses is a fault of the importing file; what it loses is this one.
  const losesFile = ({ kind, affected }: Fault) =>
    main?.class !== 'resident' && kind.startsWith('import-') && affected !== '' && affected === file?.text;
  const isAboutFile = (fault: Fault) =>
    (fault.path === shown || (file !== undefined && fault.file === file)) && !fault.kind.startsWith('import-');
  const faults = context.faults.filter((fault) => isAboutFile(fault) || losesFile(fault));
  const [fault] = faults;
  const outcome = main
    ? { class: main.class, reason: reasonOf(main, shown), remedy: entries.find(({ remedy }) => remedy)?.remedy }
    : fault
      ? { class: 'dropped' as const, reason: fault.cause, remedy: fault.remedy }
      : explainAbsence(agent, path);

  const reading = !main && file && isSkillFile(path) ? readAs(harness, { path, file }) : undefined;
  return {
    harness: harness.id,
    evidence: harness.evidence,
    inUse,
    loaded: outcome.class === 'resident',
    ...outcome,
    reason: maskSecrets(outcome.reason),
    via: (main?.via ?? []).map((place) => ({
      path: place.file.path,
      line: place.file.lines.lineAt(place.range.start),
    })),
    parts: entries.map((entry) => ({
      kind: entry.kind,
      class: entry.class,
      tokens: agent.countText(entry.text),
      reason: maskSecrets(entry.reason),
    })),
    problems: uniqueBy([...faults, ...(reading?.faults ?? [])], ({ cause }) => cause).map(toCause),
    ifInstalled:
      reading && file
        ? {
            status: reading.status,
            folder: harness.skills?.folders[0] ?? '',
            listingTokens: agent.countText(reading.listing),
            bodyTokens: agent.countText(file.slice(file.body)),
          }
        : undefined,
  };
}

export function tokensIn({ parts }: Verdict, loadClass: LoadClass): number {
  return sum(parts.filter((part) => part.class === loadClass).map(({ tokens }) => tokens));
}

/** What the agents named, else all of them, do with the file at an absolute path. */
export function explainFile(workspace: Workspace, path: string, cwd: string, settings: AuditSettings): FileVerdicts {
  const { harnesses, inUse } = selectHarnesses(workspace, cwd, settings);
  const others = settings.harnesses ? [] : HARNESSES.filter(({ evidence }) => evidence !== 'declared');
  const file = workspace.read(path);
  const agents = [...new Set([...harnesses, ...others])].map((harness) =>
    verdictOf(measure(workspace, cwd, harness, settings), path, file, inUse.includes(harness)),
  );
  return { path: workspace.display(path), cwd: workspace.display(cwd), agents };
}
