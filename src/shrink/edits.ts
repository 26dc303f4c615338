import type { Audit } from '../audit/run/audit';
import { InputError } from '../errors';
import { type Block, parseMarkdown } from '../markdown/document';
import { Cut, linesOf } from '../patch/cut';
import { placePointer } from '../patch/pointer';
import type { Splice } from '../patch/splice';
import { splicedBytes } from '../patch/splice';
import { closeCut } from '../patch/structure';
import { overlaps, type Range } from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import type { SourceFile } from '../workspace/source-file';
import { RefusedChoices } from './choices';
import { leavesBlockOpen } from './remnant';
import { isRuleFile } from './sources';
import type { Target } from './targets';

/** What the choices do to one file. */
export class FileEdit {
  private readonly cut: Cut;
  private readonly splices: Splice[] = [];
  private readonly removals: { range: Range; section: string }[] = [];

  constructor(readonly file: SourceFile) {
    this.cut = new Cut(file);
  }

  /** Takes whole lines out, and leaves some paragraphs in their place. */
  remove(range: Range, section: string, paragraphs: readonly string[] = []): void {
    this.cut.take(linesOf(this.file, range));
    this.removals.push({ range, section });
    if (paragraphs.length === 0) return;
    // Of several sections, the first keeps its heading for the pointer.
    const first = this.file.markdown.sections.find(({ start }) => start === range.start);
    const opening = { start: range.start, end: Math.min(range.end, first?.end ?? range.end) };
    const pointer = placePointer(this.file, [opening], paragraphs) ?? placePointer(this.file, [range], paragraphs);
    if (!pointer) throw new InputError('it holds no whole paragraph, item or row that a pointer could replace');
    this.cut.point(pointer);
  }

  replace(splice: Splice): void {
    this.splices.push(splice);
  }

  /** Gives the text that takes the place of the target. A section keeps its heading, unless the text brings one. */
  rewrite({ span, choice }: Target): string {
    const { file } = this;
    const text = (choice.text ?? '')
      .replaceAll('\r\n', '\n')
      .replace(/^\s*\n/, '')
      .trimEnd();
    if (leavesBlockOpen(text)) throw new InputError('"text" leaves a code block or comment open');
    const heading = file.markdown.sections.find(({ start }) => start === span.start)?.heading;
    const [first] = parseMarkdown(text).blocks;
    const keepsHeading =
      heading && !(first?.type === 'heading' && (first.level <= heading.level || heading.end === span.end));
    const whole = `${keepsHeading ? `${file.slice(heading).trim()}\n\n` : ''}${text}\n`;
    this.replace({ start: Math.max(span.start, file.hasBom ? 1 : 0), end: span.end, text: whole });
    return whole;
  }

  /** The headings of the file as it was that are still in it after `write`. */
  get stayingHeadings(): Block[] {
    const survives = (heading: Block) => {
      const splice = this.splices.find((own) => own.start <= heading.start + 1 && heading.end <= own.end);
      return !splice || parseMarkdown(splice.text).sections.some((own) => own.heading.content === heading.content);
    };
    return this.file.markdown.sections
      .map(({ heading }) => heading)
      .filter((heading) => !this.cut.takes(heading.line) && survives(heading));
  }

  /** Tidies what the removals leave, and writes the file. A rule with nothing left in it is removed. */
  write(audit: Audit, overlay: Overlay): void {
    const { file, cut } = this;
    const damage = closeCut(cut);
    if (damage.length > 0)
      throw new RefusedChoices(damage.map((own) => `${this.blame(own)}: ${own.reason} (line ${own.line})`));
    for (const splice of this.splices) if (splice.end > splice.start) cut.keep(linesOf(file, splice));
    const title = file.markdown.blocks[0];
    if (title?.level === 1 && !cut.empties(linesOf(file, file.body))) cut.keep(title);
    const edited = splicedBytes(file, [...this.splices, ...cut.splices()]);
    // What a move has added to the end of this file stays.
    const appended = overlay.read(file.real).subarray(file.bytes.length);
    const isEmptied = this.splices.length === 0 && appended.length === 0 && cut.empties(linesOf(file, file.body));
    if (isEmptied && isRuleFile(audit, file)) overlay.remove(file.real);
    else overlay.write(file.real, Buffer.concat([edited, appended]));
  }

  private blame({ line, endLine }: Pick<Block, 'line' | 'endLine'>): string {
    const lines = this.file.lines.rangeOf(line, endLine);
    const culprit = this.removals.find(({ range }) => overlaps(range, lines));
    return culprit?.section ?? this.file.path;
  }
}
