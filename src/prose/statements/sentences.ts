import type { Block } from '../../markdown/document';
import { surroundingsOf } from '../../project/cited/documents';
import { anyCase } from '../../text/any-case';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';

export interface Sentence extends Range {
  /** On one line, without emphasis or a label such as "IMPORTANT:". */
  text: string;
  block: Block;
  /** The lead-ins, headings and label that may narrow it to a part of the project or to an occasion. */
  setting: string[];
  /** True in a list of things not to do, where an entry need not say "not" itself. */
  isUnderBan: boolean;
}

const LONGEST_SENTENCE = 240;
const CUE = anyCase(
  /\b(?:always|never|not|n't|dont|avoid|use|prefer|must|should|no|indent|instead|forbidden|write|run|commit|push|add|include|keep|put|mock|squash|rebase|amend|edit|merge|skip)\b|n['’]t\b/,
);
const BOUNDARY = /(?<!\b(?:e\.g|i\.e|etc|vs))[.!?;](?:\*\*)?(?=\s|$)/g;
const EMPHASIS_LABEL = anyCase(/^(?:important|note|critical|warning|rule|remember|mandatory|required)$/);
const BAN = anyCase(
  /^\W*(?:❌|(?:what |things |you |must |should )?(?:don['’]?ts?|do not|never|not (?:to )?do|to avoid|avoid|bad|wrong|forbidden|prohibited|anti-?patterns?)\b)|\b(?:never|must not|do not|don['’]t)\W*$/,
);
const QUOTATION = anyCase(/\b(?:examples?|samples?|template|before|quotes?d?|history|rejected|alternatives)\W*$/);

function settingOf(file: SourceFile, block: Block): string[] {
  const { leads, headings } = surroundingsOf(file, block);
  const leadIns = leads.filter(
    ({ content, parent }) => parent?.type === 'item' || /:\W{0,3}$|^\*\*.{1,60}\*\*$/.test(content.slice(-70)),
  );
  // The title names the project and narrows nothing, unless the file has several.
  const hasTitle = file.markdown.sections.at(-1) !== undefined && file.markdown.sections[0]?.end === file.text.length;
  const narrowing = headings.filter(
    ({ level, start }) => !(hasTitle && level === 1 && start === file.markdown.sections[0]?.start),
  );
  return [...leadIns, ...narrowing].map(({ content }) => content.slice(-120));
}

/** The sentences of a file's prose that may give an order. Quotations and code blocks give none. */
export function* sentencesOf(file: SourceFile): Iterable<Sentence> {
  for (const block of file.markdown.allBlocks) {
    if (block.type !== 'paragraph' || !CUE.test(block.content)) continue;
    const outer = settingOf(file, block);
    if (outer.some((words) => QUOTATION.test(words))) continue;
    const source = file.slice(block);
    const isUnderBan = BAN.test(outer[0] ?? '');
    const ends = [...source.matchAll(BOUNDARY)].map((match) => match.index + match[0].length);
    // A line that opens with a capital after one without a full stop is a sentence of its own.
    const breaks = [...source.matchAll(/\n(?=\W{0,4}(?:Always|Never|Do not|Don't|Use|Prefer|Avoid)\b)/gi)]
      .filter((match) => /^\W*[A-Z]/.test(source.slice(match.index, match.index + 8)))
      .map(({ index }) => index);
    let from = 0;
    let setting = outer;
    for (const to of [...ends, ...breaks, source.length].sort((a, b) => a - b)) {
      const written = source.slice(from, to);
      const lead = /^(?:[\s>*+-]|\d{1,3}[.)]\s)*/.exec(written.slice(0, 80))?.[0].length ?? 0;
      const range = { start: block.start + from + lead, end: block.start + from + written.trimEnd().length };
      from = to;
      // A sentence that ends in a colon only leads in to what follows.
      if (
        range.end <= range.start ||
        /:\W{0,4}$/.test(written.trimEnd().slice(-5)) ||
        written.length > LONGEST_SENTENCE
      )
        continue;
      if (!/\w\W+\w/.test(written)) continue;
      const plain = file
        .slice(range)
        .replace(/\*\*|__|\*(?=\w)|(?<=\w)\*/g, '')
        .replace(/\s+/g, ' ')
        .replaceAll('’', "'");
      const [, label, rest = plain] = /^([^:`]{1,40}): (.+)/.exec(plain) ?? [];
      if (label && !EMPHASIS_LABEL.test(label.replace(/^\W+/, ''))) setting = [label, ...outer];
      // "In the web app, …" goes on to cover the rest of its paragraph.
      const opening = /^(?:in|for|on|when|if|within|inside|under|during)\b[^,]{1,80}/i.exec(rest)?.[0];
      if (opening) setting = [opening, ...outer];
      const isCrossed = /^\W*(?:❌|🚫|✗)/.test(plain) || BAN.test(label ?? '');
      yield {
        ...range,
        text: rest.replace(/^[^\w`"]+|[.!;]+$/g, ''),
        block,
        setting,
        isUnderBan: isUnderBan || isCrossed,
      };
    }
  }
}
