import { childOf } from '../../workspace/paths';
import { modelOrAny } from '../any-model';
import type { Harness } from '../harness';
import { holdsAny } from '../signs';
import { inherited, SKILL_LISTINGS } from '../subagent-start';
import { OWN_NAME, SKILL_FOLDERS } from './names';
import { fitting } from './skill-budget';
import { readSkillFile, skillEntry } from './skill-file';

const SIGNS = ['copilot-instructions.md', 'instructions', 'skills', 'agents', 'prompts', 'copilot', 'mcp.json'];

export const copilot: Harness = {
  id: 'copilot',
  label: 'Copilot CLI',
  maker: 'GitHub',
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
  load: (start) => (require('./load') as typeof import('./load')).load(start),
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
  variables: { paths: ['COPILOT_HOME', 'COPILOT_CUSTOM_INSTRUCTIONS_DIRS'], switches: /^COPILOT_MODEL$/ },
  frontMatter: (kind) => (require('./shapes') as typeof import('./shapes')).headerOf(kind),
  subagentStart: (_start, context, subagent) => inherited(context, subagent, [...SKILL_LISTINGS, 'agent-listing']),
  skills: {
    folders: SKILL_FOLDERS,
    read(file, folderName) {
      const read = readSkillFile(file, folderName, 'skill');
      if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
      const { name, faults, isManual } = read;
      return isManual
        ? { name, status: 'hidden', reason: 'only the user can start it', listing: '', faults: [] }
        : { name, status: 'listed', listing: skillEntry(read, 'project'), faults };
    },
    capacity: (listings) => fitting(listings.map(({ length }) => length)),
  },
};
