import { entriesAt, listAt, stringAt } from '../../text/collections';
import { basename, join, resolveFrom } from '../../workspace/paths';
import { type ConfigFile, readChecked } from '../config-files';
import { variablesIn } from '../env-files';
import type { Ledger } from '../ledger';
import { commonLaunch, declareServer, Variables } from '../mcp-declarations';
import type { Table } from '../shapes/table';
import { hooksFile, serversFile } from './shapes';

/** What the agent declares to a server. */
const CAPABILITIES = { roots: {}, elicitation: {} };
/** `${env:NAME}`, and the editor's own such as `${workspaceFolder}`. */
const VARIABLE = /\$\{(?:env:)?(\w+|\/)\}/g;

/** The user's, then the project's. */
function configsNamed(ledger: Ledger, name: string, shape: Table['shape']): ConfigFile[] {
  const { workspace } = ledger;
  const paths = new Set([workspace.inHome(`.cursor/${name}`), join(workspace.root, '.cursor', name)]);
  return [...paths].flatMap((path) => readChecked(ledger, path, { format: 'jsonc', shape }) ?? []);
}

/** The agent is told the names of the tools, and fetches a definition when it wants one. */
export function loadMcpServers(ledger: Ledger): void {
  const { env, root, home } = ledger.workspace;
  const supplied = {
    workspaceFolder: root,
    workspaceFolderBasename: basename(root),
    userHome: home,
    pathSeparator: '/',
    '/': '/',
  };
  const declared = new Map(
    configsNamed(ledger, 'mcp.json', serversFile).flatMap(({ file, data }) =>
      entriesAt(data, 'mcpServers').map(([name, declaration]) => [name, { path: file.path, declaration }] as const),
    ),
  );
  for (const [name, { path, declaration }] of declared) {
    const variables = new Variables(env, VARIABLE, supplied);
    const switchOff = `remove "${name}" from ${path}`;
    const launch = commonLaunch(declaration, root, variables);
    const envFile = stringAt(declaration, 'envFile');
    if (envFile && launch.transport === 'stdio') {
      const fromFile = variablesIn(ledger.workspace, resolveFrom(root, variables.expand(envFile)));
      variables.secrets.push(...Object.values(fromFile));
      launch.env = { ...fromFile, ...launch.env };
    }
    const result = ledger.measureServer(
      {
        ...declareServer(name, path, launch, variables),
        switchOff,
      },
      CAPABILITIES,
    );
    for (const { name: tool, description, inputSchema } of result?.tools ?? []) {
      const common = { path, name, tool, switchOff, kind: 'mcp-tool' } as const;
      ledger.add({ ...common, class: 'resident', reason: 'the name of the tool', text: `${tool}\n` });
      ledger.add({
        ...common,
        class: 'onDemand',
        reason: 'its definition is fetched when it is wanted',
        text: JSON.stringify({ description, inputSchema }),
      });
    }
  }
}

export function noteHooks(ledger: Ledger): void {
  for (const { file, data } of configsNamed(ledger, 'hooks.json', hooksFile)) {
    if (listAt(data, 'hooks', 'sessionStart').length === 0) continue;
    ledger.noteUnmeasured(
      'hook:sessionStart',
      `declared in ${file.path}; what Cursor sends of a hook's output is not recorded`,
    );
  }
}
