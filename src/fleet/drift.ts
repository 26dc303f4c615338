import type { HardcodedFact } from '../audit/scores/compliance';
import { groupBy } from '../text/collections';
import type { Figures } from './figures';
import { type HistoryLine, type RecordedFact, recordFact } from './history';

export const GROWTH_LIMIT_PERCENT = 10;
const MOST_POINTS = 30;

export interface Point {
  time: string;
  resident: number;
}

export interface Growth {
  /** The time and the commit of the line that it is measured from. */
  since: string;
  commit: string | null;
  before: number;
  tokens: number;
  /** To one decimal; null when there was nothing before. */
  percent: number | null;
  overLimit: boolean;
}

export interface Drift {
  /** Null without a line of the same harness and tokenizer, and the same choice about user-level files. */
  growth: Growth | null;
  newFacts: HardcodedFact[];
  /** The latest comparable lines, oldest first, without this run. */
  trend: Point[];
}

/** The facts that are left when each recorded one has been paired off, first in its own file and then anywhere. */
function unrecorded(facts: HardcodedFact[], recorded: RecordedFact[]): HardcodedFact[] {
  let [fresh, known] = [facts, recorded];
  for (const keyOf of [({ id, path }: RecordedFact) => `${id} ${path}`, ({ id }: RecordedFact) => id]) {
    const byKey = groupBy(known, keyOf);
    fresh = fresh.filter((fact) => !byKey.get(keyOf(recordFact(fact)))?.pop());
    known = [...byKey.values()].flat();
  }
  return fresh;
}

/** What one repository's lines say, in a fixed amount of memory however many there are. */
export class Past {
  private readonly trend: Point[] = [];
  private comparable: HistoryLine | undefined;
  private sameAgent: HistoryLine | undefined;
  private anyAgent: HistoryLine | undefined;

  constructor(
    private readonly now: Figures,
    private readonly global: boolean,
  ) {}

  add(line: HistoryLine): void {
    if (line.global !== this.global) return;
    this.anyAgent = line;
    if (line.harness !== this.now.harness) return;
    this.sameAgent = line;
    if (line.tokenizer !== this.now.tokenizer) return;
    this.comparable = line;
    this.trend.push({ time: line.time, resident: line.resident });
    if (this.trend.length > MOST_POINTS) this.trend.shift();
  }

  get drift(): Drift {
    const known = (this.sameAgent ?? this.anyAgent)?.facts;
    const newFacts = known ? unrecorded(this.now.compliance.hardcoded, known) : [];
    return { growth: this.growth, newFacts, trend: this.trend };
  }

  private get growth(): Growth | null {
    if (!this.comparable) return null;
    const { time: since, commit, resident: before } = this.comparable;
    const tokens = this.now.resident - before;
    const percent = before > 0 ? Math.round((tokens / before) * 1000) / 10 : tokens > 0 ? null : 0;
    return { since, commit, before, tokens, percent, overLimit: tokens * 100 > before * GROWTH_LIMIT_PERCENT };
  }
}
