import { modelOrAny } from '../any-model';
import type { Harness } from '../harness';
import { locatedSkillReading } from '../listings';
import { holdsAny } from '../signs';
import { INSTRUCTION_KINDS, inherited, SKILL_LISTINGS } from '../subagent-start';
import { readSkillFile } from './skills';

const SETTINGS_FILES = ['opencode.json', 'opencode.jsonc'];

export const opencode: Harness = {
  id: 'opencode',
  label: 'OpenCode',
  evidence: 'recorded',
  version: '1.19.5',
  docsUrl: 'https://opencode.ai/docs/rules/',
  defaultModel: modelOrAny(),
  hasSigns: (workspace, folder) => holdsAny(workspace, folder, [...SETTINGS_FILES, '.opencode']),
  claims(path) {
    if (/(?:^|\/)AGENTS\.md$/.test(path)) return 'instructions';
    return /(?:^|\/)\.opencode\/agents?\/.*\.md$/.test(path) ? 'agent' : undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: {
    instructions: ['AGENTS.md', 'CLAUDE.md'],
    loadsDeeperFiles: false,
    expandsImports: false,
    settingsFolder: '.opencode',
    settingsFiles: SETTINGS_FILES,
  },
  variables: {
    paths: ['XDG_CONFIG_HOME', 'OPENCODE_CONFIG', 'OPENCODE_CONFIG_DIR'],
    switches: /^OPENCODE_DISABLE_\w+$/,
  },
  frontMatter: (kind) => (require('./shapes') as typeof import('./shapes')).headerOf(kind),
  subagentStart: (_start, context, subagent) => inherited(context, subagent, [...INSTRUCTION_KINDS, ...SKILL_LISTINGS]),
  skills: {
    folders: ['.opencode/skills', '.agents/skills', '.claude/skills', '.opencode/skill'],
    read: (file, folderName) => locatedSkillReading(readSkillFile(file), '.opencode/skills', folderName),
  },
};
