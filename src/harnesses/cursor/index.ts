import { modelOrAny } from '../any-model';
import type { Context } from '../context';
import type { Harness, Start } from '../harness';
import { Ledger } from '../ledger';
import { holdsAny } from '../signs';
import { loadSkills, loadSubagents, readSkillFile, SKILL_FOLDERS } from './listings';
import { loadMcpServers, noteHooks } from './programs';
import { loadRules } from './rule-files';

function load(start: Start): Context {
  const ledger = new Ledger(start);
  loadRules(ledger);
  loadSkills(ledger);
  loadSubagents(ledger);
  loadMcpServers(ledger);
  noteHooks(ledger);
  if (start.workspace.home)
    ledger.noteUnmeasured('user and team rules', 'Cursor keeps them in its settings and its dashboard, not in files');
  return ledger.close(ledger.chooseModel(modelOrAny()), undefined);
}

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
  load,
  places: {
    instructions: ['AGENTS.md', 'CLAUDE.md', '.cursorrules'],
    loadsDeeperFiles: true,
    expandsImports: false,
    scopedRules: {
      folder: '.cursor/rules',
      extension: '.mdc',
      frontMatter: (globs) => `---\nglobs: ${globs.join(',')}\nalwaysApply: false\n---\n`,
    },
  },
  skills: {
    folders: SKILL_FOLDERS,
    read(file, folderName) {
      const read = readSkillFile(file, folderName);
      if (read.rejection) return { name: folderName, status: 'rejected', listing: '', faults: [read.rejection] };
      return {
        name: read.name,
        status: read.absence ? 'hidden' : 'listed',
        listing: read.absence ? '' : read.listing,
        faults: [],
      };
    },
  },
};
