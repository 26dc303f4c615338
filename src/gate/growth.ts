import type { AgentChange, Comparison, GrowthLimit, PartChange } from '../audit/run/comparison';
import { compareText } from '../text/words';
import { foldersUp } from '../workspace/paths';
import type { Baseline, RecordedAgent } from './baseline';
import { largestFirst, partChanges, partKey, tokenChange } from './parts';

/** A side's agents by start folder. A folder without instructions of its own is like the nearest one above it. */
export function startsOf({
  agents,
  folders = [],
}: Baseline): (cwd: string, harness: string) => RecordedAgent | undefined {
  const byFolder = new Map(folders.map((folder) => [`/${folder.cwd}`, folder.agents]));
  return (cwd, harness) =>
    [...foldersUp(`/${cwd}`).flatMap((folder) => byFolder.get(folder) ?? []), ...agents].find(
      (agent) => agent.harness === harness,
    );
}

function changeOf(
  before: RecordedAgent | undefined,
  after: RecordedAgent,
  limit: GrowthLimit | undefined,
): AgentChange {
  const change = tokenChange(before?.resident, after.resident);
  const allowed = limit && (limit.unit === 'tokens' ? limit.amount : (change.before * limit.amount) / 100);
  return {
    harness: after.harness,
    tokenizer: after.tokenizer,
    ...change,
    overLimit: allowed !== undefined && -change.saved > allowed,
  };
}

function changedParts(before: Baseline, after: Baseline): PartChange[] {
  const sideOf = (side: Baseline, harness: string, cwd?: string) => {
    const agents = cwd === undefined ? side.agents : side.folders?.find((folder) => folder.cwd === cwd)?.agents;
    const reaches = (path: string) =>
      cwd === undefined && !!side.reached?.some((file) => file.path === path && file.harnesses.includes(harness));
    return { parts: agents?.find((agent) => agent.harness === harness)?.parts ?? [], reaches };
  };
  const recorded = new Set(before.agents.filter(({ parts }) => parts).map(({ harness }) => harness));
  const atTop = after.agents
    .filter(({ harness }) => recorded.has(harness))
    .flatMap(({ harness }) => partChanges(harness, sideOf(before, harness), sideOf(after, harness)));
  const seen = new Set(atTop.map((change) => `${change.harness} ${partKey(change)}`));
  const deeper = (before.folders ? (after.folders ?? []) : []).flatMap(({ cwd, agents }) =>
    agents
      .flatMap(({ harness }) => partChanges(harness, sideOf(before, harness, cwd), sideOf(after, harness, cwd)))
      // A file above the folder comes with every start below it, and is told where it first arrives.
      .filter(({ path }) => path.startsWith(`${cwd}/`))
      .filter(
        (change) =>
          !seen.has(`${change.harness} ${partKey(change)}`) && seen.add(`${change.harness} ${partKey(change)}`),
      )
      .map((change) => ({ ...change, cwd })),
  );
  return [...atTop, ...deeper].sort(largestFirst);
}

/** How the resident tokens have changed: in all, from each folder, and by file. */
export function measureGrowth(
  before: Baseline,
  after: Baseline,
  limit?: GrowthLimit,
): Pick<Comparison, 'agents' | 'folders' | 'changes'> {
  const [earlier, later] = [startsOf(before), startsOf(after)];
  const changeAt = (cwd: string, harness: string) => {
    const now = later(cwd, harness);
    // Of an agent that a baseline has not recorded, no growth is known.
    return now && changeOf(earlier(cwd, harness) ?? now, now, limit);
  };
  const deeper = before.folders ? [...(after.folders ?? []), ...before.folders] : [];
  const starts = new Map(
    deeper.flatMap(({ cwd, agents }) => agents.map(({ harness }) => [`${cwd} ${harness}`, { cwd, harness }])),
  );
  const folders = [...starts.values()].flatMap(({ cwd, harness }) => {
    const [here, above] = [changeAt(cwd, harness), changeAt(cwd.replace(/\/?[^/]*$/, ''), harness)];
    const isOwn = here && (here.saved !== (above?.saved ?? 0) || (here.overLimit && !above?.overLimit));
    return isOwn ? { cwd, ...here } : [];
  });
  return {
    agents: after.agents.flatMap(({ harness }) => changeAt('', harness) ?? []),
    folders: folders.sort(
      (a, b) => Number(b.overLimit) - Number(a.overLimit) || largestFirst(a, b) || compareText(a.cwd, b.cwd),
    ),
    changes: changedParts(before, after),
  };
}
