import { InputError } from '../../errors';
import { stringAt, sum } from '../../text/collections';
import { maskSecrets } from '../../text/secrets';
import { getTokenizer, TOKENIZER_IDS, type TokenizerId } from '../../tokens';
import type { TranscriptEvent } from '../events';
import { ChatReader } from '../readers/chat';
import { DEFAULT_KEEP_LAST, outcomesOf, type PieceOutcome, piecesOf } from './conversation';
import { isDecision, isStandingInstruction, opening, splitSentences } from './excerpt';
import { type Choices, type Form, fit, type Priority, type PruneAction, textWithGap, warningsAbout } from './fit';
import type { Count, Piece } from './pieces';

export type { PieceOutcome as MessageOutcome, Priority, PruneAction };

export interface PruneOptions {
  /** The most tokens that the returned texts may take together. */
  budget: number;
  /** One of ctxtare's tokenizers, `claude` by default, or a function that counts. */
  tokenizer?: TokenizerId | ((text: string) => number);
}

export interface PruneItem {
  text: string;
  priority: Priority;
  /** What may stand in for the text, such as the path of the file that it came from. */
  reference?: string;
}

export interface ItemOutcome<Item extends PruneItem = PruneItem> {
  /** The item as it was given. */
  item: Item;
  action: PruneAction;
  /** What is left of it; empty when it was discarded. */
  text: string;
  tokens: number;
  originalTokens: number;
}

export interface PrunedItems<Item extends PruneItem = PruneItem> {
  /** One outcome for each item, in the order given. */
  items: ItemOutcome<Item>[];
  tokens: number;
  warnings: string[];
}

/** A message of Anthropic's Messages API or OpenAI's Chat Completions API. */
export interface ChatMessage {
  role: string;
  content?: string | readonly unknown[] | null;
  tool_calls?: readonly unknown[];
  tool_call_id?: string;
}

export interface PruneMessagesOptions extends PruneOptions {
  /** How many of the latest exchanges stay word for word; 5 by default. */
  keepLast?: number;
}

export interface TextMessage {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

export interface PrunedMessages {
  /** Plain text, with tool calls as notes in the assistant's turns, so that no call is left without its result. */
  messages: TextMessage[];
  items: PieceOutcome[];
  tokens: number;
  warnings: string[];
}

const PRIORITIES: readonly string[] = ['critical', 'high', 'medium', 'low'] satisfies Priority[];
const CONDENSED_LENGTH = 400;
const NOTES: Partial<Record<Piece['kind'], string>> = {
  read: 'Read',
  edit: 'Edited',
  command: 'Ran',
  failure: 'Failed',
  tool: 'Called',
};

function expectWholeNumber(name: string, value: unknown): void {
  if (!Number.isSafeInteger(value) || (value as number) < 0)
    throw new InputError(`${name} must be a whole number, not ${value}`);
}

function counterOf({ budget, tokenizer = 'claude' }: PruneOptions): Count {
  expectWholeNumber('budget', budget);
  if (typeof tokenizer === 'function') return tokenizer;
  if (!TOKENIZER_IDS.includes(tokenizer))
    throw new InputError(`tokenizer must be one of ${TOKENIZER_IDS.join(', ')}, not ${tokenizer}`);
  return (text) => getTokenizer(tokenizer).count(text);
}

function formsOf(item: PruneItem, index: number): Form[] {
  if (stringAt(item, 'text') === undefined || !PRIORITIES.includes(item.priority)) {
    throw new InputError(`item ${index} needs a text and one of the priorities ${PRIORITIES.join(', ')}`);
  }
  const text = maskSecrets(item.text);
  const forms: Form[] = [{ action: 'keep', text }];
  if (item.priority === 'high') {
    const sentences = splitSentences(text);
    const telling = sentences.filter(
      (sentence, at) => at === 0 || isDecision(sentence) || isStandingInstruction(sentence),
    );
    const condensed = opening(telling, CONDENSED_LENGTH);
    if (condensed !== '' && condensed.length < text.length) forms.push({ action: 'condense', text: condensed });
  }
  if (item.reference) forms.push({ action: 'reference', text: maskSecrets(item.reference) });
  return forms;
}

/** Fits items, oldest first, into a budget. The result is the same each time, and secrets in it are masked. */
export function pruneItems<Item extends PruneItem>(items: readonly Item[], options: PruneOptions): PrunedItems<Item> {
  const count = counterOf(options);
  const candidates = items.map((item, index) => ({ item, forms: formsOf(item, index), priority: item.priority }));
  const total = (choices: Choices<unknown>) => sum([...choices.values()].map((form) => count(textWithGap(form))));
  const choices = fit<(typeof candidates)[number]>(candidates, {
    budget: options.budget,
    cost: (_, form) => count(textWithGap(form)),
    total,
  });
  const outcomes = candidates.map((candidate): ItemOutcome<Item> => {
    const { item } = candidate;
    const form = choices.get(candidate);
    const text = form ? textWithGap(form) : '';
    return {
      item,
      action: form?.action ?? 'discard',
      text,
      tokens: form ? count(text) : 0,
      originalTokens: count(item.text),
    };
  });
  return { items: outcomes, tokens: total(choices), warnings: warningsAbout(candidates, choices) };
}

function* eventsOf(messages: readonly ChatMessage[]): Iterable<TranscriptEvent> {
  const reader = new ChatReader();
  for (const [index, message] of messages.entries()) {
    if (stringAt(message, 'role') === undefined) throw new InputError(`message ${index} has no role`);
    for (const happening of reader.read(message)) yield { ...happening, line: index + 1 };
  }
  for (const happening of reader.finish()) yield { ...happening, line: messages.length };
}

function contentOf(piece: Piece, form: Form): string {
  const note = piece.kind === 'step' ? (piece.section === 'done' ? 'Done' : 'To do') : NOTES[piece.kind];
  const text = note ? `[${note}: ${textWithGap(form)}]` : textWithGap(form);
  return form.output ? `${text}\n${form.output}` : text;
}

function messagesOf(pieces: readonly Piece[], choices: Choices<Piece>): TextMessage[] {
  const messages: TextMessage[] = [];
  for (const piece of pieces) {
    const form = choices.get(piece);
    if (!form) continue;
    const last = messages.at(-1);
    if (last?.role === piece.role) last.content += `\n\n${contentOf(piece, form)}`;
    else messages.push({ role: piece.role, content: contentOf(piece, form) });
  }
  return messages;
}

/** Prunes a chat by the priorities of `ctxtare prune`. System messages count as standing instructions. */
export function pruneMessages(messages: readonly ChatMessage[], options: PruneMessagesOptions): PrunedMessages {
  const count = counterOf(options);
  const { budget, keepLast = DEFAULT_KEEP_LAST } = options;
  expectWholeNumber('keepLast', keepLast);
  const pieces = piecesOf(eventsOf(messages), {}, keepLast, count);
  const cost = (piece: Piece, form: Form) => count(contentOf(piece, form));
  const total = (tried: Choices<Piece>) => sum(messagesOf(pieces, tried).map(({ content }) => count(content)));
  const choices = fit(pieces, { budget, cost, total });
  return {
    messages: messagesOf(pieces, choices),
    items: outcomesOf(pieces, choices, cost),
    tokens: total(choices),
    warnings: warningsAbout(pieces, choices),
  };
}
