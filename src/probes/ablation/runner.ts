import { resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../errors';
import { credentialsIn, maskOf } from '../../text/secrets/known';
import { type AgentLauncher, modelFlag, type ReadOnlyRun } from '../agents/agent';
import { commandLine, describeShellCommand } from '../describe';
import { runProgram } from '../process/run';
import type { Launch } from '../process/start';
import { withQuote } from '../quote';
import type { Answer } from './verdict';

/** A program that takes a prompt on stdin and answers on stdout. */
export interface Runner {
  /** For reports. */
  name: string;
  /** One line of what will run. */
  description: string;
  /** Everything that tells it from another runner. */
  identity: string[];
  /** Set for a preset. */
  agent?: AgentLauncher;
  launch(run: ReadOnlyRun): Omit<Launch, 'cwd'>;
}

/** Variables through which a program in the copy would find, and could change, the original. */
const LEADS_BACK =
  /^(?:GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)|OLDPWD|INIT_CWD|\w+_PROJECT_DIR|npm_config_local_prefix|npm_package_json)$/;

export function commandRunner(command: string): Runner {
  if (command.trim() === '') throw new InputError('--runner needs a command');
  const description = describeShellCommand(command);
  return { name: description, description, identity: [command], launch: () => ({ command, env: {} }) };
}

export function presetRunner(
  agent: AgentLauncher,
  { program = agent.id, model }: { program?: string; model?: string },
): Runner {
  // The agent starts in the copy, where a relative path would mean something else.
  const command = /[/\\]/.test(program) ? resolve(program) : program;
  const launch = (run: ReadOnlyRun) => {
    const { args, env } = agent.readOnly(run);
    return { command, args: [...agent.headless, ...agent.programsOff, ...args, ...modelFlag(model)], env };
  };
  const { args, env } = launch({ root: 'COPY', provide: (name) => name });
  const words = [...Object.entries(env).map((pair) => pair.join('=')), command, ...args];
  return { name: agent.id, description: commandLine(words), identity: words, agent, launch };
}

/** Asks one question in a copy. Anything but a clean exit is a failure, never an answer without markers. */
export async function ask(
  runner: Runner,
  run: ReadOnlyRun,
  cwd: string,
  prompt: string,
  timeoutMs: number,
): Promise<Answer> {
  const launch = runner.launch(run);
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LEADS_BACK.test(name)));
  const env = { ...inherited, PWD: cwd, GIT_CEILING_DIRECTORIES: resolve(run.root, '..'), ...launch.env };
  const result = await runProgram({ ...launch, cwd, env }, { input: `${prompt}\n`, timeoutMs });
  const failure = (summary: string, stdout = ''): Answer => {
    const words = stripVTControlCharacters(result.stderr.trim() || stdout);
    return { ok: false, reason: withQuote(`the runner ${summary}`, words, maskOf(credentialsIn(env))) };
  };
  if (!result.ok) return failure(result.reason);
  if (result.exitCode !== 0) return failure(`exited with code ${result.exitCode}`, result.stdout);
  // An agent always says something, but may exit with 0 when its model could not be reached.
  if (runner.agent && result.stdout.trim() === '') return failure('gave no answer');
  return { ok: true, text: stripVTControlCharacters(result.stdout) };
}
