import type { Position, Range as PositionRange } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import type { OpenFile } from './buffers';

export const FILE_START: PositionRange = { start: { line: 0, character: 0 }, end: { line: 0, character: 0 } };

/** Converts between offsets into a file and the editor's positions, which do not count a byte-order mark that it hides. */
export class Positions {
  /** How many characters at the start of the file the editor does not show. */
  readonly hidden: number;
  private readonly document: TextDocument;

  constructor(text: string, open?: OpenFile) {
    this.hidden = text.startsWith('\ufeff') && !open?.text.startsWith('\ufeff') ? 1 : 0;
    this.document = TextDocument.create('', '', 0, text.slice(this.hidden));
  }

  offsetAt(position: Position): number {
    return this.document.offsetAt(position) + this.hidden;
  }

  rangeOf({ start, end }: Range): PositionRange {
    return { start: this.document.positionAt(start - this.hidden), end: this.document.positionAt(end - this.hidden) };
  }
}

/** A range without the white space at its end, as reports give it. */
export function trimmedEnd(file: SourceFile, range: Range): Range {
  return { start: range.start, end: range.start + file.slice(range).trimEnd().length };
}
