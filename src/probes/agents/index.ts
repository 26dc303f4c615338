import { InputError } from '../../errors';
import { listOf } from '../../text/words';
import type { AgentLauncher } from './agent';
import { claudeLauncher } from './claude';
import { codexLauncher } from './codex';
import { copilotLauncher } from './copilot';
import { geminiLauncher } from './gemini';
import { opencodeLauncher } from './opencode';

/** The agents that can be run without a terminal and pointed at a mock model. */
export const AGENTS: readonly AgentLauncher[] = [
  claudeLauncher,
  codexLauncher,
  geminiLauncher,
  copilotLauncher,
  opencodeLauncher,
];

export function agentNamed(id: string): AgentLauncher {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (agent) return agent;
  throw new InputError(`cannot run the agent "${id}"; ctxtare can run ${listOf(AGENTS.map((known) => known.id))}`);
}
