import { ViewColumn, type WebviewPanel, window } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { type FolderTotals, REPORT_REQUEST, type ReportParams } from '../../../src/lsp/protocol';

export const OPEN_REPORT = 'ctxtare.openReport';

/** The HTML report, in one tab. */
export class ReportPanel {
  private panel: WebviewPanel | undefined;

  constructor(private readonly client: LanguageClient) {}

  async open(folder: FolderTotals | undefined): Promise<void> {
    if (!folder || folder.error) {
      window.showErrorMessage(`ctxtare has no report: ${folder?.error ?? 'open a folder first'}`);
      return;
    }
    const html = await this.client.sendRequest<string>(REPORT_REQUEST, { uri: folder.uri } satisfies ReportParams);
    this.panel ??= this.create();
    this.panel.webview.html = html;
    this.panel.reveal();
  }

  private create(): WebviewPanel {
    const options = { enableFindWidget: true, localResourceRoots: [] };
    const panel = window.createWebviewPanel('ctxtare.report', 'ctxtare report', ViewColumn.Active, options);
    panel.onDidDispose(() => {
      this.panel = undefined;
    });
    return panel;
  }
}
