import type { Readable, Writable } from 'node:stream';
import {
  type ClientCapabilities,
  CodeActionKind,
  CodeLensRefreshRequest,
  createConnection,
  DidChangeWatchedFilesNotification,
  DidChangeWorkspaceFoldersNotification,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
  TextDocuments,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { version } from '../../package.json';
import type { Request } from '../audit/run/request';
import { viewsOf } from '../audit/views/outcome';
import { renderHtml } from '../reporters/html/report';
import { colorsFor } from '../reporters/terminal';
import type { OpenOptions } from '../workspace/open';
import { type ActionData, actionsAt, resolveAction } from './actions';
import { Buffers, type OpenFile } from './buffers';
import { completionsAt } from './completion';
import { diagnosticsOf } from './diagnostics';
import { viewOf } from './file-view';
import { hoverAt } from './hover';
import { lensesOf, textLens } from './lenses';
import { FILE_START } from './positions';
import { isInstructionFile, Projects } from './projects';
import { REPORT_REQUEST, type ReportParams } from './protocol';
import { Publisher, totalsOf } from './publisher';
import { referencesIn } from './references';
import { Rounds } from './rounds';
import { RulePages } from './rule-pages';

const CAPABILITIES: ServerCapabilities = {
  positionEncoding: 'utf-16',
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeLensProvider: {},
  hoverProvider: true,
  documentLinkProvider: {},
  definitionProvider: true,
  completionProvider: { triggerCharacters: [' '] },
  codeActionProvider: {
    codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.RefactorExtract],
    resolveProvider: true,
  },
  workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
};

/** Speaks the Language Server Protocol until the editor ends the process. */
export function serve(input: Readable, output: Writable, options: OpenOptions, request: Request): void {
  const connection = createConnection(input, output);
  const documents = new TextDocuments(TextDocument);
  const buffers = new Buffers();
  const pages = new RulePages();
  const publisher = new Publisher(connection);
  const logDefect = (error: unknown) =>
    connection.console.error(error instanceof Error ? `${error.stack}` : `${error}`);
  const projects = new Projects(options, request, logDefect);
  let capabilities: ClientCapabilities = {};
  let files: OpenFile[] = [];

  const rounds = new Rounds(
    {
      checkDisk: () => projects.checkDisk(),
      audit() {
        files = buffers.snapshot();
        projects.refresh(files);
      },
      publish() {
        publisher.diagnostics(diagnosticsOf(projects, files, pages), files);
        publisher.totals(totalsOf(projects));
        if (capabilities.workspace?.codeLens?.refreshSupport)
          connection.sendRequest(CodeLensRefreshRequest.type).catch(logDefect);
      },
    },
    input,
  );

  /** An open file once its audit is done. A request about text that has changed meanwhile gets no answer. */
  async function audited(uri: string) {
    const asked = documents.get(uri)?.version;
    await rounds.settled();
    const open = files.find((file) => file.uri === uri);
    if (open && open.version !== asked) throw new ResponseError(LSPErrorCodes.ContentModified, 'the text has changed');
    const editor = {
      capabilities,
      files: open ? [open, ...files] : files,
      uriOf: (real: string) => projects.uriOf(real),
    };
    return { open, view: open && viewOf(projects, open), editor };
  }

  connection.onInitialize((params) => {
    capabilities = params.capabilities;
    const uris = params.workspaceFolders?.map(({ uri }) => uri) ?? [params.rootUri ?? []].flat();
    for (const uri of uris) projects.addFolder(uri);
    return { capabilities: CAPABILITIES, serverInfo: { name: 'ctxtare', version } };
  });
  connection.onInitialized(() => {
    connection.onNotification(DidChangeWorkspaceFoldersNotification.type, ({ event }) => {
      for (const { uri } of event.removed) projects.removeFolder(uri);
      for (const { uri } of event.added) projects.addFolder(uri);
      rounds.request();
    });
    if (capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) {
      const watchers = [{ globPattern: '**/*' }];
      connection.client.register(DidChangeWatchedFilesNotification.type, { watchers }).catch(logDefect);
    }
    rounds.request();
  });

  documents.onDidChangeContent(({ document }) => {
    // Such text is not laid over the file, and may have been reloaded because the file changed.
    if (buffers.update(document)) rounds.diskMayHaveChanged();
    rounds.request();
  });
  documents.onDidSave(({ document }) => {
    buffers.markSaved(document.uri);
    projects.noteChange(document.uri);
    rounds.diskMayHaveChanged();
    rounds.request();
  });
  documents.onDidClose(({ document }) => {
    buffers.close(document.uri);
    publisher.forget(document.uri);
    rounds.request();
  });
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) projects.noteChange(uri);
    rounds.diskMayHaveChanged();
  });

  connection.onCodeLens(async ({ textDocument }) => {
    const { open, view } = await audited(textDocument.uri);
    const error = open && isInstructionFile(open.path) ? projects.projectOf(open)?.result.error : undefined;
    return view ? lensesOf(view) : error ? [textLens(`Nothing is checked: ${error}`)] : [];
  });
  connection.onHover(async ({ textDocument, position }) => {
    const { view } = await audited(textDocument.uri);
    return view && hoverAt(view, position, pages);
  });
  connection.onDocumentLinks(async ({ textDocument }) => {
    const { view } = await audited(textDocument.uri);
    if (!view) return [];
    return referencesIn(view).map((own) => ({
      range: view.positions.rangeOf(own),
      target: projects.uriOf(own.target),
    }));
  });
  // Neovim and Helix follow no links.
  connection.onDefinition(async ({ textDocument, position }) => {
    const { view } = await audited(textDocument.uri);
    const offset = view?.positions.offsetAt(position) ?? -1;
    const target = view && referencesIn(view).find(({ start, end }) => start <= offset && offset <= end)?.target;
    return target && view.audit.workspace.isFile(target) ? { uri: projects.uriOf(target), range: FILE_START } : null;
  });
  connection.onCompletion(async ({ textDocument: { uri }, position }) => {
    // Waiting for the audit would lag behind the typing, and the last one knows who reads the file.
    const text = documents.get(uri)?.getText();
    if (!files.some((file) => file.uri === uri)) await rounds.settled();
    const open = files.find((file) => file.uri === uri);
    const view = open && viewOf(projects, open);
    return view && text !== undefined ? completionsAt(view, text, position) : [];
  });
  connection.onCodeAction(async (params) => {
    const { view, editor } = await audited(params.textDocument.uri);
    return view ? actionsAt(view, params, editor) : [];
  });
  connection.onCodeActionResolve(async (action) => {
    if (!action.data) return action;
    const { view, editor } = await audited((action.data as ActionData).uri);
    const resolved = resolveAction(view, action, editor);
    // Editors say nothing of an action that turns out to have no edit.
    if (resolved.disabled) {
      const message = `ctxtare made no change: ${resolved.disabled.reason}`;
      connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Warning, message });
    }
    return resolved;
  });
  connection.onRequest(REPORT_REQUEST, async ({ uri }: ReportParams) => {
    await rounds.settled();
    const { audit, error = `${uri} is not an open folder` } = projects.folders.get(uri)?.project.result ?? {};
    if (!audit) throw new ResponseError(LSPErrorCodes.RequestFailed, error);
    return renderHtml({ audit, ...viewsOf(audit) }, { colors: colorsFor({ isTTY: false }), verbose: false, top: 0 });
  });

  documents.listen(connection);
  connection.listen();
}
