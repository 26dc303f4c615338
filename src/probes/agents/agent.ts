import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import type { ModelApi } from './apis/api';

export type LaunchVariables = Record<string, string>;

export interface Invocation {
  args: string[];
  env: LaunchVariables;
}

/** Where an agent runs. Both folders are absolute and lie in `sandbox`, whose files may be changed. */
export interface LaunchSite {
  sandbox: ThrowAwayFolder;
  cwd: string;
  /** Left out when the agent runs with the user's real home folder. */
  home?: string;
  /** The agent's own variables, such as CODEX_HOME. A folder that they name must lie in `sandbox`. */
  env?: LaunchVariables;
}

export interface MockRun extends LaunchSite {
  home: string;
  /** The mock model's origin. */
  url: string;
  model?: string;
  /** True lets the hooks, MCP servers and plugins in the sandbox start. They are off by default. */
  programs?: boolean;
  /** False leaves the question of trust in the folder unanswered, where the agent can run that way. */
  trusted?: boolean;
}

export interface ReadOnlyRun {
  /** The root of the copy that the agent starts in. */
  root: string;
  /** Writes a file for the agent outside the copy, and gives its path. */
  provide(name: string, text: string): string;
}

/** A file or folder that makes an agent start programs; with `keys`, only those settings do. A key may be `a.b`. */
export interface ProgramSource {
  path: string;
  keys?: string[];
}

/** How to drive one coding agent. Each takes its prompt on stdin and prints its answer on stdout. */
export interface AgentLauncher {
  /** The harness's name, which is also the program's name on PATH. */
  id: string;
  api: ModelApi;
  /** The arguments for one prompt with no terminal. */
  headless: string[];
  /** Points the agent at a mock model, with a dummy key, and with telemetry and updates off. */
  againstMock(run: MockRun): Invocation;
  /** Keeps the agent from changing files or running commands, with the user's own model and login. */
  readOnly(run: ReadOnlyRun): Invocation;
  /** The arguments that keep hooks, MCP servers and plugins from starting, as far as arguments can. */
  programsOff: string[];
  /** What has to be taken out besides: of each project folder, and of the user's folder. */
  projectPrograms: ProgramSource[];
  userPrograms(home: string, env: LaunchVariables): ProgramSource[];
}

export const DUMMY_KEY = 'dummy-key';

/** The same sources, with their paths below `folder`. */
export function sourcesIn(folder: string, sources: ProgramSource[]): ProgramSource[] {
  return sources.map((source) => ({ ...source, path: `${folder}/${source.path}` }));
}

export function modelFlag(model: string | undefined): string[] {
  return model ? ['--model', model] : [];
}
