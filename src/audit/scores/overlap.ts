import { parseMarkdown } from '../../markdown/document';
import { cached } from '../../text/collections';

/** A resident file and the text that is sent of it. */
interface Sent {
  path: string;
  text: string;
}

const MOST_SHARED_HEADINGS = 2;
/** A passage is this many words in a row, however they are wrapped or marked up. */
const PASSAGE_WORDS = 12;
/** The score stops at two other files, so a text that very many share need not name them all. */
const MOST_HOLDERS = 64;
// Scripts without spaces count two characters as a word.
const WORD = /[\u3040-\u30ff\u3400-\u9fff]{1,2}|(?:(?![\u3040-\u30ff\u3400-\u9fff])[\p{L}\p{N}])+/gu;

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

function marksOf({ text }: Sent): { headings: Set<string>; passages: Set<string> } {
  const marks = { headings: new Set<string>(), passages: new Set<string>() };
  let run: string[] = [];
  for (const { type, content } of parseMarkdown(text).allBlocks) {
    if (type === 'heading') {
      marks.headings.add(wordsOf(content).join(' '));
      run = [];
      continue;
    }
    for (const word of wordsOf(content.replace(/https?:\/\/\S+/g, 'link'))) {
      run = [...run.slice(1 - PASSAGE_WORDS), word];
      if (run.length === PASSAGE_WORDS) marks.passages.add(run.join(' '));
    }
  }
  return marks;
}

/** For each file, how many of its marks each other file has too. */
function shares(marks: readonly Set<string>[]): Map<number, number>[] {
  const holders = new Map<string, number[]>();
  for (const [index, own] of marks.entries()) {
    for (const mark of own) {
      const known = cached(holders, mark, () => []);
      if (known.length < MOST_HOLDERS) known.push(index);
    }
  }
  return marks.map((own, index) => {
    const counts = new Map<number, number>();
    for (const mark of own) {
      for (const other of holders.get(mark) ?? []) if (other !== index) counts.set(other, (counts.get(other) ?? 0) + 1);
    }
    return counts;
  });
}

/** For each file, the others that share over two headings, or a passage, with it. */
export function findOverlaps(files: readonly Sent[]): string[][] {
  const marks = files.length > 1 ? files.map(marksOf) : [];
  const headings = shares(marks.map((own) => own.headings));
  const passages = shares(marks.map((own) => own.passages));
  return files.map((_, index) => {
    const byHeadings = [...(headings[index] ?? [])].filter(([, count]) => count > MOST_SHARED_HEADINGS);
    const others = new Map([...byHeadings, ...(passages[index] ?? [])]);
    return [...others.keys()].flatMap((other) => files[other]?.path ?? []).sort();
  });
}
