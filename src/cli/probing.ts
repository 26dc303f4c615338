import { measurePlugins } from '../audit/library/plugins';
import { measureAgents } from '../audit/run/audit';
import type { Session } from '../audit/run/request';
import type { Hook, McpServer, Measurements } from '../harnesses/programs';
import { describeHook, describeServer } from '../probes/describe';
import { probeHook } from '../probes/hook';
import { probeServer } from '../probes/mcp';
import { uniqueBy } from '../text/collections';
import { confirm } from './consent';
import { note } from './output';

const MOST_AT_ONCE = 4;

// Several agents often declare the same program, which is then started once.
const serverKey = ({ launch, capabilities }: McpServer) => JSON.stringify([launch, capabilities]);
const hookKey = ({ declaredIn, ...launch }: Hook) => JSON.stringify(launch);

async function runEach<Item, Result>(
  items: Item[],
  keyOf: (item: Item) => string,
  run: (item: Item) => Promise<Result>,
): Promise<Map<string, Result>> {
  const results = new Map<string, Result>();
  const queue = items.values();
  const work = async () => {
    for (const item of queue) results.set(keyOf(item), await run(item));
  };
  await Promise.all(Array.from({ length: MOST_AT_ONCE }, work));
  return results;
}

/** Lists what the audited agents would start, asks, and runs it. */
export async function runProbes(
  { workspace, cwd, settings }: Session,
  flags: { mcpProbe?: boolean; hookProbe?: boolean; probeTimeout: number; yes?: boolean },
): Promise<Measurements> {
  const { focus } = settings;
  const agents =
    focus?.on === 'library'
      ? measurePlugins(workspace, focus.folder, settings).map(({ measurement }) => measurement)
      : measureAgents(workspace, cwd, settings).agents;
  const contexts = agents.map(({ context }) => context);
  const servers = flags.mcpProbe
    ? uniqueBy(
        contexts.flatMap((context) => context.servers),
        serverKey,
      )
    : [];
  const hooks = flags.hookProbe
    ? uniqueBy(
        contexts.flatMap((context) => context.hooks),
        hookKey,
      )
    : [];
  const startable = servers.filter(({ launch }) => launch.transport !== 'none');
  const lines = [...new Set(startable.map(describeServer)), ...hooks.map(describeHook)];
  if (lines.length > 0) await confirm('ctxtare will run these with your permissions:', lines, flags.yes ?? false);
  else note('there is nothing to probe: no server or start-up hook that can be started is declared');

  const options = { timeoutMs: flags.probeTimeout * 1000, env: process.env };
  const serverResults = await runEach(servers, serverKey, (server) => probeServer(server, options));
  const hookResults = await runEach(hooks, hookKey, (hook) => probeHook(hook, options));
  return { server: (server) => serverResults.get(serverKey(server)), hook: (hook) => hookResults.get(hookKey(hook)) };
}
