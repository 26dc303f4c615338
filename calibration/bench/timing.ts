import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { percentile } from '../../src/text/statistics';

export interface Job {
  /** The arguments of `node`. */
  args: string[];
  cwd: string;
}

export interface Run {
  ms: number;
  status: number | null;
  stdout: string;
  stderr: string;
}

export const CLI = join(__dirname, '../../dist/cli.cjs');
const LONGEST_RUN_MS = 40_000;

/** One whole process, with nothing in its environment but a path and an empty HOME. */
export function runOnce({ args, cwd }: Job, home: string): Run {
  const startedAt = performance.now();
  const env = { PATH: process.env.PATH, HOME: home };
  const result = spawnSync(process.execPath, args, {
    cwd,
    env,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: LONGEST_RUN_MS,
    input: '',
  });
  return { ms: performance.now() - startedAt, status: result.status, stdout: result.stdout, stderr: result.stderr };
}

/** The median time of each job. They take turns, so that a busy moment slows all alike; the first turn warms the disk cache. */
export function medianTimes(jobs: Job[], home: string, turns: number): number[] {
  const rounds = Array.from({ length: turns + 1 }, () =>
    jobs.map((job) => {
      const { ms, status, stderr } = runOnce(job, home);
      if (status !== 0 && status !== 1) throw new Error(`node ${job.args.join(' ')} ended with ${status}: ${stderr}`);
      return ms;
    }),
  ).slice(1);
  return jobs.map((_, index) =>
    percentile(
      rounds.map((round) => round[index] as number),
      0.5,
    ),
  );
}

/** The most memory that a job's process held, in megabytes, as the system counted it. */
export function peakMemory({ args, cwd }: Job, home: string): number {
  const { stderr } = runOnce({ args: ['--require', join(__dirname, 'report-memory.cjs'), ...args], cwd }, home);
  return Number(/peak kilobytes: (\d+)/.exec(stderr)?.[1]) / 1024;
}
