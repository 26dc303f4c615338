import type { TranscriptEvent, TranscriptHeader } from '../events';
import { callPieces, type ToolCallEntry } from './calls';
import type { Choices, Priority, PruneAction, Scale } from './fit';
import { type Message, messagePieces } from './messages';
import type { Count, HandoffOmission, Piece, PieceKind } from './pieces';

export const DEFAULT_KEEP_LAST = 5;
const OUTPUTS_HELD = 40;

/** What became of one piece of a conversation. */
export interface PieceOutcome {
  kind: PieceKind;
  /** The line in the transcript; for an array of messages, the message's place in it, from 1. */
  line: number;
  priority: Priority;
  action: PruneAction;
  /** In the result. */
  tokens: number;
  originalTokens: number;
  /** Why it was discarded. */
  reason?: HandoffOmission;
}

/** Cuts a conversation into pieces, oldest first, and decides what each is worth. `header` is read once the events are. */
export function piecesOf(
  events: Iterable<TranscriptEvent>,
  header: TranscriptHeader,
  keepLast: number,
  count: Count,
): Piece[] {
  const messages: Message[] = [];
  const calls: ToolCallEntry[] = [];
  const rewound: Piece[] = [];
  let exchange = 0;
  let position = 0;

  const takeBack = <Item extends Message | ToolCallEntry>(items: Item[]) => {
    for (const item of items.splice(items.findLastIndex((kept) => kept.exchange <= exchange) + 1)) {
      const [kind, tokens] =
        'call' in item
          ? (['tool', item.tokens] as const)
          : ([item.type === 'user' ? 'request' : 'reply', count(item.text)] as const);
      const place = { position: item.position, line: item.line };
      rewound.push({
        kind,
        role: 'assistant',
        section: 'done',
        priority: 'low',
        forms: [],
        omission: 'rewound',
        tokens,
        ...place,
      });
    }
  };

  for (const event of events) {
    if (event.isDelegated && !header.isSubagent) continue;
    if (event.type === 'user' && event.text.trim() !== '') exchange++;
    const place = { position: position++, line: event.line, exchange };
    if (event.type === 'rewind') {
      exchange = Math.max(0, exchange - event.prompts);
      takeBack(messages);
      takeBack(calls);
    } else if (event.type === 'tool') {
      const { call, outcome, output } = event;
      calls.push({ ...place, call, outcome, output, tokens: count(output) + count(call.subject ?? '') });
      const stale = calls.at(-1 - OUTPUTS_HELD);
      if (stale) stale.output = undefined;
    } else if ('text' in event && event.type !== 'context' && event.text.trim() !== '') {
      messages.push({ ...place, type: event.type, text: event.text });
    }
  }

  const firstLatest = exchange - keepLast + 1;
  const pieces = [
    ...messagePieces(messages, firstLatest, count),
    ...callPieces(calls, firstLatest, header.cwd, count),
    ...rewound,
  ];
  return pieces.sort((a, b) => a.position - b.position);
}

/** A spare quote from a prompt counts as a piece only when it was needed. */
export function accountedFor(pieces: readonly Piece[], choices: Choices<Piece>): Piece[] {
  return pieces.filter((piece) => !piece.partOf || choices.has(piece));
}

export function outcomesOf(
  pieces: readonly Piece[],
  choices: Choices<Piece>,
  cost: Scale<Piece>['cost'],
): PieceOutcome[] {
  return accountedFor(pieces, choices).map((piece) => {
    const { kind, line, priority, tokens: originalTokens } = piece;
    const form = choices.get(piece);
    if (form) return { kind, line, priority, action: form.action, tokens: cost(piece, form), originalTokens };
    return { kind, line, priority, action: 'discard', tokens: 0, originalTokens, reason: omissionOf(piece) };
  });
}

export function omissionOf(piece: Piece): HandoffOmission {
  return (piece.forms.length === 0 && piece.omission) || 'budget';
}
