import type { Harness } from '../harness';
import { holdsInAnyCase } from '../signs';
import { INSTRUCTION_KINDS, inherited, SKILL_LISTINGS } from '../subagent-start';
import { DEFAULT_MODEL } from './default-model';
import { builtInLines, listingBudget, listingCostOf, renderListing } from './skill-budget';
import { readSkillFile } from './skill-file';

export const codex: Harness = {
  id: 'codex',
  label: 'Codex',
  maker: 'OpenAI',
  evidence: 'recorded',
  version: '0.177.4',
  unsafeValues: ['danger-full-access'],
  docsUrl: 'https://developers.openai.com/codex/guides/agents-md',
  defaultModel: DEFAULT_MODEL,
  hasSigns: (workspace, folder) =>
    workspace.list(folder).some(({ name }) => /^(?:AGENTS.*\.md|\.codex|\.agents)$/.test(name)) ||
    holdsInAnyCase(workspace, folder, 'AGENTS.md'),
  claims(path) {
    if (/(?:^|\/)AGENTS(?:\.override)?\.md$/.test(path)) return 'instructions';
    return /(?:^|\/)\.codex\/agents\/.*\.toml$/.test(path) ? 'agent' : undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: {
    instructions: ['AGENTS.md', 'AGENTS.override.md'],
    loadsDeeperFiles: false,
    expandsImports: false,
    settingsFolder: '.codex',
  },
  variables: { paths: ['CODEX_HOME'] },
  inCopies: {
    projectMarker: '.codex/config.toml',
    isTrusted: (start) => (require('./load') as typeof import('./load')).isTrusted(start),
  },
  frontMatter: (kind) => (require('./shapes') as typeof import('./shapes')).headerOf(kind),
  subagentStart: (_start, context, subagent) =>
    inherited(context, subagent, [...INSTRUCTION_KINDS, ...SKILL_LISTINGS, 'agent-listing']),
  skills: {
    folders: ['.agents/skills', '.codex/skills'],
    read(file, folderName) {
      const read = readSkillFile(file, folderName);
      if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
      const listing = renderListing({ ...read, location: `r1/${folderName}/SKILL.md` }, '');
      return { name: read.name, status: 'listed', listing, faults: [] };
    },
    capacity(listings, model = DEFAULT_MODEL) {
      let room = listingBudget(model.window);
      const builtIns = builtInLines(false, () => true).map((line) => renderListing(line, ''));
      const firstOver = [...builtIns, ...listings].findIndex((text) => {
        room -= listingCostOf(text);
        return room < 0;
      });
      return firstOver === -1 ? listings.length : firstOver - builtIns.length;
    },
  },
};
