import { stringAt } from '../../text/collections';
import { makerOf, modelOrAny } from '../any-model';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { checkCommands, findAgents, loadSubagents } from './agents';
import { OpenCodeConfig } from './config';
import { loadInstructions } from './instructions';
import { denialsOf } from './permissions';
import { loadMcpServers, noteCode } from './programs';
import { loadSkills } from './skills';

/** Recorded sizes, in characters: the base prompt, and the environment, the built-in skill and the tools. */
const BUILT_IN = {
  claude: { prompt: 8_231, rest: 1_024 + 20_818 },
  gpt: { prompt: 9_273, rest: 1_024 + 19_264 },
  other: { prompt: 8_529, rest: 1_024 + 20_818 },
};

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  const config = new OpenCodeConfig(ledger);
  const agents = findAgents(ledger, config);
  const mainName = stringAt(config.value('default_agent')) ?? 'build';
  const main = agents.get(mainName);
  const denies = denialsOf([...config.layers.map(({ data }) => data), main?.fields]);
  if (main?.prompt) {
    const reason = `the prompt of the agent ${mainName} takes the place of the base prompt`;
    ledger.add({ ...main.prompt, kind: 'system-prompt', class: 'resident', reason, wrap: ['', '\n'] });
  }
  loadInstructions(ledger, config);
  loadMcpServers(ledger, config, denies);
  // A folder that is named may be relative to the start.
  ledger.once(['opencode', config.value('skills') && start.cwd], (own) => loadSkills(own, config, denies));
  loadSubagents(ledger, agents, mainName, denies);
  checkCommands(ledger, config);
  noteCode(ledger, config);

  const model = ledger.chooseModel(modelOrAny(stringAt(main?.fields, 'model') ?? stringAt(config.value('model'))));
  const { prompt, rest } = BUILT_IN[makerOf(model)];
  return ledger.close(model, (main?.prompt ? 0 : prompt) + rest);
}
