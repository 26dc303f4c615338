import { modelOrAny } from '../any-model';
import type { Harness } from '../harness';
import { locatedSkillReading } from '../listings';
import { holdsAny } from '../signs';
import { readSkillFile } from './skills';

export const opencode: Harness = {
  id: 'opencode',
  label: 'OpenCode',
  evidence: 'recorded',
  version: '1.19.5',
  docsUrl: 'https://opencode.ai/docs/rules/',
  defaultModel: modelOrAny(),
  hasSigns: (workspace, folder) => holdsAny(workspace, folder, ['opencode.json', 'opencode.jsonc', '.opencode']),
  claims(path) {
    if (/(?:^|\/)AGENTS\.md$/.test(path)) return 'instructions';
    return /(?:^|\/)\.opencode\/agents?\/.*\.md$/.test(path) ? 'agent' : undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: { instructions: ['AGENTS.md', 'CLAUDE.md'], loadsDeeperFiles: false, expandsImports: false },
  skills: {
    folders: ['.opencode/skills', '.agents/skills', '.claude/skills', '.opencode/skill'],
    read: (file, folderName) => locatedSkillReading(readSkillFile(file), '.opencode/skills', folderName),
  },
};
