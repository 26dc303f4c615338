import { HARNESSES } from '.';

const REAL_AGENTS = HARNESSES.filter(({ evidence }) => evidence !== 'declared');
/** Agents that people write for and that have no harness. */
const OTHER_AGENTS = ['aider', 'cline', 'devin', 'jules', 'kiro', 'warp', 'windsurf'];

export const AGENT_IDS = REAL_AGENTS.map(({ id }) => id);

/** The word that stands for each agent in prose or in a folder's name, as alternatives of a pattern. */
export const ANY_AGENT = [...AGENT_IDS, ...OTHER_AGENTS].join('|');

/** Every word of the agents' and their makers' names, in small letters with spaces between. */
export const AGENT_WORDS = [...REAL_AGENTS.flatMap(({ id, label, maker = '' }) => [id, label, maker]), ...OTHER_AGENTS]
  .join(' ')
  .toLowerCase();

export const SETTINGS_FOLDERS = HARNESSES.flatMap(({ places }) => places.settingsFolder ?? []);

export const WORKTREE_FOLDERS = HARNESSES.flatMap(({ places }) => places.worktrees ?? []);

/** The top folders in which any agent looks, shared ones such as `.github` included. */
export const AGENT_FOLDERS = new Set(
  HARNESSES.flatMap(({ skills, places }) =>
    [places.settingsFolder, places.scopedRules?.folder, ...(skills?.folders ?? [])].flatMap(
      (folder) => folder?.split('/')[0] ?? [],
    ),
  ),
);

export const SETTINGS_NAMES = [...AGENT_FOLDERS, ...HARNESSES.flatMap(({ places }) => places.settingsFiles ?? [])];
