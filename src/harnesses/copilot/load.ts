import { stringAt } from '../../text/collections';
import { makerOf, modelOrAny } from '../any-model';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { loadInstructions } from './instructions';
import { Places } from './places';
import { loadMcpServers, noteUnrecorded } from './programs';
import { loadRuleFiles } from './rule-files';
import { loadSkills } from './skills';
import { loadSubagents } from './subagents';

/** The recorded size of the prompt and the tools, in characters, by the maker of the model. */
const BUILT_IN = { claude: 22_200 + 25_678, gpt: 26_100 + 24_974, other: 21_512 + 25_678 };

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  const places = new Places(ledger);
  const model = ledger.chooseModel(modelOrAny(start.workspace.env.COPILOT_MODEL ?? stringAt(places.setting('model'))));
  loadInstructions(ledger, places);
  loadRuleFiles(ledger, places);
  // A folder that is named may be relative to the start.
  const namesSkillFolders = places.setting('skillDirectories') !== undefined;
  const listing = ledger.once(['copilot', places.root, namesSkillFolders && start.cwd], (own) =>
    loadSkills(own, places),
  );
  loadSubagents(ledger, places);
  loadMcpServers(ledger, places, model);
  noteUnrecorded(ledger, places);
  return ledger.close(model, BUILT_IN[makerOf(model)], listing);
}
