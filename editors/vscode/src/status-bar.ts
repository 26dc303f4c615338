import { StatusBarAlignment, ThemeColor, Uri, window, workspace } from 'vscode';
import type { AgentTotal, FolderTotals, Totals } from '../../../src/lsp/protocol';
import { plural } from '../../../src/text/words';
import { OPEN_REPORT } from './report-panel';

function describe({ label, resident, exact }: AgentTotal): string {
  return `${label} loads ${plural(resident, 'token')} before you type (${exact ? 'exact' : 'estimated'}).`;
}

/** The resident total of the folder in which the user works. */
export class StatusBar {
  private readonly item = window.createStatusBarItem('ctxtare.total', StatusBarAlignment.Right);
  private readonly listener = window.onDidChangeActiveTextEditor(() => this.render());
  private folders: FolderTotals[] = [];
  /** Outlasts the active editor, since there is none while the report is in front. */
  private lastActive: string | undefined;

  constructor() {
    this.item.name = 'ctxtare';
    this.item.command = OPEN_REPORT;
  }

  get folder(): FolderTotals | undefined {
    return this.folders.find(({ uri }) => Uri.parse(uri).toString() === this.lastActive) ?? this.folders[0];
  }

  update({ folders }: Totals): void {
    this.folders = folders;
    this.render();
  }

  dispose(): void {
    this.item.dispose();
    this.listener.dispose();
  }

  private render(): void {
    const active = window.activeTextEditor?.document.uri;
    this.lastActive = (active && workspace.getWorkspaceFolder(active)?.uri.toString()) ?? this.lastActive;
    const { item, folder: { agents = [], error } = {} } = this;
    const [first] = agents;
    item.text = first ? `${first.label}: ${plural(first.resident, 'token')}` : '$(error) ctxtare';
    item.tooltip = error
      ? `Nothing is checked: ${error}`
      : [...agents.map(describe), 'Click for the report.'].join('\n');
    item.backgroundColor = error ? new ThemeColor('statusBarItem.errorBackground') : undefined;
    if (first || error) item.show();
    else item.hide();
  }
}
