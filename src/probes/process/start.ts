import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { existsSync } from 'node:fs';
import spawn from 'cross-spawn';
import { describeError } from '../../errors';
import { beforeExit } from './exit';
import { shellFor, type WindowsShell } from './shell';
import { ProcessTree } from './tree';

export interface Launch {
  command: string;
  /** Without arguments, `command` is a line for the shell. */
  args?: readonly string[];
  shell?: WindowsShell;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** How a program ended. `summary` completes the sentence "The program …". */
export interface Ending {
  exitCode: number | undefined;
  summary: string;
  started: boolean;
}

export interface Program {
  child: ChildProcessWithoutNullStreams;
  /** Resolves when the program has ended and its output is read. */
  ended: Promise<Ending>;
  /** The last whole lines of its standard error. They may hold secrets. */
  stderr(): string;
  /** Ends the program and all that it started. */
  stop(): Promise<void>;
}

const GRACE_MS = 250;
const SURVEY_INTERVAL_MS = 500;
const STDERR_KEPT = 16_384;

/** Waits for `promise`, but no longer than `ms`. */
export async function atMost<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}

function spawnInOwnGroup({ command, args, shell = 'cmd', cwd, env }: Launch): ChildProcessWithoutNullStreams {
  const options = { cwd, env, detached: process.platform !== 'win32', windowsHide: true };
  const call = args ? ([command, args] as const) : shellFor(command, shell, env);
  const child = call ? spawn(...call, options) : spawn(command, [], { ...options, shell: true });
  return child as ChildProcessWithoutNullStreams;
}

function endingOf(child: ChildProcessWithoutNullStreams, cwd: string): Promise<Ending> {
  const closed = new Promise((resolve) => child.on('close', resolve));
  return new Promise((resolve) => {
    child.on('error', (error) => {
      const cause = existsSync(cwd) ? describeError(error) : 'its working folder does not exist';
      resolve({ exitCode: undefined, summary: `could not be started: ${cause}`, started: false });
    });
    child.on('exit', async (code, signal) => {
      // A process left in the background keeps the pipes open for as long as it likes.
      await atMost(GRACE_MS, closed);
      await new Promise(setImmediate);
      const summary = code === null ? `was ended by ${signal}` : `exited with code ${code}`;
      resolve({ exitCode: code ?? undefined, summary, started: true });
    });
  });
}

/** Starts a program whose whole tree ends with `stop`, and at the latest with this process. */
export function startProgram(launch: Launch): Program {
  let tree: ProcessTree | undefined;
  // Registered first, so that no interrupt falls between the start and its guard.
  const withdraw = beforeExit(() => tree?.signal('SIGKILL'));
  let child: ChildProcessWithoutNullStreams;
  try {
    child = spawnInOwnGroup(launch);
  } catch (error) {
    withdraw();
    // Node's own message quotes the argument or variable at fault, which may be a secret.
    throw new Error('could not be started: its command, arguments or variables are not valid', { cause: error });
  }
  if (child.pid !== undefined) tree = new ProcessTree(child.pid);
  const surveys = setInterval(() => tree?.survey(), SURVEY_INTERVAL_MS);
  const ended = endingOf(child, launch.cwd);
  // A program may exit without reading its input; `ended` tells that story.
  child.stdin.on('error', () => undefined);

  let stderr = '';
  let isCut = false;
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    isCut ||= stderr.length + chunk.length > STDERR_KEPT;
    stderr = (stderr + chunk).slice(-STDERR_KEPT);
  });

  return {
    child,
    ended,
    // A line that is cut could hold half a secret, which no mask would recognise.
    stderr: () => (isCut ? stderr.replace(/^[^\n]*/, '') : stderr),
    async stop() {
      clearInterval(surveys);
      tree?.survey();
      child.stdin.end();
      await atMost(GRACE_MS, ended);
      tree?.signal('SIGTERM');
      await atMost(GRACE_MS, ended);
      tree?.signal('SIGKILL');
      await atMost(GRACE_MS, ended);
      withdraw();
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream.destroy();
      child.unref();
    },
  };
}
