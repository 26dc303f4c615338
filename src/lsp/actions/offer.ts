import type { CodeActionKind } from 'vscode-languageserver';
import type { FileDifference } from '../../workspace/overlay';
import type { OwnFinding } from '../file-view';

/** A change that the editor can list. */
export interface Offer {
  title: string;
  kind: CodeActionKind;
  answers?: OwnFinding;
  isPreferred?: boolean;
  /** True when `plan` audits again, so that it is better left until the user picks the offer. */
  isCostly: boolean;
  /** Throws an `InputError` with the reason when the change cannot be made. */
  plan(): FileDifference[];
}
