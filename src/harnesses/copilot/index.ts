import { stringAt } from '../../text/collections';
import { childOf } from '../../workspace/paths';
import { makerOf, modelOrAny } from '../any-model';
import type { Context } from '../context';
import type { Harness, Start } from '../harness';
import { Ledger } from '../ledger';
import { holdsAny } from '../signs';
import { loadInstructions, OWN_NAME } from './instructions';
import { Places } from './places';
import { loadMcpServers, noteUnrecorded } from './programs';
import { loadRuleFiles } from './rule-files';
import { SKILL_FOLDERS } from './skill-discovery';
import { readSkillFile, skillEntry } from './skill-file';
import { fitting, loadSkills } from './skills';
import { loadSubagents } from './subagents';

/** The recorded size of the prompt and the tools, in characters, by the maker of the model. */
const BUILT_IN = { claude: 22_200 + 25_678, gpt: 26_100 + 24_974, other: 21_512 + 25_678 };
const SIGNS = ['copilot-instructions.md', 'instructions', 'skills', 'agents', 'prompts', 'copilot', 'mcp.json'];

function load(start: Start): Context {
  const ledger = new Ledger(start);
  const places = new Places(ledger);
  const model = ledger.chooseModel(modelOrAny(start.workspace.env.COPILOT_MODEL ?? stringAt(places.setting('model'))));
  loadInstructions(ledger, places);
  loadRuleFiles(ledger, places);
  const listing = loadSkills(ledger, places);
  loadSubagents(ledger, places);
  loadMcpServers(ledger, places, model);
  noteUnrecorded(ledger, places);
  return ledger.close(model, BUILT_IN[makerOf(model)], listing);
}

export const copilot: Harness = {
  id: 'copilot',
  label: 'Copilot CLI',
  evidence: 'recorded',
  version: '1.0.102',
  docsUrl: 'https://docs.github.com/en/copilot/how-tos/copilot-cli/customize-copilot/add-custom-instructions',
  defaultModel: modelOrAny(),
  hasSigns: (workspace, folder) => holdsAny(workspace, childOf(folder, '.github'), SIGNS),
  claims(path) {
    if (/(?:^|\/)(?:\.github\/copilot-instructions|AGENTS|(?<!\.claude\/)CLAUDE|GEMINI)\.md$/.test(path))
      return 'instructions';
    if (/(?:^|\/)(?:\.github\/instructions\/.*\.instructions|\.claude\/rules\/.*)\.md$/.test(path)) return 'rule';
    return /(?:^|\/)\.(?:github|claude)\/agents\/.*\.md$/.test(path) ? 'agent' : undefined;
  },
  load,
  places: {
    instructions: [OWN_NAME, 'AGENTS.md', 'CLAUDE.md'],
    loadsDeeperFiles: false,
    expandsImports: true,
    scopedRules: {
      folder: '.github/instructions',
      extension: '.instructions.md',
      frontMatter: (globs) => `---\napplyTo: ${JSON.stringify(globs.join(','))}\n---\n`,
    },
  },
  skills: {
    folders: SKILL_FOLDERS,
    read(file, folderName) {
      const read = readSkillFile(file, folderName, 'skill');
      if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
      const { name, faults, isManual } = read;
      return isManual
        ? { name, status: 'hidden', listing: '', faults: [] }
        : { name, status: 'listed', listing: skillEntry(read, 'project'), faults };
    },
    capacity: (listings) => fitting(listings.map(({ length }) => length)),
  },
};
