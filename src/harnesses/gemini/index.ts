import { join } from '../../workspace/paths';
import type { Harness } from '../harness';
import { locatedSkillReading } from '../listings';
import { holdsAny, holdsInAnyCase } from '../signs';
import { INSTRUCTION_KINDS, inherited } from '../subagent-start';
import { DEFAULT_MODEL } from './default-model';
import { readSkillFile } from './skill-file';

/** The review bot of Gemini Code Assist keeps these in .gemini, and they show nothing about the CLI. */
const REVIEW_BOT_FILES = ['config.yaml', 'styleguide.md'];

export const gemini: Harness = {
  id: 'gemini',
  label: 'Gemini CLI',
  maker: 'Google',
  evidence: 'recorded',
  version: '0.72.0',
  docsUrl: 'https://github.com/google-gemini/gemini-cli/tree/main/docs',
  defaultModel: DEFAULT_MODEL,
  hasSigns(workspace, folder) {
    const settings = workspace.list(join(folder, '.gemini'), false);
    const isForReviews = settings.length > 0 && settings.every(({ name }) => REVIEW_BOT_FILES.includes(name));
    return (
      holdsInAnyCase(workspace, folder, 'GEMINI.md') || (!isForReviews && holdsAny(workspace, folder, ['.gemini']))
    );
  },
  claims(path) {
    if (/(?:^|\/)GEMINI\.md$/.test(path)) return 'instructions';
    if (/(?:^|\/)\.gemini\/agents\/[^/]+\.md$/.test(path)) return 'agent';
    return undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: {
    instructions: ['GEMINI.md'],
    loadsDeeperFiles: true,
    expandsImports: true,
    settingsFolder: '.gemini',
    readAboveRoot: ['GEMINI.md'],
  },
  variables: { paths: ['GEMINI_CLI_HOME', 'GEMINI_SYSTEM_MD'], switches: /^GEMINI_MODEL$/ },
  frontMatter: (kind) => (require('./shapes') as typeof import('./shapes')).headerOf(kind),
  plugins: {
    noun: 'extension',
    manifests: ['gemini-extension.json'],
    published: (start, folders) =>
      (require('./extensions') as typeof import('./extensions')).findPublished(start, folders),
  },
  subagentStart: (_start, context, subagent) => inherited(context, subagent, INSTRUCTION_KINDS),
  skills: {
    folders: ['.agents/skills', '.gemini/skills'],
    read: (file, folderName) => locatedSkillReading(readSkillFile(file), '.agents/skills', folderName),
  },
};
