import type { Harness } from '../harness';
import { holdsInAnyCase } from '../signs';
import { DEFAULT_MODEL } from './default-model';
import { projectSlug } from './project-slug';
import { builtInLines, grantDescriptions, lineOf, listingBudget } from './skill-budget';
import { listingLine, readSkillFile } from './skill-file';

export const claude: Harness = {
  id: 'claude',
  label: 'Claude Code',
  maker: 'Anthropic',
  evidence: 'recorded',
  version: '2.1.358',
  unsafeValues: ['bypassPermissions'],
  docsUrl: 'https://code.claude.com/docs/en/memory',
  defaultModel: DEFAULT_MODEL,
  hasSigns: (workspace, folder) =>
    workspace.list(folder).some(({ name }) => /^(?:CLAUDE.*\.md|\.claude|\.mcp\.json)$/.test(name)) ||
    holdsInAnyCase(workspace, folder, 'CLAUDE.md'),
  claims(path) {
    if (/(?:^|\/)CLAUDE(?:\.local)?\.md$/.test(path)) return 'instructions';
    const folder = /(?:^|\/)\.claude\/(rule|command|agent|output-style)s\/.*\.md$/.exec(path)?.[1];
    return folder as 'rule' | 'command' | 'agent' | 'output-style' | undefined;
  },
  load: (start) => (require('./load') as typeof import('./load')).load(start),
  places: {
    instructions: ['CLAUDE.md', 'AGENTS.md'],
    loadsDeeperFiles: true,
    expandsImports: true,
    settingsFolder: '.claude',
    settingsFiles: ['.mcp.json'],
    worktrees: '.claude/worktrees',
    readAboveRoot: ['CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md', '.claude/rules', 'AGENTS.md'],
    scopedRules: {
      folder: '.claude/rules',
      extension: '.md',
      frontMatter: (globs) => `---\npaths:\n${globs.map((glob) => `  - ${JSON.stringify(glob)}\n`).join('')}---\n`,
    },
  },
  variables: {
    paths: ['CLAUDE_CONFIG_DIR'],
    switches: /^(?:ANTHROPIC_MODEL|ENABLE_TOOL_SEARCH|SLASH_COMMAND_TOOL_CHAR_BUDGET|CLAUDE_CODE_DISABLE_\w+)$/,
  },
  inCopies: { projectData: { parent: 'projects', nameOf: projectSlug } },
  frontMatter: (kind) => (require('./shapes/front-matter') as typeof import('./shapes/front-matter')).headerOf(kind),
  plugins: {
    noun: 'plugin',
    manifests: ['.claude-plugin/marketplace.json', '.claude-plugin/plugin.json'],
    published: (start, folders) =>
      (require('./plugins/published') as typeof import('./plugins/published')).findPublished(start, folders),
  },
  subagentStart: (...given) => (require('./subagent-start') as typeof import('./subagent-start')).startOf(...given),
  skills: {
    isLoose: true,
    folders: ['.claude/skills'],
    read(file, name) {
      const { rejection, faults, isManual, globs, alias, description } = readSkillFile(file, 'skill');
      if (rejection) return { name, status: 'rejected', listing: '', faults: [rejection] };
      const reason = isManual ? 'only the user can start it' : globs && `it waits for a file in ${globs.join(', ')}`;
      if (reason) return { name, status: 'hidden', reason, listing: '', faults };
      return {
        name,
        status: 'listed',
        listing: `${listingLine(name, alias === name ? undefined : alias, description)}\n`,
        faults,
      };
    },
    capacity(listings, model = DEFAULT_MODEL) {
      const lines = listings.map((text) => lineOf(/^- (\S*?):? /.exec(text)?.[1] ?? '', text.trimEnd()));
      const granted = grantDescriptions([...lines, ...builtInLines(() => true)], listingBudget(model), () => 0);
      return lines.filter((line) => granted.has(line)).length;
    },
  },
};
