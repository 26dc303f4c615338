import type { PruneCandidate } from './fit';

export const SECTIONS = ['task', 'done', 'inProgress', 'keyContext', 'decisions', 'files'] as const;
export type HandoffSection = (typeof SECTIONS)[number];

export type PieceKind =
  | 'system'
  | 'task'
  | 'instruction'
  | 'request'
  | 'reply'
  | 'decision'
  | 'summary'
  | 'step'
  | 'read'
  | 'edit'
  | 'command'
  | 'failure'
  | 'tool';

/** Why a piece is left out. */
export type HandoffOmission = 'superseded' | 'failed' | 'narration' | 'repeated' | 'toolOutput' | 'rewound' | 'budget';

/** A part of a conversation that is kept, cut or discarded as one. */
export interface Piece extends PruneCandidate {
  kind: PieceKind;
  role: 'system' | 'user' | 'assistant';
  section: HandoffSection;
  /** Its place among the events, and its line in the transcript. */
  position: number;
  line: number;
  /** What it took in the conversation. */
  tokens: number;
  /** Why it has no forms. */
  omission?: HandoffOmission;
}

/** Where something happened. */
export interface HandoffPosition {
  position: number;
  line: number;
  /** How many prompts the user had given by then. */
  exchange: number;
}

export type Count = (text: string) => number;
