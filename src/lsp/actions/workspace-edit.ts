import { isUtf8 } from 'node:buffer';
import {
  type ClientCapabilities,
  CreateFile,
  DeleteFile,
  RenameFile,
  TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { InputError } from '../../errors';
import type { Splice } from '../../patch/splice';
import type { FileDifference } from '../../workspace/overlay';
import { basename } from '../../workspace/paths';
import type { OpenFile } from '../buffers';
import { Positions } from '../positions';

/** The editor that is to make an edit. */
export interface Editor {
  capabilities: ClientCapabilities;
  /** The file in which the edit was asked for comes first. */
  files: readonly OpenFile[];
  uriOf(real: string): string;
}

/** A position cannot lie inside CRLF or a surrogate pair. */
function isBoundary(text: string, offset: number): boolean {
  return (
    !/^(?:\r\n|[\ud800-\udbff][\udc00-\udfff])/.test(text.slice(Math.max(0, offset - 1), offset + 1)) || offset === 0
  );
}

/** The same change without what it leaves as it is at both ends. */
function narrowed(before: string, { start, end, text }: Splice): Splice {
  const most = Math.min(end - start, text.length);
  let head = 0;
  while (head < most && before[start + head] === text[head]) head++;
  if (head > 0 && !isBoundary(before, start + head)) head--;
  let tail = 0;
  while (tail < most - head && before[end - 1 - tail] === text[text.length - 1 - tail]) tail++;
  if (tail > 0 && !isBoundary(before, end - tail)) tail--;
  return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** Small edits leave the cursor, marks and folds where they are. */
function splicesBetween(before: string, after: string): Splice[] {
  const { diffLines } = require('diff') as typeof import('diff');
  const splices: Splice[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const start = offset;
    if (!added) offset += value.length;
    if (!added && !removed) continue;
    const last = splices.at(-1);
    const text = added ? value : '';
    if (last?.end === start) Object.assign(last, { end: offset, text: last.text + text });
    else splices.push({ start, end: offset, text });
  }
  return splices.map((splice) => narrowed(before, splice));
}

function textEditsOf({ from, to, before, after }: FileDifference, open: OpenFile | undefined): TextEdit[] {
  if (before.equals(after)) return [];
  const name = basename(from ?? to);
  const [old, wanted] = [before.toString(), after.toString()];
  const positions = new Positions(old, open);
  if (!isUtf8(before) || (open && open.text !== old.slice(positions.hidden)))
    throw new InputError(`save ${name} as UTF-8 first`);
  if (positions.hidden > 0 && !wanted.startsWith('\ufeff'))
    throw new InputError(`the editor hides the byte-order mark; save ${name} as UTF-8 without one`);
  return splicesBetween(old, wanted).map((splice) => ({ range: positions.rangeOf(splice), newText: splice.text }));
}

/** Throws an `InputError` for a change that this editor cannot make. */
export function toWorkspaceEdit(differences: readonly FileDifference[], editor: Editor): WorkspaceEdit {
  const { documentChanges, resourceOperations = [] } = editor.capabilities.workspace?.workspaceEdit ?? {};
  const allowed = <Operation extends CreateFile | RenameFile | DeleteFile>(operation: Operation) => {
    if (!resourceOperations.includes(operation.kind))
      throw new InputError(`this editor cannot ${operation.kind} files`);
    return operation;
  };
  const changes = differences.flatMap((difference): (TextDocumentEdit | CreateFile | RenameFile | DeleteFile)[] => {
    const { from, to } = difference;
    const open = editor.files.find(({ real, isAudited }) => real === from && isAudited);
    const uri = open?.uri ?? editor.uriOf(from ?? to);
    if (difference.isRemoved) return [allowed(DeleteFile.create(uri))];
    const edits = textEditsOf(difference, open);
    const edit = edits.length > 0 ? [TextDocumentEdit.create({ uri, version: open?.version ?? null }, edits)] : [];
    if (from === to) return edit;
    return from === undefined
      ? [allowed(CreateFile.create(uri)), ...edit]
      : [...edit, allowed(RenameFile.create(editor.uriOf(from), editor.uriOf(to)))];
  });
  const edits = changes.filter((change) => TextDocumentEdit.is(change));
  if (documentChanges || edits.length < changes.length) return { documentChanges: changes };
  return {
    changes: Object.fromEntries(edits.map(({ textDocument, edits }) => [textDocument.uri, edits as TextEdit[]])),
  };
}
