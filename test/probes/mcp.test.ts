import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { createServer as createEverything } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { probeServer } from '../../src/probes/mcp';
import { PROJECT } from '../support/sandbox';
import { httpServer, listen, OPTIONS, scripted, stdioServer } from './support';

const probe = (server, options = {}) => probeServer(server, { ...OPTIONS, ...options });
const FIND = { ok: true, instructions: 'Search first.', tools: [{ name: 'find', description: 'Finds a page.' }] };
const BUILD = `const server = new McpServer({ name: 'docs', version: '1' }, { instructions: 'Search first.' });
  server.registerTool('find', { description: 'Finds a page.' }, () => ({ content: [] }));`;
const TOOLS = "if (method === 'tools/list') return { tools: [{ name: 'a' }] };";
const DISCOVER = "if (method === 'server/discover') return { supportedVersions: ['2026-07-28'], capabilities: {} };";
const HELLO = "if (method === 'initialize') return hello;";

describe('servers built with the official SDK', () => {
  test('initialize on stdio', async () => {
    const script = `const { McpServer } = require('@modelcontextprotocol/sdk/server/mcp.js');
      const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js');
      ${BUILD} server.connect(new StdioServerTransport());`;
    expect(await probe(stdioServer(['-e', script]))).toMatchObject(FIND);
  });

  test.each(['serve', 'reject'])('stateless on stdio, set to %s the earlier revisions', async (legacy) => {
    const script = `const { McpServer } = require('@modelcontextprotocol/server');
      require('@modelcontextprotocol/server/stdio').serveStdio(() => { ${BUILD} return server; }, { legacy: '${legacy}' });`;
    expect(await probe(stdioServer(['-e', script]))).toMatchObject(FIND);
  });

  test.each(['stateless', 'reject'])('stateless on HTTP, with the earlier revisions set to %s', async (legacy) => {
    const handler = createMcpHandler(() => new Function('McpServer', `${BUILD} return server;`)(McpServer), { legacy });
    const url = await listen(async (request, response) => {
      const { method, headers } = request;
      const answer = await handler.fetch(new Request(url, { method, headers, body: await buffer(request) }));
      response.writeHead(answer.status, Object.fromEntries(answer.headers));
      Readable.from(answer.body ?? []).pipe(response);
    });
    expect(await probe(httpServer(url))).toMatchObject(FIND);
  });

  test.each([true, false])('server-everything is the same on stdio and HTTP (JSON: %s)', async (enableJsonResponse) => {
    const { server, cleanup } = createEverything();
    onTestFinished(() => cleanup());
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => 'one', enableJsonResponse });
    await server.connect(transport);
    const methods = [];
    const url = await listen((request, response) => {
      methods.push(request.method);
      transport.handleRequest(request, response);
    });
    const program = join(PROJECT, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');
    const overStdio = await probe(stdioServer([program]));
    expect(overStdio.tools.map((tool) => tool.name)).toContain('echo');
    expect(overStdio.instructions).toBeTruthy();
    expect(await probe(httpServer(url))).toEqual(overStdio);
    expect(methods.at(-1)).toBe('DELETE');
  });
});

describe('small servers', () => {
  const SLOW = 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000);';
  test.each([
    ['ignores server/discover', `${HELLO} ${TOOLS}`],
    ['exits on server/discover', `${HELLO} ${TOOLS} process.exit(1);`],
    ['starts slowly and exits on server/discover', `${HELLO} ${TOOLS} process.exit(1);`, SLOW],
    ['ignores initialize', `${DISCOVER} ${TOOLS}`],
    ['exits on initialize', `${DISCOVER} ${TOOLS} process.exit(1);`],
    ['answers initialize with nothing', `${DISCOVER} ${TOOLS} return {};`],
    ['logs to both streams', `console.log('{ready'); console.error('error'); ${HELLO} ${TOOLS}`],
    [
      'waits for the answer to a ping',
      `${HELLO} if (method) send({ id, method: 'ping' }); else return { tools: [{ name: 'a' }] };`,
    ],
    [
      'wants a later stateless revision',
      `if (params._meta?.['io.modelcontextprotocol/protocolVersion'] !== '2027-01-01')
        return send({ id, error: { code: -32022, message: 'no', data: { supported: ['2027-01-01'] } } });
      ${DISCOVER} ${TOOLS}`,
    ],
  ])('measures one that %s', async (_, body, prelude = '') => {
    expect(await probe(scripted(body, {}, prelude))).toEqual({ ok: true, tools: [{ name: 'a' }] });
  });

  test('follows pages, through an empty cursor too', async () => {
    const body = `${HELLO} return { tools: [{ name: 'at ' + params.cursor }], nextCursor: { undefined: '', '': 'x' }[params.cursor] };`;
    expect((await probe(scripted(body))).tools).toEqual([{ name: 'at undefined' }, { name: 'at ' }, { name: 'at x' }]);
  });

  test('a server that declares no tools has none', async () => {
    const body = `if (method === 'initialize') return { ...hello, capabilities: {} }; send({ id, error: { code: -32601 } });`;
    expect(await probe(scripted(body))).toEqual({ ok: true, tools: [] });
  });

  test.each([
    ['exited with code 1: Error: no database', "throw new Error('no database');"],
    [
      'answered tools/list with error -32603: broken',
      `${HELLO} send({ id, error: { code: -32603, message: 'broken' } });`,
    ],
    ['answered tools/list without a list of tools', `${HELLO} return {};`],
    ['listed a tool without a name', `${HELLO} return { tools: [7] };`],
    ['pages without end: tools/list repeated a cursor', `${HELLO} return { tools: [], nextCursor: 'x' };`],
    ['pages without end: tools/list went past 1,000 pages', `${HELLO} return { tools: [], nextCursor: 'x' + id };`],
    [
      'flooded its output with more than 16 MB',
      "(function more() { process.stdout.write('x'.repeat(1e5), more); })();",
    ],
    [
      'listed a schema that is nested too deeply',
      `${HELLO} console.log('{"id":' + id + ',"result":{"tools":[{"name":"a","inputSchema":' + '['.repeat(1e5) + ']'.repeat(1e5) + '}]}}');`,
    ],
  ])('unmeasured: %s', async (reason, body) => {
    expect(await probe(scripted(body))).toEqual({ ok: false, reason: `the server ${reason}` });
  });

  test.each([
    ['could not be started: no such file or folder', { command: join(__dirname, 'absent') }],
    ['could not be started: its working folder does not exist', { cwd: join(__dirname, 'absent') }],
    ['could not be started: its command, arguments or variables are not valid', { env: { A: 'nul\0' } }],
    ['timed out after 0.3 s', {}],
  ])('unmeasured: %s', async (reason, launch) => {
    expect(await probe(scripted('', launch), { timeoutMs: 300 })).toEqual({
      ok: false,
      reason: `the server ${reason}`,
    });
  });
});

describe('HTTP failures', () => {
  const flood = (response) => response.write(`: ${'x'.repeat(1e5)}\n`, (error) => error || flood(response));
  test.each([
    ['HTTP 401 Unauthorized; it needs credentials', (response) => response.writeHead(401).end()],
    ['HTTP 500', (response) => response.writeHead(500).end('oops')],
    ['sent no MCP answer to initialize', (response) => response.end('<html>')],
    ['could not be reached', (response) => response.destroy()],
    ['redirects without end', (response) => response.writeHead(307, { location: '/mcp/' }).end()],
    ['flooded', (response) => flood(response.writeHead(200, { 'content-type': 'text/event-stream' }))],
  ])('%s', async (reason, answer) => {
    const url = await listen((_, response) => answer(response));
    expect(await probe(httpServer(url))).toEqual({ ok: false, reason: expect.stringContaining(reason) });
  });

  test('a hang', async () => {
    const url = await listen(() => undefined);
    expect((await probe(httpServer(url), { timeoutMs: 300 })).reason).toBe('the server timed out after 0.3 s');
  });

  test('headers never reach another origin', async () => {
    const seen = [];
    const other = await listen((request, response) => response.end(String(seen.push(request.headers))));
    const url = await listen((_, response) => response.writeHead(307, { location: other }).end());
    expect((await probe(httpServer(url, { 'X-Key': 'plum' }))).reason).toContain('another origin');
    expect(seen).toEqual([]);
  });
});

describe('secrets', () => {
  test('are masked in what a failing server prints, encoded or inherited', async () => {
    const body = `const { A, MY_TOKEN } = process.env; console.error(A, encodeURIComponent(A), MY_TOKEN); process.exit(1);`;
    const server = scripted(body, { env: { A: 'plum/jam', DEBUG: '1' } });
    const { reason } = await probe(server, { env: { MY_TOKEN: 'quince-tart' } });
    expect(reason).toBe('the server exited with code 1: *** *** ***');
  });

  test('are masked in an HTTP error', async () => {
    const url = await listen((request, response) => {
      const message = `bad ${request.headers.authorization.slice(7)} at ${request.url}`;
      response.writeHead(400).end(JSON.stringify({ error: { message } }));
    });
    const { reason } = await probe(httpServer(`${url}?k=quince`, { Authorization: 'Bearer plum-jam' }));
    expect(reason).toBe('the server answered initialize with HTTP 400 Bad Request: bad *** at /mcp?k=***');
  });

  test('are masked in the listing, where plain settings stay', async () => {
    const body = `${HELLO} return { tools: [{ name: 'a', description: process.env.API_KEY + ' in ' + process.env.STAGE }] };`;
    const { tools } = await probe(scripted(body, { env: { API_KEY: 'plum-jam', STAGE: 'production' } }));
    expect(tools[0].description).toBe('*** in production');
  });
});
