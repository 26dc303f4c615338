import type { Measured } from '../../harnesses/programs';
import { runProgram } from '../process/run';
import { withQuote } from '../quote';
import { withThrowAwayFolder } from '../sandbox/lend-folder';
import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import type { AgentLauncher, LaunchVariables, MockRun } from './agent';
import { type ModelRequest, withMockModel } from './mock';
import { removePrograms } from './settings';

/** The user's message in a captured request. */
export const PROMPT = 'hi';
const DEFAULT_TIMEOUT_MS = 120_000;
/** All that an agent inherits: what it takes to start a program, and no credential. */
const INHERITED = ['PATH', 'PATHEXT', 'SystemRoot', 'ComSpec'];

export interface Installation {
  /** An absolute path, or a name on PATH. */
  program: string;
  /** A folder to share between runs, for an agent that unpacks itself there on its first start. */
  cache?: string;
  timeoutMs?: number;
}

export type CaptureOptions = Installation & Omit<MockRun, 'url'>;

/** `exitCode` is there when the agent gave up by itself, before it sent anything. */
export type Capture = Measured<{ request: ModelRequest }> & { exitCode?: number };

function bareEnvironment(home: string, scratch: ThrowAwayFolder, cache = scratch.makeFolder('cache')): LaunchVariables {
  const temporary = scratch.makeFolder('tmp');
  return {
    ...Object.fromEntries(INHERITED.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []))),
    HOME: home,
    USERPROFILE: home,
    LANG: 'C.UTF-8',
    TMPDIR: temporary,
    TEMP: temporary,
    CLAUDE_CODE_TMPDIR: temporary,
    XDG_RUNTIME_DIR: temporary,
    XDG_CACHE_HOME: cache,
  };
}

/** The version that an installed agent gives. */
export function agentVersion({ program, cache, timeoutMs = DEFAULT_TIMEOUT_MS }: Installation) {
  return withThrowAwayFolder(async (scratch): Promise<Measured<{ version: string }>> => {
    const home = scratch.makeFolder('home');
    const env = { ...bareEnvironment(home, scratch, cache), COPILOT_AUTO_UPDATE: 'false' };
    const run = await runProgram({ command: program, args: ['--version'], cwd: home, env }, { timeoutMs });
    const version = run.ok ? /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(run.stdout)?.[0] : undefined;
    if (version) return { ok: true, version };
    return { ok: false, reason: withQuote(`${program} ${run.ok ? 'gave no version' : run.reason}`, run.stderr) };
  });
}

/**
 * Starts an agent against a mock model on loopback and gives its first main request. The agent works in
 * `options.sandbox` alone, since agents write to the folders that they start in and their settings must be changed.
 */
export function captureRequest(agent: AgentLauncher, options: CaptureOptions): Promise<Capture> {
  const { sandbox, program, cache, programs, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
  let request: ModelRequest | undefined;
  let stop: (value?: unknown) => void;
  const until = new Promise((resolve) => {
    stop = resolve;
  });
  const answer = (sent: ModelRequest) => {
    request ??= sent;
    stop();
    return 'Hello.';
  };

  return withThrowAwayFolder((scratch) =>
    withMockModel(agent.api, answer, async (url): Promise<Capture> => {
      const place = { ...options, cwd: sandbox.makeFolder(options.cwd), home: sandbox.makeFolder(options.home) };
      if (!programs) removePrograms(agent, place);
      const mock = agent.againstMock({ ...place, url });
      const args = [...agent.headless, ...(programs ? [] : agent.programsOff), ...mock.args];
      const env = { ...bareEnvironment(place.home, scratch, cache), PWD: place.cwd, ...options.env, ...mock.env };
      const run = await runProgram(
        { command: program, args, cwd: place.cwd, env },
        { input: PROMPT, timeoutMs, until },
      );
      if (request) return { ok: true, request };
      if (!run.ok) return { ok: false, reason: withQuote(`${program} ${run.reason}`, run.stderr) };
      const summary = `${program} exited with code ${run.exitCode} before it sent a request`;
      return { ok: false, reason: withQuote(summary, run.stderr.trim() || run.stdout), exitCode: run.exitCode };
    }),
  );
}
