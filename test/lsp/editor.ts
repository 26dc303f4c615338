import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI, sandbox } from '../support/sandbox';

export const CAPABILITIES = {
  workspace: {
    workspaceFolders: true,
    workspaceEdit: { documentChanges: true, resourceOperations: ['create', 'rename', 'delete'] },
  },
  textDocument: { codeAction: { dataSupport: true, disabledSupport: true, resolveSupport: { properties: ['edit'] } } },
};

const LEVELS = ['', 'error', 'warn', 'info', 'info'];

/** The command line's findings and the files that it cannot read, in the form of `Editor.findings`. */
export function findingsOfCommand(box, args = [], options = {}) {
  const { stdout, stderr } = box.run([...args, '--json'], options);
  const findings = JSON.parse(stdout).findings.map(
    ({ path, line, column, endLine, endColumn, severity, rule, message }) =>
      [`${path}:${line}:${column}-${endLine}:${endColumn}`, severity, rule, message].join(' '),
  );
  const unread = [...stderr.matchAll(/^ctxtare: cannot read (.+?): (.+)$/gm)].map(
    ([, path, reason]) => `${path}:1:1-1:1 error  Cannot read ${path}: ${reason}`,
  );
  return [...findings, ...unread].sort();
}

/** A stand-in for an editor, which drives the built server over stdio. Files are named as in a sandbox. */
class Editor {
  buffers = new Map();
  published = [];
  latest = new Map();
  notifications = [];
  requests = [];
  stdout = [];
  stderr = '';

  constructor(box, args) {
    this.box = box;
    this.server = spawn(process.execPath, [CLI, 'lsp', '--stdio', ...args], { cwd: box.base, env: box.env });
    this.exited = new Promise((done) => this.server.on('close', done));
    this.server.stdout.on('data', (chunk) => this.stdout.push(chunk));
    this.server.stderr.on('data', (chunk) => (this.stderr += chunk));
    const writer = new StreamMessageWriter(this.server.stdin);
    this.connection = createMessageConnection(new StreamMessageReader(this.server.stdout), writer);
    this.connection.onRequest((method, params) => void this.requests.push({ method, params }));
    this.connection.onNotification((method, params) => {
      if (method !== 'textDocument/publishDiagnostics') return void this.notifications.push({ method, params });
      this.published.push({ name: this.nameOf(params.uri), ...params });
      this.latest.set(this.nameOf(params.uri), params.diagnostics);
    });
    this.connection.listen();
    onTestFinished(async () => {
      this.connection.dispose();
      // Answers to the server may still be queued. They go out before this message, while there is a process to take them.
      await new Promise(setImmediate);
      if (this.server.stdin.writable) await Promise.allSettled([writer.write({ jsonrpc: '2.0', method: '$/end' })]);
      this.server.kill();
      await this.exited;
      expect(this.stderr).toBe('');
      expect(this.received('window/logMessage')).toEqual([]);
    });
  }

  pathOf(name) {
    return name.startsWith('~/') ? join(this.box.home, name.slice(2)) : resolve(this.box.root, name);
  }

  uriOf(name) {
    return pathToFileURL(this.pathOf(name)).href;
  }

  nameOf(uri) {
    const name = relative(this.box.root, fileURLToPath(uri)).replaceAll('\\', '/');
    return name.replace(/^\.\.\/home\//, '~/') || '.';
  }

  received(wanted) {
    return this.notifications.filter(({ method }) => method === wanted).map(({ params }) => params);
  }

  notify(method, params) {
    this.connection.sendNotification(method, params);
  }

  ask(method, name, params = {}) {
    return this.connection.sendRequest(`textDocument/${method}`, {
      textDocument: { uri: this.uriOf(name) },
      ...params,
    });
  }

  /** The server answers a request only after it has published all that came before. */
  async settle() {
    await this.ask('codeLens', 'not-open');
  }

  textOf(name) {
    return this.buffers.get(name)?.getText() ?? readFileSync(this.pathOf(name), 'utf8');
  }

  open(name, text = this.textOf(name)) {
    const uri = this.uriOf(name);
    this.buffers.set(name, TextDocument.create(uri, 'markdown', 1, text));
    this.notify('textDocument/didOpen', { textDocument: { uri, languageId: 'markdown', version: 1, text } });
  }

  change(name, contentChanges) {
    const buffer = this.buffers.get(name);
    TextDocument.update(buffer, contentChanges, buffer.version + 1);
    this.notify('textDocument/didChange', {
      textDocument: { uri: buffer.uri, version: buffer.version },
      contentChanges,
    });
  }

  splice(name, start, end, text) {
    const buffer = this.buffers.get(name);
    this.change(name, [{ range: { start: buffer.positionAt(start), end: buffer.positionAt(end) }, text }]);
  }

  append(name, text) {
    this.splice(name, this.textOf(name).length, this.textOf(name).length, text);
  }

  save(name) {
    this.box.write({ [name]: this.textOf(name) });
    this.notify('textDocument/didSave', { textDocument: { uri: this.uriOf(name) } });
  }

  close(name) {
    this.buffers.delete(name);
    this.notify('textDocument/didClose', { textDocument: { uri: this.uriOf(name) } });
  }

  positionOf(name, text) {
    expect(this.textOf(name)).toContain(text);
    return this.buffers.get(name).positionAt(this.textOf(name).indexOf(text));
  }

  textIn(name, range) {
    return TextDocument.create('', '', 0, this.textOf(name)).getText(range);
  }

  async diagnostics(name) {
    await this.settle();
    return this.latest.get(name) ?? [];
  }

  async rules(name) {
    return (await this.diagnostics(name)).map(({ code }) => code);
  }

  /** Every diagnostic of every file, a line each. */
  async findings() {
    await this.settle();
    const at = ({ line, character }) => `${line + 1}:${character + 1}`;
    return [...this.latest]
      .flatMap(([name, diagnostics]) =>
        diagnostics.map(({ range, severity, code, message }) =>
          [`${name}:${at(range.start)}-${at(range.end)}`, LEVELS[severity], code, message].join(' '),
        ),
      )
      .sort();
  }

  async lenses(name) {
    return (await this.ask('codeLens', name)).map(({ range, command }) => `${range.start.line + 1} ${command.title}`);
  }

  async hover(name, text) {
    return (await this.ask('hover', name, { position: this.positionOf(name, text) }))?.contents.value;
  }

  /** `at` is a position, or a text of the file. */
  async actions(name, at, context = {}) {
    const start = typeof at === 'string' ? this.positionOf(name, at) : at;
    const diagnostics = await this.diagnostics(name);
    return this.ask('codeAction', name, { range: { start, end: start }, context: { diagnostics, ...context } });
  }

  async resolve(action) {
    return action.edit ? action : this.connection.sendRequest('codeAction/resolve', action);
  }

  async pick(name, at, title) {
    const actions = await this.actions(name, at);
    expect(actions.map((action) => action.title)).toContainEqual(expect.stringMatching(title));
    const { edit, disabled } = await this.resolve(actions.find((action) => title.test(action.title)));
    expect(disabled).toBeUndefined();
    this.apply(edit);
  }

  /** Edits go into buffers, and only files come and go on the disk. */
  apply({ documentChanges }) {
    for (const change of documentChanges) {
      if (change.kind) mkdirSync(dirname(fileURLToPath(change.uri ?? change.newUri)), { recursive: true });
      if (change.kind === 'create') writeFileSync(fileURLToPath(change.uri), '', { flag: 'wx' });
      else if (change.kind === 'delete') this.remove(this.nameOf(change.uri));
      else if (change.kind === 'rename') this.rename(this.nameOf(change.oldUri), this.nameOf(change.newUri));
      else {
        const name = this.nameOf(change.textDocument.uri);
        if (!this.buffers.has(name)) this.open(name);
        const buffer = this.buffers.get(name);
        expect([null, buffer.version]).toContain(change.textDocument.version);
        this.change(name, [{ text: TextDocument.applyEdits(buffer, change.edits) }]);
      }
    }
    this.notify('workspace/didChangeWatchedFiles', { changes: [] });
  }

  remove(name) {
    rmSync(this.pathOf(name));
    if (this.buffers.has(name)) this.close(name);
  }

  rename(from, to) {
    const text = this.buffers.get(from)?.getText();
    if (existsSync(this.pathOf(from))) renameSync(this.pathOf(from), this.pathOf(to));
    if (text === undefined) return;
    this.close(from);
    this.open(to, text);
  }
}

/** Starts the server on a sandbox, or on a new one with these files. */
export async function startEditor(files, { folders = ['.'], capabilities = CAPABILITIES, args = [] } = {}) {
  const editor = new Editor(typeof files.write === 'function' ? files : sandbox(files), args);
  const workspaceFolders = folders.map((name) => ({ name, uri: editor.uriOf(name) }));
  await editor.connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities, workspaceFolders });
  editor.notify('initialized', {});
  return editor;
}
