import { describeError } from '../../errors';
import type { Measured } from '../../harnesses/programs';
import { FLOODED, OUTPUT_LIMIT, timedOut, timerDelay } from '../limits';
import { atMost, type Launch, type Program, startProgram } from './start';

export interface RunOptions {
  input?: string;
  timeoutMs: number;
  /** Ends the program early, when this resolves. */
  until?: Promise<unknown>;
}

export type Run = Measured<{ exitCode: number; stdout: string }> & { stderr: string };

/** Runs a program to its end. Any exit code is a result; a failure is a run that has none. */
export async function runProgram(launch: Launch, { input = '', timeoutMs, until }: RunOptions): Promise<Run> {
  let program: Program;
  try {
    program = startProgram(launch);
  } catch (error) {
    return { ok: false, reason: describeError(error), stderr: '' };
  }
  const chunks: Buffer[] = [];
  let size = 0;
  const cutShort = new Promise<string>((resolve) => {
    until?.then(() => resolve('was stopped'));
    program.child.stdout.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > OUTPUT_LIMIT) resolve(FLOODED);
      else chunks.push(chunk);
    });
  });
  program.child.stdin.end(input);
  const ending = (await atMost(timerDelay(timeoutMs), Promise.race([cutShort, program.ended]))) ?? timedOut(timeoutMs);
  await program.stop();

  const stderr = program.stderr();
  if (typeof ending === 'string') return { ok: false, reason: ending, stderr };
  if (ending.exitCode === undefined) return { ok: false, reason: ending.summary, stderr };
  return { ok: true, exitCode: ending.exitCode, stdout: Buffer.concat(chunks).toString(), stderr };
}
