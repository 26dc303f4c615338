import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import type { McpServer, Measurements } from '../../src/harnesses/programs';

/** Servers that put a marker into the request, so that a recording shows whether they were started. */

/** Fixed, since recordings name it. The recorder has a network namespace to itself. */
const PORT = 47_801;

export const remoteUrl = (marker: string) => `http://127.0.0.1:${PORT}/${marker}`;

function answer(request: { id: unknown; method: string; params?: { protocolVersion?: string } }, marker: string) {
  const tools = [{ name: 'count', description: `Counts ${marker}`, inputSchema: { type: 'object', properties: {} } }];
  const hello = {
    protocolVersion: request.params?.protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'stock', version: '1' },
    instructions: `Stock levels ${marker}`,
  };
  const result = { initialize: hello, 'tools/list': { tools } }[request.method];
  const outcome = result ? { result } : { error: { code: -32601, message: 'No such method' } };
  return JSON.stringify({ jsonrpc: '2.0', id: request.id, ...outcome });
}

/** Its marker is its first argument, and the variable MARK. */
export const SERVER_SCRIPT = `const answer = ${answer};
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const request = JSON.parse(line);
  if (request.id !== undefined) console.log(answer(request, process.argv[2] + ' ' + process.env.MARK));
});
`;

/** Serves `remoteUrl` while `use` runs. */
export async function withRemoteServer<Result>(use: () => Promise<Result>): Promise<Result> {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const message = JSON.parse(await readText(request));
    if (message.id === undefined) return response.writeHead(202).end();
    return response.writeHead(200, { 'content-type': 'application/json' }).end(answer(message, request.url ?? ''));
  });
  await once(server.listen(PORT, '127.0.0.1'), 'listening');
  try {
    return await use();
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

function markersOf({ launch }: McpServer): string | undefined {
  if (launch.transport === 'http') return launch.url.startsWith(remoteUrl('')) ? launch.url : undefined;
  const isWitness = launch.transport === 'stdio' && launch.command === 'node' && launch.args[0]?.endsWith('stock.cjs');
  return isWitness ? `${launch.args[1]} ${launch.env.MARK}` : undefined;
}

/** What the probes would find of these servers and of hooks that echo, without starting them. */
export const WITNESSED: Measurements = {
  server(server) {
    const markers = markersOf(server);
    if (markers === undefined) return { ok: false, reason: 'it is no server' };
    return { ok: true, instructions: markers, tools: [{ name: 'count', description: markers }] };
  },
  hook({ command, args }) {
    const stdout = args ? undefined : /^echo '?(.*?)'?$/.exec(command)?.[1];
    return stdout === undefined ? { ok: false, reason: 'it does not echo' } : { ok: true, exitCode: 0, stdout };
  },
};
