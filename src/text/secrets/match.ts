export interface Secret {
  start: number;
  end: number;
  /** A noun for messages, such as "GitHub token". */
  kind: string;
}

/** A doubtful match is worth hiding, which costs little, but not worth a finding. */
export interface Match extends Secret {
  doubtful: boolean;
}

export function spanOf(match: RegExpMatchArray, group: number): { start: number; end: number } {
  const [start, end] = match.indices?.[group] ?? [0, 0];
  return { start, end };
}
