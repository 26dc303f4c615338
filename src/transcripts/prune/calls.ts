import { maskSecrets } from '../../text/secrets';
import type { ToolCall, ToolEvent } from '../events';
import { pathFrom } from '../paths';
import { endsOf, tailOf } from './excerpt';
import type { Form } from './fit';
import type { Count, HandoffOmission, HandoffPosition, Piece } from './pieces';
import { unwrapOutput } from './wrappers';

export interface ToolCallEntry extends HandoffPosition {
  call: ToolCall;
  outcome: ToolEvent['outcome'];
  tokens: number;
  /** Held for the most recent calls only. */
  output?: string;
}

const LONGEST_COMMAND = 300;
const OUTPUT_EXCERPTS = [
  { characters: 2000, lines: 20 },
  { characters: 300, lines: 4 },
];
const LOOKS_AROUND =
  /^(?:ls|cd|pwd|find|fd|grep|rg|tree|wc|which|echo|cat|sleep|git (?:status|log|diff|show|branch))(?: |$)/;

/** The command, without a `cd` before it. */
function commandIn(call: ToolCall): string {
  return (call.subject ?? '').trim().replace(/^cd \S+ && /, '');
}

function programOf(call: ToolCall): string {
  return commandIn(call).split(/\s+/, 2).join(' ');
}

function outputForms({ call, output = '' }: ToolCallEntry, showsOutput: boolean): Form[] {
  const subject = maskSecrets(call.kind === 'shell' ? (call.subject ?? '') : call.name).trim() || call.name;
  const named = subject.length > LONGEST_COMMAND ? endsOf(subject, LONGEST_COMMAND) : { text: subject };
  const text = showsOutput ? maskSecrets(unwrapOutput(output)).trim() : '';
  const ends = OUTPUT_EXCERPTS.map(({ characters, lines }) =>
    tailOf(text, characters).split('\n').slice(-lines).join('\n'),
  );
  const excerpts = [...new Set(ends)].filter(Boolean);
  const shown = excerpts.map(
    (excerpt): Form => ({ action: excerpt === text ? 'keep' : 'condense', ...named, output: excerpt }),
  );
  return [...shown, { action: 'reference', ...named }];
}

/** Goes through the calls from the newest back, since what came later decides what is still worth knowing. */
class CallSorter {
  readonly pieces: Piece[] = [];
  private readonly listedFiles = new Set<string>();
  private readonly laterCommands = new Set<string>();
  private readonly laterSuccesses = new Set<string>();
  private hasLaterEdit = false;
  private hasLaterPlan = false;
  private hasLaterRun = false;
  /** True once an edit has been followed by a command that succeeded. */
  private hasLaterFix = false;

  constructor(
    private readonly editedFiles: ReadonlySet<string>,
    private readonly shownPath: (path: string) => string,
    private readonly count: Count,
  ) {}

  sort(made: ToolCallEntry, isLatest: boolean): void {
    const { call, outcome } = made;
    const isCommand = call.kind === 'shell' && call.reads.length + call.edits.length === 0;
    if (isCommand) this.command(made, isLatest);
    else if (outcome === 'failed') this.discard(made, 'failure', 'failed');
    else if (call.edits.length > 0) this.files(made, 'edit', call.edits);
    else if (call.reads.length > 0) this.files(made, 'read', call.reads);
    else if (call.plan) this.plan(made);
    else {
      const isFresh = isLatest && !this.hasLaterEdit && ['mcp', 'other'].includes(call.kind);
      const forms = outputForms(made, isFresh || call.kind === 'subagent');
      if (forms.length === 1) this.discard(made, 'tool', 'toolOutput');
      else this.add(made, { kind: 'tool', section: 'keyContext', priority: 'low', forms: forms.slice(0, -1) });
    }
  }

  private add(
    made: ToolCallEntry,
    traits: Pick<Piece, 'kind' | 'section' | 'priority' | 'forms'> & Partial<Piece>,
  ): void {
    this.pieces.push({ role: 'assistant', position: made.position, line: made.line, tokens: made.tokens, ...traits });
  }

  private discard(made: ToolCallEntry, kind: Piece['kind'], omission: HandoffOmission, tokens = made.tokens): void {
    this.add(made, { kind, section: 'done', priority: 'low', forms: [], omission, tokens });
  }

  private files(made: ToolCallEntry, kind: 'read' | 'edit', paths: readonly string[]): void {
    const isEdit = kind === 'edit';
    this.hasLaterEdit ||= isEdit;
    this.hasLaterFix ||= isEdit && this.hasLaterRun;
    const tokens = Math.round(made.tokens / paths.length);
    for (const path of paths.map(this.shownPath).reverse()) {
      if (this.listedFiles.has(path) || (!isEdit && this.editedFiles.has(path))) {
        this.discard(made, kind, 'superseded', tokens);
        continue;
      }
      this.listedFiles.add(path);
      const forms: Form[] = [{ action: 'reference', text: maskSecrets(path) }];
      this.add(made, { kind, section: 'files', priority: isEdit ? 'high' : 'medium', isPinned: isEdit, forms, tokens });
    }
  }

  private plan(made: ToolCallEntry): void {
    if (this.hasLaterPlan) this.discard(made, 'step', 'superseded');
    for (const { text, done } of this.hasLaterPlan ? [] : (made.call.plan ?? []).toReversed()) {
      const forms: Form[] = [{ action: 'keep', text: maskSecrets(text) }];
      this.add(made, {
        kind: 'step',
        section: done ? 'done' : 'inProgress',
        priority: 'high',
        forms,
        tokens: this.count(text),
      });
    }
    this.hasLaterPlan = true;
  }

  private command(made: ToolCallEntry, isLatest: boolean): void {
    const command = commandIn(made.call);
    const isRepeated = this.laterCommands.has(command);
    const looksAround = LOOKS_AROUND.test(command);
    this.laterCommands.add(command);
    if (made.outcome === 'failed') {
      const isResolved = isRepeated || this.hasLaterFix || this.laterSuccesses.has(programOf(made.call));
      if (isResolved || looksAround || !isLatest) this.discard(made, 'failure', 'failed');
      else this.add(made, { kind: 'failure', section: 'inProgress', priority: 'high', forms: outputForms(made, true) });
      return;
    }
    const isFinished = made.outcome === 'succeeded';
    if (isRepeated) this.discard(made, 'command', 'superseded');
    else if (looksAround && (!isLatest || this.hasLaterEdit)) this.discard(made, 'command', 'toolOutput');
    else {
      const forms = outputForms(made, isLatest && !this.hasLaterEdit);
      this.add(made, {
        kind: 'command',
        section: isFinished ? 'done' : 'inProgress',
        priority: isLatest && !looksAround ? 'medium' : 'low',
        forms,
      });
    }
    if (!isFinished || looksAround) return;
    this.laterSuccesses.add(programOf(made.call));
    this.hasLaterRun = true;
  }
}

export function callPieces(
  calls: readonly ToolCallEntry[],
  firstLatest: number,
  cwd: string | undefined,
  count: Count,
): Piece[] {
  const shownPath = (path: string) => pathFrom(cwd, path);
  const edited = calls.flatMap(({ call, outcome }) => (outcome === 'failed' ? [] : call.edits.map(shownPath)));
  const sorter = new CallSorter(new Set(edited), shownPath, count);
  for (const made of calls.toReversed()) sorter.sort(made, made.exchange >= firstLatest);
  return sorter.pieces.reverse();
}
