import type { Audit } from '../audit/run/audit';
import { type Plan, projectionsOf } from '../patch/plan';
import type { ChosenChange, ChosenPatch } from '.';

/** What the library gives for some choices. Keys are only ever added. */
export interface ShrinkResult {
  /** A unified diff with paths from the repository's root. It is bytes, since files need not be UTF-8. */
  patch: Uint8Array;
  changes: ChosenChange[];
  notes: string[];
  /** The resident tokens of each agent in use, now and with the patch applied. */
  agents: Plan['agents'];
}

export function toShrinkResult(audit: Audit, { changes, notes, outcome, diff }: ChosenPatch): ShrinkResult {
  return { patch: diff(), changes, notes, agents: projectionsOf(audit, outcome) };
}
