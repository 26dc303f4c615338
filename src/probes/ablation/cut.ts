import { InputError } from '../../errors';
import { decodeText } from '../../workspace/decode';
import { childOf, isInside } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { bytesOf, isExecutable, resolveInSnapshot, type Snapshot, takeSnapshot } from '../sandbox/snapshot';
import { applyChanges, readPatch } from './patch';
import type { AblationTarget } from './target';

/** The working tree with and without what is being tested. */
export interface AblationCut {
  label: string;
  /** What it takes from, as far as that exists now. */
  targets: AblationTarget[];
  before: Snapshot;
  after: Snapshot;
}

const ROOT_INSTRUCTIONS = [
  'CLAUDE.md',
  '.claude/CLAUDE.md',
  'AGENTS.md',
  'GEMINI.md',
  '.github/copilot-instructions.md',
  '.cursorrules',
];

/** The text that a path leads to; empty when there is none. */
export function textAt(tree: Snapshot, path: string): string {
  const entry = tree.get(resolveInSnapshot(tree, path, true));
  return entry ? decodeText(bytesOf(entry)) : '';
}

export function changedPaths({ before, after }: Pick<AblationCut, 'before' | 'after'>): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((path) => {
    const [old, now] = [before.get(path), after.get(path)];
    return old !== now && !(old && now && bytesOf(old).equals(bytesOf(now)));
  });
}

function rootInstructionsOf(tree: Snapshot): string[] {
  return ROOT_INSTRUCTIONS.filter((path) => textAt(tree, path).trim() !== '');
}

function meaningless(path: string): InputError {
  return new InputError(
    `removing the root instruction file ${path} whole is meaningless, as any answer may depend on it; name one section: ${path}#Heading`,
  );
}

/** `hidden` are files that would give the answers away, such as the probes. */
function snapshotWithout(workspace: Workspace, hidden: readonly string[], wanted: readonly string[]): Snapshot {
  const tree = takeSnapshot(
    workspace,
    wanted.map((path) => childOf(workspace.root, path)),
  );
  const sources = new Set(hidden.map((path) => workspace.realPath(path)));
  for (const [path, entry] of tree) if (entry.type === 'copy' && sources.has(entry.source)) tree.delete(path);
  return tree;
}

function without(before: Snapshot, target: AblationTarget): Snapshot {
  const path = resolveInSnapshot(before, target.path, target.section !== undefined);
  const entry = before.get(path);
  if (!target.section || !entry) return new Map([...before].filter(([name]) => !isInside(path, name)));
  // Cut by lines, not by offsets, so that bytes that are not UTF-8 stay as they are.
  const { file, found } = target.section;
  const lines = file.bytes.toString('latin1').split(/(?<=\n)/);
  const next = lines.findIndex((line, index) => index >= found.endLine && line.trim() !== '');
  const kept = [...lines.slice(0, found.line - 1), ...(next === -1 ? [] : lines.slice(next))];
  const bytes = Buffer.from(kept.join(''), 'latin1');
  return new Map(before).set(path, { type: 'bytes', bytes, executable: isExecutable(entry) });
}

function checked(cut: AblationCut): AblationCut {
  if (changedPaths(cut).length > 0) return cut;
  throw new InputError(`${cut.label} changes nothing in the files that the agent is given`);
}

export function cutTarget(workspace: Workspace, target: AblationTarget, hidden: readonly string[]): AblationCut {
  const before = snapshotWithout(workspace, hidden, [target.path]);
  const after = without(before, target);
  const left = rootInstructionsOf(after);
  const lost = rootInstructionsOf(before).filter((path) => !left.includes(path));
  if (lost[0]) throw meaningless(lost.includes(target.path) ? target.path : lost[0]);
  return checked({ label: target.label, targets: [target], before, after });
}

export function cutByPatch(workspace: Workspace, file: string, hidden: readonly string[]): AblationCut {
  const changes = readPatch(file);
  const paths = changes.flatMap(({ from }) => from ?? []);
  const before = snapshotWithout(workspace, hidden, paths);
  const after = applyChanges(before, changes);
  // A patch may fold one root file into another, but not remove them all.
  const [first] = rootInstructionsOf(before);
  if (first && rootInstructionsOf(after).length === 0) throw meaningless(first);
  return checked({ label: file, targets: paths.map((path) => ({ path, label: path })), before, after });
}
