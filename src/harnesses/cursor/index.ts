import { modelOrAny } from '../any-model';
import type { Harness } from '../harness';
import { holdsAny } from '../signs';
import { readSkillFile, SKILL_FOLDERS } from './listings';

export const cursor: Harness = {
  id: 'cursor',
  label: 'Cursor',
  evidence: 'documented',
  docsUrl: 'https://cursor.com/docs/rules',
  defaultModel: modelOrAny(),
  hasSigns: (workspace, folder) => holdsAny(workspace, folder, ['.cursor', '.cursorrules']),
  claims(path) {
    if (/(?:^|\/)(?:\.cursorrules|AGENTS\.md|(?<!\.claude\/)CLAUDE\.md)$/.test(path)) return 'instructions';
    if (/(?:^|\/)\.cursor\/rules\/.*\.mdc$/.test(path)) return 'rule';
    return /(?:^|\/)\.(?:cursor|claude)\/agents\/[^/]+\.md$/.test(path) ? 'agent' : undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: {
    instructions: ['AGENTS.md', 'CLAUDE.md', '.cursorrules'],
    loadsDeeperFiles: true,
    expandsImports: false,
    settingsFolder: '.cursor',
    scopedRules: {
      folder: '.cursor/rules',
      extension: '.mdc',
      frontMatter: (globs) => `---\nglobs: ${globs.join(',')}\nalwaysApply: false\n---\n`,
    },
  },
  frontMatter: (kind) => (require('./shapes') as typeof import('./shapes')).headerOf(kind),
  skills: {
    folders: SKILL_FOLDERS,
    read(file, folderName) {
      const read = readSkillFile(file, folderName);
      if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
      return {
        name: read.name,
        status: read.absence ? 'hidden' : 'listed',
        reason: read.absence?.reason
          .replace(/^not listed:? /, '')
          .replace(/^until (.*) is in context/, 'it waits for $1'),
        listing: read.absence ? '' : read.listing,
        faults: [],
      };
    },
  },
};
