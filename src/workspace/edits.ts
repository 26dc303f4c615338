import type { Range } from '../text/ranges';
import type { SourceFile } from './source-file';

/** A proposed change. Paths are absolute; `move` takes a file or a whole folder. */
export type Edit =
  | ({ type: 'replace'; file: SourceFile; text: string } & Range)
  | { type: 'create'; path: string; text: string }
  | { type: 'move'; from: string; to: string };

export function replaceText(file: SourceFile, { start, end }: Range, text: string): Edit {
  return { type: 'replace', file, start, end, text };
}
