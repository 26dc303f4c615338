import { runAudit } from '../../audit/run/audit';
import { isAtLeast } from '../../audit/run/findings';
import { type Session, toSession } from '../../audit/run/request';
import { openTargets } from '../../audit/run/targets';
import { type Outcome, viewsOf } from '../../audit/views/outcome';
import type { FailOn } from '../../config/config';
import type { Gate } from '../../gate';
import type { Workspace } from '../../workspace/workspace';
import type { Flags } from '../audit-parser';
import { EXIT } from '../exit';
import { render } from '../formats';
import { deliver, note, print, resultColors } from '../output';
import { Progress } from '../progress';
import { reportGaps, toRequest, withProbes } from '../session';

const DEFAULT_TOP = 5;

function auditAndCompare(
  session: Session,
  flags: Flags,
  gate: Gate | undefined,
): Pick<Outcome, 'audit' | 'comparison'> {
  if (gate && flags.compare !== undefined) return gate.compare(session, flags.compare, flags.maxGrowth);
  const audit = runAudit(session.workspace, session.cwd, session.settings);
  return { audit: gate?.withoutUnfetched(audit, true) ?? audit };
}

async function guard({ inputs }: Workspace, { output, baseline, config, compare }: Flags): Promise<void> {
  if (output === undefined && baseline === undefined) return;
  const { guardOutputs } = await import('../output-guard');
  guardOutputs({ output, baseline }, [...inputs, config]);
  // A baseline may replace the one that it is compared with.
  guardOutputs({ output }, [compare]);
}

function exitCodeOf({ audit: { findings }, comparison }: Outcome, failOn: FailOn, isRecording: boolean): number {
  if (findings.some(({ rule }) => rule === 'budget/exceeded')) return EXIT.overBudget;
  // Recording a baseline accepts what is there.
  const counted = comparison?.new ?? (isRecording ? [] : findings);
  const hasFinding = failOn !== 'never' && counted.some(({ severity }) => isAtLeast(severity, failOn));
  const hasGrown = comparison && [...comparison.agents, ...comparison.folders].some(({ overLimit }) => overLimit);
  return hasFinding || hasGrown ? EXIT.findings : EXIT.clean;
}

async function auditOnce(
  operands: string[],
  flags: Flags,
  progress: Progress,
): Promise<{ workspace: Workspace; exitCode: number }> {
  const targets = openTargets(operands, flags);
  const rules = flags.experimentalAmbiguity ? ({ 'skill/trigger-overlap': 'on' } as const) : undefined;
  const isGate = flags.compare !== undefined || flags.baseline !== undefined;
  const gate = isGate ? new (await import('../../gate')).Gate(targets.workspace) : undefined;
  const request = { ...toRequest(flags), budget: flags.budget, rules, onProgress: progress.show };
  const session = toSession({ ...targets, workspace: gate?.workspace ?? targets.workspace }, request);
  const { audit, comparison } = auditAndCompare(
    { ...session, settings: await withProbes(session, flags) },
    flags,
    gate,
  );
  const { workspace } = audit;
  await guard(workspace, flags);

  const patchOptions = { demote: flags.demote, only: flags.only };
  let exitCode: number = EXIT.clean;
  if (flags.fix) {
    const { printFix } = await import('../fix');
    progress.clear();
    printFix(audit, patchOptions, flags.output);
  } else {
    const projection =
      flags.demote || flags.only ? (await import('../../patch')).project(audit, patchOptions) : undefined;
    const outcome: Outcome = { audit, comparison, projection, ...viewsOf(audit) };
    const colors = resultColors(flags.output);
    const report = await render(flags.format, outcome, {
      colors,
      verbose: flags.verbose ?? false,
      top: flags.top ?? DEFAULT_TOP,
    });
    progress.clear();
    deliver(report, flags.output);
    if (flags.baseline !== undefined)
      (await import('../record-baseline')).recordBaseline(audit, session.config, flags.baseline);
    exitCode = exitCodeOf(outcome, flags.failOn ?? session.failOn ?? 'warn', flags.baseline !== undefined);
  }
  for (const failure of targets.failures) note(failure);
  const isWhole = reportGaps(workspace) === EXIT.clean && targets.failures.length === 0;
  return { workspace, exitCode: isWhole ? exitCode : EXIT.badInput };
}

export async function run(args: string[]): Promise<number> {
  // Loading the parser takes a tenth of a run, and the usual call has only paths, and perhaps --json.
  const paths = args.filter((arg) => arg !== '--json');
  const { flags, operands }: { flags: Flags; operands: string[] } = paths.some((arg) => arg.startsWith('-'))
    ? (await import('../audit-parser')).parseAuditArgs(args)
    : { flags: { global: true, format: paths.length < args.length ? 'json' : 'text' }, operands: paths };
  if (flags.explain !== undefined) {
    print((await import('../explain')).explain(flags.explain));
    return EXIT.clean;
  }
  const pass = () => {
    const progress = new Progress();
    return auditOnce(operands, flags, progress).finally(() => progress.clear());
  };
  if (!flags.watch) return (await pass()).exitCode;
  return (await import('../watch')).watch(async () => (await pass()).workspace);
}
