import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import type { Entry, EntryKind, Fault, LoadClass } from '../../harnesses/context';
import type { Harness } from '../../harnesses/harness';
import { sum, uniqueBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { childOf, dirname, foldersUp } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { type Bundle, bundleOf } from '../library/bundle';
import { isInPlugin, isPluginPart, measurePlugin, pluginsAround } from '../library/plugins';
import { isSkillFile, readAs } from '../library/uninstalled-skills';
import { type Measurement, measure } from '../run/measure';
import { selectHarnesses } from '../run/select-agents';
import { describeAgentFile, whyUnread } from '../run/unread-files';
import { type Brought, broughtInBy, subagentStart } from './brought-in';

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
  ifInstalled?: {
    status: 'listed' | 'hidden' | 'rejected';
    /** Why it would be hidden. */
    reason?: string;
    folder: string;
    listingTokens: number;
    bodyTokens: number;
  };
  /** For a part of a plugin that is not installed: the plugin, once installed, of which the rest speaks. */
  plugin?: string;
  /** For a file that is not itself for the agent: what working on it brings in. */
  brings?: Brought[];
  /** For a subagent: what it starts with. */
  startsWith?: Brought[];
}

export interface FileVerdicts {
  path: string;
  cwd: string;
  agents: Verdict[];
  /** For a skill. */
  bundle?: Bundle;
}

const DOCUMENT = /\.(?:mdc?|markdown|txt)$/i;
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
  if (!known && !DOCUMENT.test(path))
    return { class: 'ignored', reason: 'the agent reads it only when it works on it' };
  const unread = whyUnread(harness, known ?? { kind: isSkillFile(path) ? 'skill' : 'import', readers: [] });
  if (!isPluginPart(workspace, path)) return { class: 'ignored', ...unread };
  return { class: 'ignored', reason: 'it is part of a plugin or extension, and not one that this agent loads' };
}

function reasonOf({ path, file, reason }: Entry, asked: string): string {
  return path === asked || !file ? reason : `${reason}, through the link ${path}`;
}

function verdictOf(agent: Measurement, path: string, settings: AuditSettings, inUse: boolean): Verdict {
  const { workspace, harness, context } = agent;
  const file = workspace.read(path);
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

  const prompt = entries.find((entry) => entry.kind === 'agent' && entry.class === 'onDemand');
  const isForWork =
    !main && !fault && !isSkillFile(path) && !describeAgentFile(shown) && !isPluginPart(workspace, path);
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
            reason: reading.reason,
            folder: harness.skills?.folders[0] ?? '',
            listingTokens: agent.countText(reading.listing),
            bodyTokens: agent.countText(file.slice(file.body)),
          }
        : undefined,
    brings: isForWork ? broughtInBy(agent, path) : undefined,
    startsWith: prompt && subagentStart(agent, prompt, settings),
  };
}

/** For a file that the agent does not load here: what it would do once a plugin of the repository were installed. */
function onceInstalled({ workspace, harness }: Measurement, path: string, settings: AuditSettings, inUse: boolean) {
  for (const { plugin } of pluginsAround(workspace, path, settings).filter((around) => around.harness === harness)) {
    const verdict = verdictOf(measurePlugin(workspace, harness, plugin, settings).measurement, path, settings, inUse);
    if (verdict.parts.length > 0 || (verdict.class === 'dropped' && verdict.problems.length > 0))
      return { ...verdict, loaded: false, plugin: plugin.name };
  }
  return undefined;
}

export function tokensIn({ parts }: Verdict, loadClass: LoadClass): number {
  return sum(parts.filter((part) => part.class === loadClass).map(({ tokens }) => tokens));
}

/** What the agents named, else all of them, do with the file at an absolute path. */
export function explainFile(workspace: Workspace, path: string, cwd: string, settings: AuditSettings): FileVerdicts {
  const { harnesses, inUse } = selectHarnesses(workspace, cwd, settings);
  const others = settings.harnesses ? [] : HARNESSES.filter(({ evidence }) => evidence !== 'declared');
  const file = workspace.read(path);
  const agents = [...new Set([...harnesses, ...others])].map((harness) => {
    const agent = measure(workspace, cwd, harness, settings);
    const verdict = verdictOf(agent, path, settings, inUse.includes(harness));
    const mayBePart = verdict.parts.length === 0 && !verdict.ifInstalled && isInPlugin(workspace, path);
    return (mayBePart && onceInstalled(agent, path, settings, verdict.inUse)) || verdict;
  });
  const bundle = file && isSkillFile(path) ? bundleOf(workspace, file) : undefined;
  return { path: workspace.display(path), cwd: workspace.display(cwd), agents, bundle };
}
