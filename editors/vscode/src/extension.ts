import { commands, type ExtensionContext, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { TOTALS_NOTIFICATION } from '../../../src/lsp/protocol';
import { OPEN_REPORT, ReportPanel } from './report-panel';
import { StatusBar } from './status-bar';

/** The flags that stand for the user's settings. */
function serverFlags(): string[] {
  const settings = workspace.getConfiguration('ctxtare');
  return [
    ...settings.get<string[]>('harnesses', []).flatMap((id) => ['--harness', id]),
    ...(settings.get('userFiles') ? [] : ['--no-global']),
  ];
}

export async function activate(context: ExtensionContext): Promise<void> {
  const server = {
    module: context.asAbsolutePath('server/dist/cli.cjs'),
    args: ['lsp', ...serverFlags()],
    transport: TransportKind.stdio,
  };
  // Any file can be imported, so the server decides which ones concern it.
  const client = new LanguageClient('ctxtare', server, { documentSelector: [{ scheme: 'file' }] });
  const statusBar = new StatusBar();
  const report = new ReportPanel(client);
  context.subscriptions.push(
    client,
    statusBar,
    client.onNotification(TOTALS_NOTIFICATION, (totals) => statusBar.update(totals)),
    commands.registerCommand(OPEN_REPORT, () => report.open(statusBar.folder)),
    workspace.onDidChangeConfiguration(async (change) => {
      if (!change.affectsConfiguration('ctxtare')) return;
      server.args = ['lsp', ...serverFlags()];
      await client.restart();
    }),
  );
  await client.start();
}
