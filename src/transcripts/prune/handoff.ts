import { InputError } from '../../errors';
import { sum } from '../../text/collections';
import type { Tokenizer } from '../../tokens';
import type { Transcript } from '../transcript';
import { outcomesOf, type PieceOutcome, piecesOf } from './conversation';
import { type Choices, type Form, fit, warningsAbout } from './fit';
import type { Piece } from './pieces';

/** How a handoff is written. The budget holds for the written text, so the fitting has to see it. */
export interface HandoffLayout {
  piece(piece: Piece, form: Form): string;
  /** `compact` leaves out empty sections, and says less about what was left out. */
  document(pieces: readonly Piece[], choices: Choices<Piece>, compact: boolean): string;
}

export interface HandoffOptions {
  budget: number;
  keepLast: number;
  tokenizer: Tokenizer;
}

export interface Handoff {
  markdown: string;
  tokens: number;
  originalTokens: number;
  items: PieceOutcome[];
  warnings: string[];
}

export function writeHandoff(transcript: Transcript, options: HandoffOptions, layout: HandoffLayout): Handoff {
  const { budget, keepLast, tokenizer } = options;
  const count = (text: string) => tokenizer.count(text);
  const pieces = piecesOf(transcript.events(), transcript.header, keepLast, count);
  transcript.expectFormat();
  if (pieces.length === 0) throw new InputError(`${transcript.path} holds no messages`);

  const compact = count(layout.document(pieces, new Map(), false)) > budget / 2;
  const write = (choices: Choices<Piece>) => layout.document(pieces, choices, compact);
  const cost = (piece: Piece, form: Form) => count(layout.piece(piece, form));
  const choices = fit(pieces, { budget, cost, total: (tried) => count(write(tried)) });

  const markdown = write(choices);
  const warnings = warningsAbout(pieces, choices);
  const { continues, isSubagent } = transcript.header;
  if (continues && !isSubagent)
    warnings.push(`this conversation is a fork; what came before is in the transcript of ${continues}`);
  const originalTokens = sum(pieces.map((piece) => piece.tokens));
  return { markdown, tokens: count(markdown), originalTokens, items: outcomesOf(pieces, choices, cost), warnings };
}
