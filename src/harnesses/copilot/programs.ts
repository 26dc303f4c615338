import { entriesAt, isRecord, stringsAt, sum } from '../../text/collections';
import type { Model } from '../../tokens/models';
import { childOf, join } from '../../workspace/paths';
import { makerOf } from '../any-model';
import { type ConfigTable, readChecked } from '../config-files';
import type { Ledger } from '../ledger';
import {
  addServerInstructions,
  addUpFrontTool,
  BRACED_VARIABLE,
  commonLaunch,
  declareServer,
  Variables,
} from '../mcp-declarations';
import type { Places } from './places';
import { hooksFile, serversFile } from './shapes';

/** What the agent declares to a server. */
const CAPABILITIES = { sampling: {}, elicitation: { form: {}, url: {} } };
const SERVERS: ConfigTable = { format: 'jsonc', shape: serversFile, recording: 'slips' };
const HOOKS: ConfigTable = { format: 'jsonc', shape: hooksFile };

/** From about this many tools a Claude model gets a tool search, with the servers' instructions. */
const TOOLS_FOR_SEARCH = 30;

export function loadMcpServers(ledger: Ledger, places: Places, model: Model): void {
  const { workspace, cwd } = ledger;
  const project = ['.mcp.json', '.github/mcp.json']
    .map((name) => join(cwd, name))
    .find((path) => workspace.isFile(path));
  const configs = [places.home && join(places.home, 'mcp-config.json'), project].flatMap(
    (path) => readChecked(ledger, path, SERVERS) ?? [],
  );
  const declared = new Map(
    configs.flatMap(({ file, data }) =>
      entriesAt(data.mcpServers ?? data).map(([name, declaration]) => [name, { file, declaration }] as const),
    ),
  );
  const disabled = stringsAt(places.setting('disabledMcpServers'));
  const measured = [...declared].flatMap(([name, { file, declaration }]) => {
    if (!isRecord(declaration) || disabled.includes(name)) return [];
    const offered = declaration.tools ? stringsAt(declaration.tools) : ['*'];
    const variables = new Variables(workspace.env, BRACED_VARIABLE);
    const server = {
      ...declareServer(name, file.path, commonLaunch(declaration, cwd, variables), variables),
      switchOff: `"tools": [] for "${name}" in ${file.path}`,
    };
    const result = offered.length > 0 ? ledger.measureServer(server, CAPABILITIES) : undefined;
    const tools = result?.tools.filter((tool) => offered.includes('*') || offered.includes(tool.name)) ?? [];
    return { server, tools, instructions: result?.instructions };
  });

  const hasSearch = makerOf(model) === 'claude' && sum(measured.map(({ tools }) => tools.length)) >= TOOLS_FOR_SEARCH;
  for (const { server, tools, instructions } of measured) {
    if (hasSearch && instructions) addServerInstructions(ledger, server, instructions, ['', '\n']);
    for (const tool of tools) {
      const name = `${server.name}-${tool.name}`.replace(/[^\w-]/g, '-');
      if (hasSearch) ledger.frame(name.length + 2);
      addUpFrontTool(ledger, server, tool, {
        type: 'function',
        function: { name, description: tool.description ?? '', parameters: tool.inputSchema },
      });
    }
  }
}

/** Hooks and plugins have no recording, so they are named and not guessed at. */
export function noteUnrecorded(ledger: Ledger, { home, root }: Places): void {
  const { workspace } = ledger;
  const folders = [join(root, '.github/hooks'), ...(home ? [join(home, 'hooks')] : [])];
  const ownFiles = folders.flatMap((folder) => workspace.list(folder).map(({ name }) => childOf(folder, name)));
  for (const path of ownFiles.filter((candidate) => candidate.endsWith('.json'))) readChecked(ledger, path, HOOKS);
  const paths = [
    ...ownFiles,
    ...['.github/copilot', '.claude'].flatMap((folder) =>
      ['settings.json', 'settings.local.json'].map((name) => join(root, folder, name)),
    ),
  ];
  for (const path of paths.filter((candidate) => candidate.endsWith('.json'))) {
    const events = workspace.read(path)?.text.matchAll(/"(sessionStart|userPromptSubmit(?:ted)?)"\s*:/gi) ?? [];
    for (const [, event] of events) {
      ledger.noteUnmeasured(
        `hook:${event}`,
        `declared in ${workspace.display(path)}; what Copilot CLI sends of a hook's output is not recorded`,
      );
    }
  }
  if (home && workspace.list(join(home, 'installed-plugins')).length > 0)
    ledger.noteUnmeasured('plugins', 'what a plugin of Copilot CLI adds is not recorded');
}
