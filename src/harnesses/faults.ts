import type { Range } from '../text/ranges';
import { formatNumber } from '../text/words';
import { replaceText } from '../workspace/edits';
import type { SourceFile } from '../workspace/source-file';
import type { Fault } from './context';

export type FaultFields = Omit<Fault, 'path' | 'file' | 'range' | 'affected'> & { affected?: string };

/** A fault at a place in a file. Unless told otherwise, the whole file is affected. */
export function faultIn(file: SourceFile, range: Range, fields: FaultFields): Fault {
  return { path: file.path, file, range, affected: file.text, ...fields };
}

/** The user cannot mend a file that came with a plugin, so its fault is information and has no patch. */
export function asInstalled(fault: Fault): Fault {
  return {
    ...fault,
    mayBeMeant: true,
    repair: undefined,
    remedy: `Update the plugin, or tell its author: ${fault.remedy}`,
  };
}

/** For an agent that decodes every file as UTF-8. */
export function encodingFault(file: SourceFile, recording?: string): Fault | undefined {
  if (file.encoding === 'utf-8') return undefined;
  const remedy = 'Save the file as UTF-8.';
  if (file.encoding !== 'legacy') {
    const cause = `it is ${file.encoding === 'binary' ? 'a binary file' : 'saved as UTF-16'} and is read as UTF-8, so it arrives as noise`;
    return faultIn(file, { start: 0, end: 0 }, { kind: 'garbled', cause, remedy, recording });
  }
  const lost = file.text.replace(/[^\ufffd]+/g, '');
  return faultIn(file, file.lineAround(file.text.indexOf('\ufffd')), {
    kind: 'garbled',
    cause: `it is not UTF-8, so ${formatNumber(lost.length)} of its characters ${lost.length === 1 ? 'is' : 'are'} replaced by \ufffd`,
    remedy,
    affected: lost,
    recording,
  });
}

/** For an agent that takes a byte-order mark for text. */
export function bomFault(file: SourceFile, kind: Fault['kind'], consequence: string, recording: string): Fault {
  return faultIn(file, file.lineAround(0), {
    kind,
    cause: `it starts with a byte-order mark, ${consequence}`,
    remedy: 'Save the file as UTF-8 without a byte-order mark.',
    repair: [replaceText(file, { start: 0, end: 1 }, '')],
    recording,
  });
}

/** The offset in `file.text` of the character that holds a byte. */
export function offsetOfByte(file: SourceFile, byte: number): number {
  let boundary = Math.min(byte, file.bytes.length);
  while (boundary > 0 && byte - boundary < 3 && ((file.bytes[boundary] ?? 0) & 0xc0) === 0x80) boundary--;
  return file.bytes.toString('utf8', 0, boundary).length;
}

/** How full a limit must be before the author is told. */
export const NEAR_LIMIT = 0.9;

/** For an agent that drops a byte-order mark: the rest of the file. */
export function afterBom(file: SourceFile): Range {
  return { start: file.hasBom ? 1 : 0, end: file.text.length };
}
