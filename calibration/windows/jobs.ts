/** Runs the main jobs in the current folder, with whichever Node runs this, and writes their results as JSON. */
import { spawn, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import {
  createMessageConnection,
  type PublishDiagnosticsParams,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageserver/node';

const [cli = '', output = ''] = process.argv.slice(2);
const home = resolve('../home');
const env = { ...process.env, HOME: home, USERPROFILE: home };
const SKILL = resolve('.claude/skills/refund-order/SKILL.md');

const CALLS = {
  audit: ['--json', '--harness', 'all'],
  text: [],
  skill: [SKILL, '--json'],
  folders: ['--cwd', 'all', '--json'],
  compare: ['--compare', '../baseline.json', '--json'],
  fix: ['--fix'],
  sections: ['shrink', '--json'],
  shrink: ['shrink', '--move', 'AGENTS.md#Pull requests', '--when', 'you open a pull request'],
  hook: ['show', '--hook-probe', '--yes'],
};

function run(args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cli, ...args], { env, encoding: 'utf8' });
  return { status, stdout: stdout.replace(/"ms": \d+/, ''), stderr: args.includes('--yes') ? '' : stderr };
}

/** The diagnostics and lenses of an unsaved buffer, whose URI is spelled as VS Code spells it. */
async function edit() {
  const server = spawn(process.execPath, [cli, 'lsp', '--stdio'], { env });
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const uriOf = (path: string) =>
    pathToFileURL(path).href.replace(/\/([A-Z]):/, (_, drive) => `/${drive.toLowerCase()}%3A`);
  const diagnostics: Record<string, unknown> = {};
  connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
    const name = relative('.', fileURLToPath(params.uri)).replaceAll('\\', '/');
    diagnostics[name] = params.diagnostics.map(({ range, code, message }) => ({ range, code, message }));
  });
  connection.listen();
  await connection.sendRequest('initialize', { processId: null, rootUri: uriOf('.'), capabilities: {} });
  connection.sendNotification('initialized', {});
  const uri = uriOf('CLAUDE.md');
  const text = `${readFileSync('CLAUDE.md', 'utf8')}\n@docs/unsaved.md\n`;
  connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'markdown', version: 1, text },
  });
  const lenses = await connection.sendRequest('textDocument/codeLens', { textDocument: { uri } });
  connection.dispose();
  server.kill();
  return { diagnostics, lenses };
}

edit().then((editor) => {
  const results = Object.entries(CALLS).map(([name, args]) => [name, run(args)]);
  writeFileSync(output, JSON.stringify({ ...Object.fromEntries(results), editor }));
});
