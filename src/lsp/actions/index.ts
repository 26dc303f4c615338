import type { CodeAction, CodeActionParams, Range } from 'vscode-languageserver';
import { InputError } from '../../errors';
import { SOURCE } from '../diagnostics';
import type { FileView } from '../file-view';
import { movesAt } from './moves';
import type { Offer } from './offer';
import { repairsOf } from './repairs';
import { suppressionsOf } from './suppress';
import { type Editor, toWorkspaceEdit } from './workspace-edit';

/** What an action without its edit needs to find its offer again. */
export interface ActionData {
  uri: string;
  version: number;
  range: Range;
  index: number;
}

/** A selection of the whole file must not cost an audit for each of its findings. */
const MOST_FINDINGS = 20;

function offersAt(view: FileView, range: Range): Offer[] {
  const [start, end] = [view.positions.offsetAt(range.start), view.positions.offsetAt(range.end)];
  // The cursor need only be on the line.
  const lines = { start: view.file.lineAround(start).start, end: view.file.lineAround(end).end };
  const distance = (own: typeof lines) => Math.max(0, own.start - end, start - own.end);
  const findings = view.findings
    .filter((own) => own.range.start <= lines.end && lines.start <= own.range.end)
    .sort((a, b) => distance(a.range) - distance(b.range))
    .slice(0, MOST_FINDINGS);
  return [...findings.flatMap(repairsOf), ...findings.flatMap(suppressionsOf), ...movesAt(view, start)];
}

function outcomeOf(offer: Offer, editor: Editor): Pick<CodeAction, 'edit' | 'disabled'> {
  try {
    return { edit: toWorkspaceEdit(offer.plan(), editor) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { disabled: { reason: error.message } };
  }
}

export function actionsAt(view: FileView, { range, context }: CodeActionParams, editor: Editor): CodeAction[] {
  const { resolveSupport, dataSupport, disabledSupport } = editor.capabilities.textDocument?.codeAction ?? {};
  const canWait = dataSupport && resolveSupport?.properties.includes('edit');
  const { uri, version } = view.open;
  return offersAt(view, range).flatMap((offer, index): CodeAction[] => {
    const { title, kind, isPreferred, answers } = offer;
    if (context.only && !context.only.some((wanted) => `${kind}.`.startsWith(`${wanted}.`))) return [];
    const diagnostics = context.diagnostics.filter(
      (diagnostic) =>
        diagnostic.source === SOURCE &&
        diagnostic.code === answers?.finding.rule &&
        view.positions.offsetAt(diagnostic.range.start) === Math.max(view.positions.hidden, answers?.range.start ?? 0),
    );
    const action = { title, kind, isPreferred, diagnostics };
    if (offer.isCostly && canWait) return [{ ...action, data: { uri, version, range, index } satisfies ActionData }];
    const outcome = outcomeOf(offer, editor);
    return outcome.edit || disabledSupport ? [{ ...action, ...outcome }] : [];
  });
}

/** Adds the edit that `actionsAt` left out, or why there is none. */
export function resolveAction(view: FileView | undefined, action: CodeAction, editor: Editor): CodeAction {
  const { version, range, index } = action.data as ActionData;
  const offer = view?.open.version === version ? offersAt(view, range)[index] : undefined;
  if (offer?.title === action.title) return { ...action, ...outcomeOf(offer, editor) };
  return { ...action, disabled: { reason: 'the files have changed; ask for the action again' } };
}
