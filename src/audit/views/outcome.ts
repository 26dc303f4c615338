import { describeLibrary, type LibraryReport } from '../library/report';
import type { Audit } from '../run/audit';
import { startFolderFor } from '../run/check-files';
import type { Comparison } from '../run/comparison';
import { describeFolders, type FolderReport } from './folders';
import { explainFile, type FileVerdicts } from './why';

/** What a focused audit adds to the report. */
export interface Views {
  files?: FileVerdicts[];
  library?: LibraryReport;
  folders?: FolderReport[];
}

/** All that a reporter can show of one run. */
export interface Outcome extends Views {
  audit: Audit;
  comparison?: Comparison;
  /** The first agent's resident tokens before and after the patch, when flags have asked for a particular one. */
  projection?: { before: number; after: number };
}

export function viewsOf(audit: Audit): Views {
  const { workspace, cwd, settings, findings } = audit;
  const { focus } = settings;
  switch (focus?.on) {
    case 'files':
      return {
        files: focus.files.map((path) =>
          explainFile(workspace, path, startFolderFor(workspace, path, focus), settings),
        ),
      };
    case 'library':
      return { library: describeLibrary(audit, focus.folder) };
    case 'folders':
      return { folders: describeFolders(workspace, cwd, settings, findings) };
    default:
      return {};
  }
}
