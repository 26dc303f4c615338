import { CodeActionKind } from 'vscode-languageserver';
import { InputError } from '../../errors';
import { planPatch } from '../../patch';
import { rename } from '../../patch/rename';
import { splicedBytes } from '../../patch/splice';
import { groupBy } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { shorten } from '../../text/words';
import type { Edit } from '../../workspace/edits';
import { type FileDifference, Overlay } from '../../workspace/overlay';
import type { Workspace } from '../../workspace/workspace';
import type { OwnFinding } from '../file-view';
import { withoutLinks } from '../uris';
import type { Offer } from './offer';

const LONGEST_QUOTE = 50;

function quoted(text: string): string {
  return `"${shorten(maskSecrets(text), LONGEST_QUOTE)}"`;
}

function titleOf(workspace: Workspace, edits: readonly Edit[], help: string): string {
  const [edit] = edits;
  if (!edit || edits.length > 1) return help.replace(/\.$/, '');
  if (edit.type === 'create') return `Create ${workspace.display(edit.path)}`;
  if (edit.type === 'move') return `Move ${workspace.display(edit.from)} to ${workspace.display(edit.to)}`;
  const [old, text] = [edit.file.slice(edit).trim(), edit.text.trim()];
  if (old === text || old.includes('\n') || text.includes('\n') || text.length > LONGEST_QUOTE)
    return help.replace(/\.$/, '');
  if (text === '') return `Delete ${quoted(old)}`;
  return old === '' ? `Insert ${quoted(text)}` : `Change ${quoted(old)} to ${quoted(text)}`;
}

/** Unlike a patch, an edit may reach the user's own files: they have the file open, and pick the edit themselves. */
function planEdits(workspace: Workspace, edits: readonly Edit[]): FileDifference[] {
  const overlay = new Overlay(workspace.fileSystem);
  const replacements = edits.filter((edit) => edit.type === 'replace');
  for (const [file, splices] of groupBy(replacements, (edit) => edit.file))
    overlay.write(file.real, splicedBytes(file, splices));
  for (const edit of edits) {
    if (edit.type === 'create') {
      if (overlay.inspect(edit.path)) throw new InputError(`${workspace.display(edit.path)} already exists`);
      overlay.write(withoutLinks(edit.path), Buffer.from(edit.text));
    }
    const outcome = edit.type === 'move' && rename(workspace, overlay, edit.from, edit.to);
    if (typeof outcome === 'string') throw new InputError(outcome);
  }
  return overlay.differences;
}

/** Taking text out needs the care of a patch: links, lists, and a second audit. */
function planRemoval({ audit, finding }: OwnFinding): FileDifference[] {
  const { differences, omissions, notes } = planPatch(audit, { only: [finding.fingerprint], demote: true });
  if (differences.length > 0) return differences;
  throw new InputError(omissions[0]?.reason ?? notes[0] ?? 'there is nothing to change');
}

const REMOVALS = {
  delete: 'Delete this text',
  move: 'Move this text to where it loads on demand',
  archive: 'Move this text to an archive',
};

/** What a finding proposes. */
export function repairsOf(own: OwnFinding): Offer[] {
  const { workspace } = own.audit;
  const { proposal, help, evidence, rule } = own.finding;
  if (!proposal) return [];
  const common = { kind: CodeActionKind.QuickFix, answers: own, isPreferred: evidence === 'enforced' };
  if ('edits' in proposal) {
    const { edits } = proposal;
    return [
      { ...common, title: titleOf(workspace, edits, help), isCostly: false, plan: () => planEdits(workspace, edits) },
    ];
  }
  return [{ ...common, title: `${REMOVALS[proposal.action]} (${rule})`, isCostly: true, plan: () => planRemoval(own) }];
}
