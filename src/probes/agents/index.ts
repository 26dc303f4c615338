import { InputError } from '../../errors';
import { listOf } from '../../text/words';
import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { gemini } from './gemini';
import { opencode } from './opencode';

/** The agents that can be run without a terminal and pointed at a mock model. */
export const AGENTS: readonly Agent[] = [claude, codex, gemini, copilot, opencode];

export function agentNamed(id: string): Agent {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (agent) return agent;
  throw new InputError(`cannot run the agent "${id}"; ctxtare can run ${listOf(AGENTS.map((known) => known.id))}`);
}
