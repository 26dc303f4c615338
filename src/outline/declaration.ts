import type { Range } from '../text/ranges';

/** What a budget takes last comes first. */
export const RANK = { public: 0, private: 1, member: 2, imports: 3, detail: 4, continuation: 5 } as const;

/** The signature of a type, function, field or constant: from its first word up to its body or value. */
export interface Declaration extends Range {
  rank: number;
  /** Where its name is, when decorators or annotations come first. */
  named?: number;
}

export interface Structure {
  imports: string[];
  declarations: Declaration[];
}

export const DEEPEST = 8;
/** Patterns look no further into a statement. */
export const LONGEST_HEAD = 2000;
