import { type Command, InvalidArgumentError } from 'commander';
import type { AuditSettings } from '../audit/options';
import type { Session } from './audit-flags';

export interface ProbeFlags {
  mcpProbe?: boolean;
  hookProbe?: boolean;
  probeTimeout: number;
  yes?: boolean;
}

const DEFAULT_TIMEOUT_SECONDS = 20;
const LONGEST_TIMEOUT_SECONDS = 86_400;

export function seconds(value: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)(m?s)?$/.exec(value) ?? [];
  const total = Number(amount) / (unit === 'ms' ? 1000 : 1);
  if (total > 0 && total <= LONGEST_TIMEOUT_SECONDS) return total;
  throw new InvalidArgumentError('Expected a number of seconds, such as 5 or 0.5.');
}

export function addProbeFlags(parser: Command): Command {
  return parser
    .option('--mcp-probe', 'start the declared MCP servers and measure them')
    .option('--hook-probe', 'run the start-up hooks and measure their output')
    .option('--probe-timeout <seconds>', 'how long each may take', seconds, DEFAULT_TIMEOUT_SECONDS)
    .option('-y, --yes', 'do not ask before starting them');
}

/** The session's settings, with the results of the probes that the flags ask for. */
export async function withProbes(session: Session, flags: ProbeFlags): Promise<AuditSettings> {
  if (!flags.mcpProbe && !flags.hookProbe) return session.settings;
  const { runProbes } = await import('./probing');
  return { ...session.settings, measurements: await runProbes(session, flags) };
}
