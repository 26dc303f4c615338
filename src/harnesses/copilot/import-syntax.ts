import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';

/** The range is the `@` and the path after it. */
export interface Import extends Range {
  path: string;
}

const BACKTICKS_OR_WORD = /`+|(?<![\w.%+@-])@[^\s"'`<>]+/g;
const CLOSING_PUNCTUATION = '.,;:!?)]}';

function scan({ text }: SourceFile): Import[] {
  const imports: Import[] = [];
  let fence: string | undefined;
  let offset = 0;
  for (const line of text.includes('@') ? text.split('\n') : []) {
    const marker = /^(?:```|~~~)/.exec(line.trimStart())?.[0];
    if (marker && (fence ?? marker) === marker) fence = fence ? undefined : marker;
    else if (!fence && line.includes('@')) {
      let span: string | undefined;
      for (const { 0: word, index } of line.matchAll(BACKTICKS_OR_WORD)) {
        if (word.startsWith('`')) span = span === word ? undefined : (span ?? word);
        else if (!span) {
          let length = word.length;
          while (CLOSING_PUNCTUATION.includes(word.charAt(length - 1))) length--;
          const path = word.slice(1, length);
          if (/[./]/.test(path) && !/^[~/]|\/$/.test(path))
            imports.push({ start: offset + index, end: offset + index + length, path });
        }
      }
    }
    offset += line.length + 1;
  }
  return imports;
}

/** Every `@` word with a dot or a slash, outside fences and backticks. The agent goes line by line. */
export function findImports(file: SourceFile): Import[] {
  return file.memo(scan);
}
