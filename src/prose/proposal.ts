import type { Range } from '../text/ranges';
import type { Edit } from '../workspace/edits';

/** Where moved text would load on demand. Folders and globs are relative to the repository. */
export type Destination =
  | { to: 'folder'; folder: string }
  | { to: 'files'; globs: string[] }
  | { to: 'procedure' | 'document' }
  | { to: 'agent'; harness: string };

/**
 * What a finding proposes. `ranges` is the text to take out, when that is not the whole of the finding's range.
 * Deleted and archived text counts as waste if the rule is enforced; for a heuristic rule it counts, like moved text, as unverified.
 */
export type Proposal = {
  type: 'fact' | 'statement' | 'duplicate' | 'stale';
  /** The owner has to judge it, so a patch has it only when `--only` names its rule or fingerprint. */
  needsChoice?: boolean;
} & (
  | { action: 'delete' | 'archive'; ranges?: Range[] }
  | { action: 'move'; ranges?: Range[]; destination: Destination }
  | { action: 'repair' | 'reference'; edits: Edit[] }
);
