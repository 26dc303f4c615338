import { withoutReminders } from '../readers/shared';

const TAG = /<\/?(?:persisted-output|tool_use_error|tool_output_masked)>/g;
/** The lines with which Claude Code and Gemini CLI say that they saved a long output to a file. */
const NOTICE = /^(?:Output too large[ .].*|Preview \(first [\d.]+ ?[KM]?B\):|\.\.\. \[Tool output truncated .*)$\n*/gm;

function withoutSubagentFrame(output: string): string {
  if (!output.startsWith('[Subagent hand-back]')) return output;
  const end = output.lastIndexOf('\nagentId: ');
  return output.slice(output.indexOf('\n') + 1, end < 0 ? undefined : end);
}

/** A tool's output without what the agent wrote around it, which means nothing in another conversation. */
export function unwrapOutput(output: string): string {
  return withoutSubagentFrame(withoutReminders(output)).replace(TAG, '').replace(NOTICE, '');
}
