import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_PROBE_SECONDS } from './session';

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
    .option('--probe-timeout <seconds>', 'time limit for each server or hook', seconds, DEFAULT_PROBE_SECONDS)
    .option('-y, --yes', 'do not ask before starting them');
}
