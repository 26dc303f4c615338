import type { Block } from '../markdown/document';
import type { Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import type { Splice } from './splice';

export type LineSpan = Pick<Block, 'line' | 'endLine'>;

export interface Pointer {
  line: number;
  text: string;
  isBelow?: boolean;
}

const MARKERS = /^[\s>]*(?:[-*+]\s+|\d+[.)]\s+|#+\s+)?(?:\[[ xX]\]\s+)?$/;

export function linesOf(file: SourceFile, { start, end }: Range): LineSpan {
  return { line: file.lines.lineAt(start), endLine: file.lines.lineAt(Math.max(start, end - 1)) };
}

/** A range widened to whole lines; undefined when those lines also say something else. */
export function wholeLines(file: SourceFile, range: Range): Range | undefined {
  const { line, endLine } = linesOf(file, range);
  const whole = file.lines.rangeOf(line, endLine);
  const isAlone =
    MARKERS.test(file.text.slice(whole.start, range.start)) && /^[\s.。]*$/.test(file.text.slice(range.end, whole.end));
  return isAlone ? whole : undefined;
}

/** The lines that go from one file, and the pointers that take the place of some. */
export class Cut {
  private readonly gone = new Set<number>();
  private readonly pointers = new Map<number, string>();
  private readonly additions = new Map<number, string>();

  constructor(readonly file: SourceFile) {}

  take({ line, endLine }: LineSpan): void {
    for (let at = line; at <= endLine; at++) this.gone.add(at);
  }

  /** A pointer that was to take the place of one of these lines goes below them. */
  keep({ line, endLine }: LineSpan): void {
    for (let at = line; at <= endLine; at++) {
      const text = this.pointers.get(at);
      this.gone.delete(at);
      this.pointers.delete(at);
      if (text !== undefined) this.point({ line: endLine, text, isBelow: true });
    }
  }

  /** Puts a pointer in place of a line that goes, or below one that stays. */
  point({ line, text, isBelow }: Pointer): void {
    const texts = isBelow ? this.additions : this.pointers;
    texts.set(line, texts.has(line) ? `${texts.get(line)}\n\n${text}` : text);
  }

  takes(line: number): boolean {
    return this.gone.has(line);
  }

  isBlank(line: number): boolean {
    return this.file.lines.textOf(line).trim() === '';
  }

  /** Whether any text of these lines goes. */
  touches(span: LineSpan): boolean {
    return this.some(span, (line) => this.gone.has(line));
  }

  /** Whether any text of these lines stays. */
  leaves(span: LineSpan): boolean {
    return this.some(span, (line) => !this.gone.has(line));
  }

  /** Whether these lines had text and will have none, not even a pointer. */
  empties(span: LineSpan): boolean {
    return this.touches(span) && !this.some(span, (line) => !this.gone.has(line) || this.pointers.has(line));
  }

  /** The edits, with as many blank lines left as the author had between two blocks. */
  splices(): Splice[] {
    const { count } = this.file.lines;
    const isLoose = (line: number) => this.gone.has(line) || this.isBlank(line);
    const splices = [...this.additions].map(([line, text]): Splice => {
      const { end } = this.file.lines.rangeOf(line);
      return { start: end, end, text: `\n${text}\n${this.isBlank(line + 1) ? '' : '\n'}` };
    });
    let done = 0;
    for (const first of [...this.gone].sort((a, b) => a - b)) {
      if (first <= done) continue;
      let line = first;
      while (line > 1 && isLoose(line - 1)) line--;
      done = first;
      while (done < count && isLoose(done + 1)) done++;
      splices.push(this.closeGap({ line, endLine: done }));
    }
    return splices;
  }

  private some({ line, endLine }: LineSpan, test: (line: number) => boolean): boolean {
    for (let at = line; at <= endLine; at++) if (test(at) && !this.isBlank(at)) return true;
    return false;
  }

  /** What replaces a run of removed and blank lines. */
  private closeGap({ line, endLine }: LineSpan): Splice {
    const { lines, hasBom } = this.file;
    const numbers = Array.from({ length: endLine - line + 1 }, (_, index) => line + index);
    const pointers = numbers.flatMap((at) => this.pointers.get(at) ?? []);
    const leading = numbers.findIndex((at) => !this.isBlank(at));
    const trailing = numbers.length - 1 - numbers.findLastIndex((at) => !this.isBlank(at));
    const blanks = (count: number, from: number) => this.file.slice(lines.rangeOf(from, from + count - 1));
    const [isFirst, isLast] = [line === 1, endLine === lines.count];

    let text = '';
    if (pointers.length > 0) {
      const isItem = (pointer: string | undefined) => /^\s*(?:[-*+|]|\d+[.)])\s/.test(pointer ?? '');
      const followsText = !isFirst && !isItem(pointers[0]) && !lines.textOf(line - 1).startsWith('#');
      const before = leading > 0 || followsText ? '\n' : '';
      const after = !isLast && (trailing > 0 || !isItem(pointers.at(-1))) ? '\n' : '';
      text = `${before}${pointers.join(pointers.every(isItem) ? '\n' : '\n\n')}\n${after}`;
    } else if (!isFirst && !isLast) {
      if (leading > 0) text = blanks(leading, line);
      else if (trailing > 0) text = blanks(trailing, endLine - trailing + 1);
      else if (numbers.some((at) => this.isBlank(at))) text = '\n';
    }
    const { start, end } = lines.rangeOf(line, endLine);
    return { start: isFirst && hasBom ? 1 : start, end, text };
  }
}
