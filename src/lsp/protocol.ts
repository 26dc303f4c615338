// What the server adds to the protocol. The VS Code extension imports this file, so it imports nothing.

/** A notification with `Totals`, sent whenever they change. */
export const TOTALS_NOTIFICATION = 'ctxtare/totals';
/** A request with `ReportParams`. Its result is the HTML report. */
export const REPORT_REQUEST = 'ctxtare/report';

export interface AgentTotal {
  harness: string;
  label: string;
  resident: number;
  exact: boolean;
}

export interface FolderTotals {
  uri: string;
  /** The agents in use; empty when there is an `error`. */
  agents: AgentTotal[];
  /** Why the folder could not be audited. */
  error?: string;
}

export interface Totals {
  folders: FolderTotals[];
}

export interface ReportParams {
  /** One of the folders in `Totals`. */
  uri: string;
}
