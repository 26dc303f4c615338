import type { Audit } from '../audit/run/audit';
import { InputError } from '../errors';
import { askInCopy, prepareTree } from '../probes/ablation/copies';
import { commandRunner, presetRunner } from '../probes/ablation/runner';
import { agentNamed } from '../probes/agents';
import { requireCleanTemporaryRoot, withThrowAwayFolder } from '../probes/sandbox/lend-folder';
import { takeSnapshot } from '../probes/sandbox/snapshot';
import { type Answered, askForChoices, promptFor } from '../shrink/ask';
import { formatNumber } from '../text/words';
import { confirm } from './consent';
import { note } from './output';

export interface AskFlags {
  ask?: string;
  runner?: string;
  program?: string;
  model?: string;
  budget?: number;
  save?: string;
  /** In seconds. */
  timeout?: number;
  yes?: boolean;
}

const DEFAULT_SECONDS = 600;

/** Has the user's agent write the choices, in a temporary copy of the repository, once the user agrees. */
export async function askAgent(audit: Audit, flags: AskFlags): Promise<Answered> {
  const { workspace, cwd, agents } = audit;
  const { ask, budget, timeout = DEFAULT_SECONDS } = flags;
  const runner = ask === undefined ? commandRunner(flags.runner ?? '') : presetRunner(agentNamed(ask), flags);
  const prompt = promptFor(audit, budget);
  requireCleanTemporaryRoot(workspace.root, workspace.home);
  const size = formatNumber(agents[0].tokenizer.count(prompt));
  await confirm(
    `will make 1 call with a prompt of about ${size} tokens, and a second if the answer is refused, which may cost money. Each runs this in a temporary copy:`,
    [runner.description],
    flags.yes === true,
  );

  const interview = { workspace, cwd, runner };
  return withThrowAwayFolder(async (sandbox) => {
    const tree = await prepareTree(interview, takeSnapshot(workspace, []), sandbox);
    const choose = async (question: string) => {
      const answer = await askInCopy(interview, tree, question, timeout * 1000);
      if (!answer.ok) throw new InputError(answer.reason);
      return answer.text;
    };
    return askForChoices(audit, prompt, choose, (reasons) => {
      for (const reason of reasons) note(`the first answer is handed back: ${reason}`);
    });
  });
}
