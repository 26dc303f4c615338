import { InputError } from '../../errors';
import { listOf } from '../../text/words';
import { dirname, relative } from '../../workspace/paths';
import { instructionsFrom, requireCleanTemporaryRoot } from '../sandbox/lend-folder';
import { digestOf } from '../sandbox/snapshot';
import type { Interview } from './copies';
import { type AblationCut, changedPaths } from './cut';
import { markersIn, type Probe } from './probe';
import { StoredAnswers, type WriteFile } from './stored-answers';
import { resolveTarget, targetsOverlap } from './target';

export interface Experiment extends Interview {
  cut: AblationCut;
  probes: Probe[];
  repeat: number;
  /** Where the answers with the target present are kept between runs. */
  store?: { folder: string; write: WriteFile };
}

export interface AblationCall {
  probe: Probe;
  side: 'with' | 'without';
}

/** What will be run. Making one starts nothing and writes nothing. */
export interface AblationPlan extends Experiment {
  calls: AblationCall[];
  /** Each probe's stored answers that stand in for calls. */
  reused: Map<Probe, string[]>;
  baseline?: StoredAnswers;
  /** What the user should know before paying for the calls. */
  notes: string[];
}

/** Why a probe is not for this cut, if it is not. */
function reasonToSkip({ workspace, cut }: Experiment, { target }: Probe): string | undefined {
  if (target === undefined) return undefined;
  try {
    const own = resolveTarget(workspace, workspace.root, target);
    return cut.targets.some((other) => targetsOverlap(workspace, own, other)) ? undefined : `its target is ${target}`;
  } catch (error) {
    if (error instanceof InputError) return `its target was not found: ${error.message}`;
    throw error;
  }
}

function cautionsOf({ workspace }: Experiment, probes: Probe[]): string[] {
  const above = instructionsFrom(dirname(workspace.root), workspace.home).map((path) => workspace.display(path));
  return [
    ...workspace.gaps.map(({ path, reason }) => `the copies may lack ${path}: ${reason}`),
    ...(above.length > 0 ? [`the copies lack the instructions above the repository: ${listOf(above, 3)}`] : []),
    ...probes.flatMap(({ name, prompt, markers }) =>
      markersIn(prompt, markers).map((marker) => `the prompt of ${name} gives away its marker "${marker}"`),
    ),
  ];
}

export function planAblation(experiment: Experiment): AblationPlan {
  const { workspace, cut, runner, repeat, store } = experiment;
  requireCleanTemporaryRoot(workspace.root, workspace.home);
  if (runner.agent && changedPaths(cut).every((path) => path.endsWith('mcp.json'))) {
    throw new InputError(`the ${runner.name} preset runs without MCP servers, so ${cut.label} needs a --runner`);
  }
  const skips = experiment.probes.map((probe) => ({ probe, reason: reasonToSkip(experiment, probe) }));
  const probes = skips.flatMap(({ probe, reason }) => (reason ? [] : probe));
  const notes = skips.flatMap(({ probe, reason }) => (reason ? `skipped ${probe.file}: ${reason}` : []));
  if (probes.length === 0) throw new InputError(`no probe is for ${cut.label}; ${notes[0]}`);

  const baseline =
    store &&
    new StoredAnswers(
      store.folder,
      [digestOf(cut.before), relative(workspace.root, experiment.cwd), runner.identity],
      store.write,
    );
  if (baseline?.isStale) notes.push('the baseline is from another tree or runner, and will be replaced');
  const reused = new Map(probes.map((probe) => [probe, baseline?.answersTo(probe).slice(0, repeat) ?? []]));
  // The sides alternate, so that an outage or a rate limit does not fall on one of them alone.
  const calls = Array.from({ length: repeat }, (_, round) => round).flatMap((round) =>
    probes.flatMap((probe) => {
      const sides: AblationCall['side'][] =
        reused.get(probe)?.[round] === undefined ? ['with', 'without'] : ['without'];
      return sides.map((side) => ({ probe, side }));
    }),
  );
  return { ...experiment, probes, calls, reused, baseline, notes: [...notes, ...cautionsOf(experiment, probes)] };
}
