import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { DEBOUNCE_MS } from '../../src/lsp/rounds';
import { CLI, runOnce } from './timing';

export interface Session {
  /** From each edit to its diagnostics, less the debounce. */
  latencies: number[];
  /** Of `node -e 0`, taken between the edits. */
  bare: number[];
  /** The server's resident memory after each edit. */
  megabytes: number[];
}

const EDITS_PER_BARE_RUN = 20;

/** Types into a repository's AGENTS.md, a character at a time, through the built server. Reads memory from /proc. */
export async function typeInto(root: string, home: string, edits: number): Promise<Session> {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio'], { env: { PATH: process.env.PATH, HOME: home } });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const uri = pathToFileURL(join(root, 'AGENTS.md')).href;
  const diagnosed = (version: number) =>
    new Promise<void>((resolve, reject) => {
      server.removeAllListeners('exit').on('exit', () => reject(new Error('the server has ended')));
      connection.onNotification('textDocument/publishDiagnostics', (params: { uri: string; version?: number }) => {
        if (params.uri === uri && params.version === version) resolve();
      });
    });
  connection.listen();
  const session: Session = { latencies: [], bare: [], megabytes: [] };
  try {
    await connection.sendRequest('initialize', {
      processId: null,
      rootUri: pathToFileURL(root).href,
      capabilities: {},
    });
    connection.sendNotification('initialized', {});
    const text = readFileSync(join(root, 'AGENTS.md'), 'utf8');
    connection.sendNotification('textDocument/didOpen', {
      textDocument: { uri, languageId: 'markdown', version: 0, text },
    });
    await diagnosed(0);
    const sentence = 'Check `packages/ai/src/gone.ts` and run `pnpm test` before a release.\n';
    for (let version = 1; version <= edits; version++) {
      const index = version - 1;
      const at = { line: 2 + Math.floor(index / sentence.length), character: index % sentence.length };
      const contentChanges = [{ range: { start: at, end: at }, text: sentence[at.character] }];
      const startedAt = performance.now();
      connection.sendNotification('textDocument/didChange', { textDocument: { uri, version }, contentChanges });
      await diagnosed(version);
      session.latencies.push(performance.now() - startedAt - DEBOUNCE_MS);
      session.megabytes.push(
        Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1]) / 1024,
      );
      if (version % EDITS_PER_BARE_RUN === 0) session.bare.push(runOnce({ args: ['-e', '0'], cwd: root }, home).ms);
    }
    return session;
  } finally {
    connection.dispose();
    server.kill();
  }
}
