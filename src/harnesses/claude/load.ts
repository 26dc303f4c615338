import { resolveModel } from '../../tokens/models';
import { join } from '../../workspace/paths';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { DEFAULT_MODEL } from './default-model';
import { loadHooks } from './hooks';
import { loadInstructions } from './instructions';
import { defersTools, loadMcpServers } from './mcp';
import { hasMemory, loadMemory } from './memory';
import { loadOutputStyle } from './output-style';
import { findPlugins } from './plugins';
import { isSwitchedOn, Settings } from './settings';
import { loadSettingsText } from './settings-text';
import { loadSkills } from './skills';
import { loadSubagents } from './subagents';

/** Recorded sizes of an interactive start, in characters. */
const BUILT_IN = {
  prompt: { current: 5350, legacy: 26_300 },
  tools: { current: 34_447, legacy: 47_127 },
  deferredTools: 28_700,
  memoryGuide: 2100,
  /** Subagents, environment, attribution, git status and the names of deferred tools. */
  reminders: 4100,
};

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  const settings = new Settings(ledger);
  const named = settings.env.ANTHROPIC_MODEL || settings.text('model');
  const model = ledger.chooseModel((named && resolveModel(named)) || DEFAULT_MODEL);
  const plugins = findPlugins(ledger, settings);

  if (!settings.isBare && !isSwitchedOn(settings.env.CLAUDE_CODE_DISABLE_CLAUDE_MDS)) {
    loadInstructions(ledger, settings);
    if (hasMemory(settings)) loadMemory(ledger, settings);
  }
  loadSettingsText(ledger, settings);
  loadOutputStyle(ledger, settings, plugins);
  const hooked = loadHooks(ledger, settings, plugins);
  const replacesPrompt = loadSubagents(ledger, settings, plugins);
  loadMcpServers(ledger, settings, plugins, model);
  const skills = ledger.once(['claude', model, settings.configFolder, plugins.map(({ folder }) => folder)], (own) =>
    loadSkills(own, settings, plugins, model),
  );
  for (const plugin of plugins) {
    const { name, switchOff, folder, manifest, isFetched } = plugin;
    const hasOtherParts =
      ['lspServers', 'channels', 'experimental'].some((key) => manifest?.data[key]) ||
      ['.lsp.json', 'bin', 'monitors', 'output-styles', 'settings.json'].some((part) =>
        ledger.workspace.exists(join(folder, part)),
      );
    ledger.plugins.push({ name, switchOff, worksUnasked: hooked.has(plugin) || hasOtherParts });
    if (!isFetched) (require('./plugins/check') as typeof import('./plugins/check')).checkPlugin(ledger, plugin);
  }

  const generation = model.tokenizer === 'claude-legacy' ? 'legacy' : 'current';
  const builtIn =
    (replacesPrompt ? 0 : BUILT_IN.prompt[generation] + (hasMemory(settings) ? BUILT_IN.memoryGuide : 0)) +
    BUILT_IN.tools[generation] +
    (defersTools(settings, model) ? 0 : BUILT_IN.deferredTools) +
    BUILT_IN.reminders +
    skills.builtIn;
  return ledger.close(model, builtIn, skills.listing);
}
