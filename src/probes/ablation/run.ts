import { sum } from '../../text/collections';
import { withThrowAwayFolder } from '../sandbox/lend-folder';
import { askInCopy, prepareTree } from './copies';
import type { AblationCall, AblationPlan } from './plan';
import { type AblationVerdict, type Answer, judgeProbe, overallVerdict, type ProbeResult } from './verdict';

export interface RunSettings {
  jobs: number;
  timeoutMs: number;
  /** Called with the number of calls that have ended. */
  onProgress(done: number): void;
}

export interface AblationReport {
  schemaVersion: 1;
  target: string;
  runner: string;
  repeat: number;
  calls: { made: number; reused: number; failed: number };
  verdict: AblationVerdict;
  probes: ProbeResult[];
}

async function callAll(plan: AblationPlan, trees: Record<AblationCall['side'], string>, settings: RunSettings) {
  const answers = new Map<AblationCall, Answer>();
  const queue = [...plan.calls];
  const errors: unknown[] = [];
  async function work(): Promise<void> {
    for (let next = queue.shift(); next && errors.length === 0; next = queue.shift()) {
      const answer = await askInCopy(plan, trees[next.side], next.probe.prompt, settings.timeoutMs);
      if (answer.ok && next.side === 'with') plan.baseline?.add(next.probe, answer.text);
      settings.onProgress(answers.set(next, answer).size);
    }
  }
  const workers = Math.min(settings.jobs, queue.length);
  await Promise.all(Array.from({ length: workers }, () => work().catch((error) => errors.push(error))));
  if (errors.length > 0) throw errors[0];
  return answers;
}

export async function runAblation(plan: AblationPlan, settings: RunSettings): Promise<AblationReport> {
  // A baseline that cannot be written should fail before anything is paid for.
  plan.baseline?.save();
  const answers = await withThrowAwayFolder((first) =>
    withThrowAwayFolder(async (second) => {
      const present = await prepareTree(plan, plan.cut.before, first);
      const absent = await prepareTree(plan, plan.cut.after, second);
      return callAll(plan, { with: present, without: absent }, settings);
    }),
  );
  const probes = plan.probes.map((probe) => {
    const given = (side: AblationCall['side']) =>
      plan.calls.filter((one) => one.probe === probe && one.side === side).flatMap((one) => answers.get(one) ?? []);
    const stored = (plan.reused.get(probe) ?? []).map((text): Answer => ({ ok: true, text }));
    return judgeProbe(probe, [...stored, ...given('with')], given('without'));
  });
  const calls = {
    made: answers.size,
    reused: sum([...plan.reused.values()].map((stored) => stored.length)),
    failed: [...answers.values()].filter((answer) => !answer.ok).length,
  };
  const { cut, runner, repeat } = plan;
  return {
    schemaVersion: 1,
    target: cut.label,
    runner: runner.name,
    repeat,
    calls,
    verdict: overallVerdict(probes),
    probes,
  };
}
