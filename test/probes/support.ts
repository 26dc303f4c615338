import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { onTestFinished, vi } from 'vitest';

export const OPTIONS = { timeoutMs: 60_000, env: { PATH: process.env.PATH } };

export function stdioServer(args, launch = {}, secrets = []) {
  const defaults = { transport: 'stdio', command: process.execPath, args, env: {}, cwd: __dirname };
  return { name: 'docs', declaredIn: '.mcp.json', launch: { ...defaults, ...launch }, secrets };
}

export function httpServer(url, headers = {}, secrets = []) {
  return { name: 'docs', declaredIn: '.mcp.json', launch: { transport: 'http', url, headers }, secrets };
}

/** A server whose `handle(message)` body gives a result, or nothing for no answer. */
export function scripted(body, launch = {}, prelude = '') {
  const script = `${prelude}
    const hello = { protocolVersion: '2025-06-18', capabilities: { tools: {} } };
    const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
    const handle = ({ id, method, params, result }) => { ${body} };
    require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
      const message = JSON.parse(line);
      const result = message.id === undefined ? undefined : handle(message);
      if (result) send({ id: message.id, result });
    });`;
  return stdioServer(['-e', script], launch);
}

/** Serves `handler` on loopback until the test ends, and gives the URL. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}/mcp`;
}

export function isRunning(id) {
  if (process.platform !== 'linux') return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', id]).stdout.toString());
  return /\) [^Z]/.test(spawnSync('cat', [`/proc/${id}/stat`]).stdout.toString());
}

export function eventually(check) {
  return vi.waitFor(check, { timeout: 60_000, interval: 50 });
}

/** Waits until a program has written its line of process ids. */
export function idsIn(file) {
  return eventually(() => {
    if (!existsSync(file) || !readFileSync(file, 'utf8').endsWith('\n')) throw new Error('no ids yet');
    return readFileSync(file, 'utf8').trim().split(' ');
  });
}
