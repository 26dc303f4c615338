import { type Model, resolveModel } from '../../tokens/models';
import type { Context } from '../context';
import type { Harness, Start } from '../harness';
import { Ledger } from '../ledger';
import { loadHooks } from './hooks';
import { loadInstructions } from './instructions';
import { defersTools, loadMcpServers } from './mcp';
import { hasMemory, loadMemory } from './memory';
import { loadOutputStyle } from './output-style';
import { findPlugins } from './plugins';
import { isSwitchedOn, Settings } from './settings';
import { loadSettingsText } from './settings-text';
import { builtInLines, grantDescriptions, lineOf, listingBudget } from './skill-budget';
import { listingLine, readSkillFile } from './skill-file';
import { loadSkills } from './skills';
import { loadSubagents } from './subagents';

const DEFAULT_MODEL: Model = { name: 'claude-opus-5-6', tokenizer: 'claude', window: 1_000_000 };

/** Recorded sizes of an interactive start, in characters. */
const BUILT_IN = {
  prompt: { current: 5350, legacy: 26_300 },
  tools: { current: 34_447, legacy: 47_127 },
  deferredTools: 28_700,
  memoryGuide: 2100,
  /** Subagents, environment, attribution, git status and the names of deferred tools. */
  reminders: 4100,
};

function load(start: Start): Context {
  const ledger = new Ledger(start);
  const settings = new Settings(ledger);
  const named = settings.env.ANTHROPIC_MODEL || settings.text('model');
  const model = ledger.chooseModel((named && resolveModel(named)) || DEFAULT_MODEL);
  const plugins = findPlugins(ledger, settings);

  if (!isSwitchedOn(settings.env.CLAUDE_CODE_DISABLE_CLAUDE_MDS)) {
    loadInstructions(ledger, settings);
    if (hasMemory(settings)) loadMemory(ledger, settings);
  }
  loadSettingsText(ledger, settings);
  loadOutputStyle(ledger, settings, plugins);
  loadHooks(ledger, settings, plugins);
  const replacesPrompt = loadSubagents(ledger, settings, plugins);
  loadMcpServers(ledger, settings, plugins, model);
  const skills = loadSkills(ledger, settings, plugins, model);

  const generation = model.tokenizer === 'claude-legacy' ? 'legacy' : 'current';
  const builtIn =
    (replacesPrompt ? 0 : BUILT_IN.prompt[generation] + (hasMemory(settings) ? BUILT_IN.memoryGuide : 0)) +
    BUILT_IN.tools[generation] +
    (defersTools(settings, model) ? 0 : BUILT_IN.deferredTools) +
    BUILT_IN.reminders +
    skills.builtIn;
  return ledger.close(model, builtIn, skills.listing);
}

export const claude: Harness = {
  id: 'claude',
  label: 'Claude Code',
  evidence: 'recorded',
  version: '2.1.358',
  docsUrl: 'https://code.claude.com/docs/en/memory',
  defaultModel: DEFAULT_MODEL,
  hasSigns: (workspace, folder) =>
    workspace.list(folder).some(({ name }) => /^(?:CLAUDE.*\.md|\.claude|\.mcp\.json)$/.test(name)),
  claims(path) {
    if (/(?:^|\/)CLAUDE(?:\.local)?\.md$/.test(path)) return 'instructions';
    const folder = /(?:^|\/)\.claude\/(rule|command|agent|output-style)s\/.*\.md$/.exec(path)?.[1];
    return folder as 'rule' | 'command' | 'agent' | 'output-style' | undefined;
  },
  load,
  places: {
    instructions: ['CLAUDE.md', 'AGENTS.md'],
    loadsDeeperFiles: true,
    expandsImports: true,
    scopedRules: {
      folder: '.claude/rules',
      extension: '.md',
      frontMatter: (globs) => `---\npaths:\n${globs.map((glob) => `  - ${JSON.stringify(glob)}\n`).join('')}---\n`,
    },
  },
  skills: {
    folders: ['.claude/skills'],
    read(file, name) {
      const { rejection, faults, isManual, globs, alias, description } = readSkillFile(file, 'skill');
      if (rejection) return { name, status: 'rejected', listing: '', faults: [rejection] };
      if (isManual || globs) return { name, status: 'hidden', listing: '', faults };
      return {
        name,
        status: 'listed',
        listing: `${listingLine(name, alias === name ? undefined : alias, description)}\n`,
        faults,
      };
    },
    capacity(listings) {
      const lines = listings.map((text) => lineOf(/^- (\S*?):? /.exec(text)?.[1] ?? '', text.trimEnd()));
      const granted = grantDescriptions([...lines, ...builtInLines(() => true)], listingBudget(DEFAULT_MODEL), () => 0);
      return lines.filter((line) => granted.has(line)).length;
    },
  },
};
