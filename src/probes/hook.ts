import type { Hook, HookResult } from '../harnesses/programs';
import { credentialsIn, maskOf } from '../text/secrets/known';
import type { ProbeOptions } from './limits';
import { runProgram } from './process/run';
import { withQuote } from './quote';

/** The shell's codes for a command that it cannot run, and for one that it cannot find. */
const NOT_RUN = [126, 127];

/** Runs a start-up hook as the agent would. What its exit code and output mean is for the harness to say. */
export async function probeHook(hook: Hook, options: ProbeOptions): Promise<HookResult> {
  const env = { ...options.env, ...hook.env };
  const launch = { command: hook.command, args: hook.args, shell: hook.shell, cwd: hook.cwd, env };
  const run = await runProgram(launch, { input: hook.input, timeoutMs: options.timeoutMs });
  const mask = maskOf(credentialsIn(env));
  if (run.ok && !NOT_RUN.includes(run.exitCode)) return { ok: true, exitCode: run.exitCode, stdout: mask(run.stdout) };
  const summary = run.ok ? `exited with code ${run.exitCode}` : run.reason;
  return { ok: false, reason: withQuote(`the hook ${summary}`, run.stderr, mask) };
}
