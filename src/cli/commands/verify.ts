import type { Session } from '../../audit/run/request';
import { selectHarnesses } from '../../audit/run/select-agents';
import { InputError } from '../../errors';
import { AGENTS, agentNamed } from '../../probes/agents';
import type { AgentLauncher } from '../../probes/agents/agent';
import { commandLine } from '../../probes/describe';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../../probes/sandbox/lend-folder';
import { planVerification, type VerifyPlan } from '../../probes/verify/plan';
import { findProgram } from '../../probes/verify/program';
import { Runs, type Verification, verify } from '../../probes/verify/verify';
import { renderVerification } from '../../reporters/verification';
import { listOf } from '../../text/words';
import { locateFolder } from '../../workspace/open';
import { basename } from '../../workspace/paths';
import { confirm } from '../consent';
import { EXIT } from '../exit';
import { note, print, resultColors } from '../output';
import { commaSeparated, createParser, parse, wholeNumber } from '../parser';
import { type AuditFlags, openSession, reportGaps } from '../session';

interface Flags extends AuditFlags {
  program?: string;
  timeout: number;
  json?: boolean;
  yes?: boolean;
}

const MOST_FILES_NAMED = 12;

function parser() {
  const ids = AGENTS.map(({ id }) => id).join(', ');
  return createParser('verify')
    .argument('[path]', 'the folder', '.')
    .option('--harness <id>', `${ids} or all (default: those in use and installed)`, commaSeparated)
    .option('--program <path>', "the agent's program, if it is not on PATH")
    .option('--cwd <folder>', 'the folder in which the agent starts')
    .option('--no-global', "leave out user-level files and the agents' variables")
    .option('--target <model>', 'start the agent with this model')
    .option('--timeout <seconds>', 'time limit for each start of the agent', wholeNumber(1), 120)
    .option('--json', 'print the report as JSON')
    .option('-y, --yes', 'start the agent without asking')
    .addHelpText('after', '\nExit codes: 0 no difference, 1 a difference, 2 the check could not run.');
}

/** The agents to check, and whether each must be installed. */
function chooseAgents(
  { workspace, cwd, settings }: Session,
  { harness, program }: Flags,
): [AgentLauncher[], required: boolean] {
  if (harness?.includes('all')) return [[...AGENTS], false];
  if (harness) return [[...new Set(harness.map((id) => agentNamed(id.trim())))], true];
  const byProgram = AGENTS.find(({ id }) => program && basename(program).toLowerCase().startsWith(id));
  if (byProgram) return [[byProgram], true];
  const { inUse } = selectHarnesses(workspace, cwd, settings);
  const agents = AGENTS.filter((agent) => inUse.some(({ id }) => id === agent.id));
  if (agents.length > 0) return [agents, false];
  throw new InputError(`${listOf(inUse.map(({ label }) => label))} cannot be run; name another agent with --harness`);
}

function plansFor(session: Session, flags: Flags): VerifyPlan[] {
  const [agents, required] = chooseAgents(session, flags);
  if (flags.program !== undefined && agents.length > 1) {
    throw new InputError(
      `--program starts one agent: say which with --harness (${agents.map(({ id }) => id).join(', ')})`,
    );
  }
  const found = agents.map((agent) => ({ agent, program: findProgram(flags.program ?? agent.id) }));
  const absent = found.filter(({ program }) => !program).map(({ agent }) => agent.id);
  if (absent.length > 0) {
    if (flags.program !== undefined) throw new InputError(`--program ${flags.program}: no such program`);
    const cause = `${listOf(absent)} ${absent.length === 1 ? 'is' : 'are'} not on PATH`;
    if (required || absent.length === agents.length) throw new InputError(`${cause}; give the path with --program`);
    note(`not checked: ${cause}`);
  }
  return found.flatMap(({ agent, program }) =>
    program ? planVerification(session.workspace, session.cwd, agent, { program, model: flags.target }) : [],
  );
}

function askFirst(plans: VerifyPlan[], yes: boolean): Promise<void> {
  const heading =
    'will ask each program for its version, then start it in a temporary copy and in an empty repository, ' +
    'against a mock model on 127.0.0.1, with a dummy key and with hooks, MCP servers, telemetry and updates off:';
  const lines = plans.flatMap(({ agent, program, userFiles }) => [
    commandLine([program, ...agent.headless, ...agent.programsOff]),
    ...(userFiles.length > 0 ? [`  with copies, less credentials, of ${listOf(userFiles, MOST_FILES_NAMED)}`] : []),
  ]);
  return confirm(heading, lines, yes);
}

export async function run(args: string[]): Promise<number> {
  const { flags, operands } = parse<Flags>(parser(), args);
  const session = openSession(locateFolder(operands[0] ?? '.'), flags);
  const plans = plansFor(session, flags);
  requireCleanTemporaryRoot(session.workspace.root);
  await askFirst(plans, flags.yes === true);

  const agents: Verification[] = [];
  const failures: { harness: string; reason: string }[] = [];
  await withThrowAwayFolder(async (cache) => {
    const runs = new Runs({ cache: cache.path, timeoutMs: flags.timeout * 1000 });
    for (const plan of plans) {
      try {
        const verification = await verify(plan, runs);
        if (!flags.json) print((agents.length > 0 ? '\n' : '') + renderVerification(verification, resultColors()));
        agents.push(verification);
      } catch (error) {
        // One agent that does not start should not cost the results of the others.
        if (!(error instanceof InputError)) throw error;
        note(`cannot check ${plan.audit.harness.label}: ${error.message}`);
        failures.push({ harness: plan.agent.id, reason: error.message });
      }
    }
  });
  const matches = failures.length === 0 && agents.every((agent) => agent.matches);
  if (flags.json) print(JSON.stringify({ schemaVersion: 1, matches, agents, failures }, null, 2));
  const hasGaps = plans.map(({ workspace }) => reportGaps(workspace)).includes(EXIT.badInput);
  if (hasGaps || failures.length > 0) return EXIT.badInput;
  return matches ? EXIT.clean : EXIT.findings;
}
