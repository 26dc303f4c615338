import type { Measurement } from '../audit/run/measure';
import type { LoadClass } from '../harnesses/context';
import { clipRanges, mergeRanges, type Range, textOf } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';

const SENT_OR_LOST: readonly LoadClass[] = ['resident', 'onDemand', 'dropped'];

/** What the parts of one file cost one agent. */
export class SectionCosts {
  private readonly ranges: Map<LoadClass, Range[]>;
  private readonly counted: Range[];

  constructor(
    readonly agent: Measurement,
    private readonly file: SourceFile,
  ) {
    const entries = agent.context.entries.filter((entry) => entry.file === file);
    const rangesOf = (loadClass: LoadClass) =>
      mergeRanges(entries.flatMap((entry) => (entry.class === loadClass ? (entry.ranges ?? []) : [])));
    this.ranges = new Map(SENT_OR_LOST.map((loadClass) => [loadClass, rangesOf(loadClass)]));
    const known = mergeRanges([...this.ranges.values()].flat());
    this.counted = known.length > 0 ? known : [file.body];
  }

  /** Whether the agent can get any of the file's text. */
  get isRead(): boolean {
    return this.has('resident', this.file.whole) || this.has('onDemand', this.file.whole);
  }

  /** Whether any text of a range is in a class. */
  has(loadClass: LoadClass, range: Range): boolean {
    return clipRanges(this.ranges.get(loadClass) ?? [], range).some((part) => this.file.slice(part).trim() !== '');
  }

  /** Without what the agent strips, such as comments. */
  tokensOf(range: Range, loadClass?: LoadClass): number {
    const ranges = loadClass ? (this.ranges.get(loadClass) ?? []) : this.counted;
    return this.agent.tokenizer.count(textOf(this.file.text, clipRanges(ranges, range)));
  }

  /** For a range that lies past the agent's cut-off: what becomes of it. */
  lossOf(range: Range): string | undefined {
    if (!this.isRead || !this.has('dropped', range)) return undefined;
    const isPartial = this.has('resident', range) || this.has('onDemand', range);
    return `${this.agent.harness.label} ${isPartial ? 'stops reading inside it' : 'never reads it'}`;
  }
}
