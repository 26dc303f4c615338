import type { Connection, Diagnostic } from 'vscode-languageserver';
import type { OpenFile } from './buffers';
import type { Projects } from './projects';
import { TOTALS_NOTIFICATION, type Totals } from './protocol';

export function totalsOf({ folders }: Projects): Totals {
  return {
    folders: [...folders.values()].map(({ uri, project: { result } }) => ({
      uri,
      error: result.error,
      agents: (result.audit?.inUse ?? []).map((agent) => ({
        harness: agent.harness.id,
        label: agent.harness.label,
        resident: agent.total('resident'),
        exact: agent.tokenizer.exact,
      })),
    })),
  };
}

/** Sends the editor what it does not have yet. */
export class Publisher {
  private sent = new Map<string, string>();
  private sentTotals = '';

  constructor(private readonly connection: Connection) {}

  diagnostics(byUri: ReadonlyMap<string, Diagnostic[]>, files: readonly OpenFile[]): void {
    const versions = new Map(files.map(({ uri, version }) => [uri, version]));
    const earlier = this.sent;
    this.sent = new Map();
    // Clearing comes first: a file that has just been opened may be the same file under another spelling of its URI.
    for (const uri of earlier.keys()) if (!byUri.has(uri)) this.connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [uri, diagnostics] of byUri) {
      const params = { uri, version: versions.get(uri), diagnostics };
      const content = JSON.stringify(params);
      this.sent.set(uri, content);
      if (earlier.get(uri) !== content) this.connection.sendDiagnostics(params);
    }
  }

  /** Makes sure that a file that is opened again gets its diagnostics again; editors drop them with the buffer. */
  forget(uri: string): void {
    if (this.sent.has(uri)) this.sent.set(uri, '');
  }

  totals(totals: Totals): void {
    const content = JSON.stringify(totals);
    if (content !== this.sentTotals) this.connection.sendNotification(TOTALS_NOTIFICATION, totals);
    this.sentTotals = content;
  }
}
