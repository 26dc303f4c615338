import { stringAt } from '../../text/collections';
import { resolveModel } from '../../tokens/models';
import { join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Context } from '../context';
import type { Start } from '../harness';
import { Ledger } from '../ledger';
import { ContextFiles } from './context-files';
import { DEFAULT_MODEL } from './default-model';
import { checkCommands, findExtensions } from './extensions';
import { loadFolderTrees } from './folder-tree';
import { loadHooks } from './hooks';
import { loadMcpServers } from './mcp';
import { Settings } from './settings';
import { loadSkills } from './skills';
import { loadSubagents } from './subagents';

/** Recorded sizes, in characters: the prompt, its section on git, and the tools of an interactive run with the session's header. */
const BUILT_IN = { prompt: 30_600, olderPrompt: 23_500, git: 1_400, rest: 17_200 };

/** The short names that the agent takes for its models. `auto` and `pro` mean the default. */
const ALIASES = new Map<string | undefined, string>([
  ['flash', 'gemini-3-flash-preview'],
  ['flash-lite', 'gemini-3.1-flash-lite'],
  ['auto-gemini-2.5', 'gemini-2.5-pro'],
]);

/** Loads the file that GEMINI_SYSTEM_MD puts in the place of the built-in prompt. */
function loadReplacedPrompt(ledger: Ledger, settings: Settings): SourceFile | undefined {
  const { workspace, cwd } = ledger;
  const usual = join(cwd, '.gemini/system.md');
  const value = (workspace.isFile(usual) ? settings.environment() : workspace.env).GEMINI_SYSTEM_MD?.trim() ?? '';
  const isOff = /^(?:0|false|)$/i.test(value);
  const path = isOff || /^(?:1|true)$/i.test(value) ? usual : workspace.resolve(cwd, value);
  const file = path ? workspace.read(path) : undefined;
  if (!path || !file) return undefined;
  const outcome = isOff
    ? ({
        class: 'ignored',
        reason: 'GEMINI_SYSTEM_MD is not set',
        remedy: 'Set GEMINI_SYSTEM_MD=1 to make it the base prompt.',
      } as const)
    : ({ class: 'resident', reason: 'GEMINI_SYSTEM_MD makes it the base prompt' } as const);
  ledger.addFile(path, file, { kind: 'system-prompt', wrap: ['', '\n\n'], ...outcome });
  return isOff ? undefined : file;
}

export function load(start: Start): Context {
  const ledger = new Ledger(start);
  const { workspace, cwd } = ledger;
  const settings = new Settings(ledger);
  const extensions = findExtensions(ledger, settings);
  const included = settings.union('context', 'includeDirectories').map((path) => workspace.resolve(cwd, path));
  const folders = [
    ...new Set([
      cwd,
      ...included.flatMap((path) => (path && workspace.isFolder(path) && workspace.realPath(path)) || []),
    ]),
  ];

  const named = workspace.env.GEMINI_MODEL ?? stringAt(settings.value('model', 'name'));
  const model = ledger.chooseModel(resolveModel(ALIASES.get(named) ?? named ?? '') ?? DEFAULT_MODEL);
  const isOlderModel = model.name.startsWith('gemini-2');
  const prompt = start.plugin ? undefined : loadReplacedPrompt(ledger, settings);
  const unlessPromptHas = (name: string) =>
    prompt && !prompt.text.includes(`\${${name}}`)
      ? {
          reason: 'not listed: the listing went with the built-in prompt',
          remedy: `Put \${${name}} into ${prompt.path}.`,
        }
      : undefined;
  loadSubagents(ledger, settings, extensions, isOlderModel, unlessPromptHas('SubAgents'));
  loadSkills(ledger, settings, extensions, unlessPromptHas('AgentSkills'));
  const files = new ContextFiles(ledger, settings);
  if (start.plugin) files.loadExtensionFiles(extensions);
  else {
    files.loadUserFiles();
    loadFolderTrees(ledger, settings, folders);
    files.loadExtensionFiles(extensions);
    files.loadSessionFiles(folders);
    checkCommands(ledger, join(cwd, '.gemini/commands'));
  }
  loadMcpServers(ledger, settings, extensions);
  loadHooks(ledger, settings, extensions);

  const ownPrompt =
    (isOlderModel ? BUILT_IN.olderPrompt : BUILT_IN.prompt) + (workspace.nearestWith(cwd, ['.git']) ? BUILT_IN.git : 0);
  return ledger.close(model, (prompt ? 0 : ownPrompt) + BUILT_IN.rest);
}
