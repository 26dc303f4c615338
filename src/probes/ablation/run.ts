import { sum } from '../../text/collections';
import { basename, childOf, join, relative } from '../../workspace/paths';
import { removePrograms } from '../agents/settings';
import { commitCopy } from '../git';
import { withThrowAwayFolder } from '../sandbox/lend-folder';
import { copyFolder, type Snapshot, writeSnapshot } from '../sandbox/snapshot';
import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import type { AblationCall, AblationPlan } from './plan';
import { ask } from './runner';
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

/** One side's tree, from which each of its calls gets a copy. */
async function prepare(
  { workspace, cwd, runner }: AblationPlan,
  tree: Snapshot,
  sandbox: ThrowAwayFolder,
): Promise<string> {
  const root = writeSnapshot(tree, sandbox, 'tree');
  const start = sandbox.makeFolder(join(root, relative(workspace.root, cwd)));
  if (runner.agent) removePrograms(runner.agent, { sandbox, cwd: start });
  // The real history would hand the agent the text that was cut.
  if (workspace.exists(childOf(workspace.root, '.git'))) await commitCopy(root);
  return root;
}

/** Every call has a fresh copy, so that nothing that one run leaves behind reaches the next. */
function call(
  { workspace, cwd, runner }: AblationPlan,
  tree: string,
  prompt: string,
  timeoutMs: number,
): Promise<Answer> {
  return withThrowAwayFolder((sandbox) => {
    const root = copyFolder(tree, sandbox, join('copy', basename(workspace.root)));
    const provide = (name: string, text: string) => sandbox.write(name, text);
    return ask(runner, { root, provide }, join(root, relative(workspace.root, cwd)), prompt, timeoutMs);
  });
}

async function callAll(plan: AblationPlan, trees: Record<AblationCall['side'], string>, settings: RunSettings) {
  const answers = new Map<AblationCall, Answer>();
  const queue = [...plan.calls];
  const errors: unknown[] = [];
  async function work(): Promise<void> {
    for (let next = queue.shift(); next && errors.length === 0; next = queue.shift()) {
      const answer = await call(plan, trees[next.side], next.probe.prompt, settings.timeoutMs);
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
      const present = await prepare(plan, plan.cut.before, first);
      const absent = await prepare(plan, plan.cut.after, second);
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
