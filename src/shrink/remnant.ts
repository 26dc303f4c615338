import { InputError } from '../errors';
import { type Block, parseMarkdown } from '../markdown/document';
import { pointerTo } from '../patch/pointer';
import { topicOf } from '../patch/topic';
import { contains } from '../text/ranges';
import { shorten } from '../text/words';
import { sentencesIn } from './contents';
import { occasionIn } from './sites';
import type { Target } from './targets';

const LIST_MARKER = /^(?:[-*+]|\d+[.)])\s+/;

function comparable(text: string): string {
  return text
    .normalize()
    .replace(/^[ \t]*>/gm, '')
    .replace(/[*`]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The owner's own sentence always names the file: in the place of `{path}`, or else at its end. */
export function pointerOf({ choice, file, span }: Target, path: string): string {
  const heading = choice.heading?.replace(/\s+/g, ' ').trim() ?? topicOf(file, [span]).heading;
  if (choice.pointer === undefined) return pointerTo(path, { heading }, occasionIn(choice));
  const sentence = choice.pointer
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\]\()\{path\}/g, () => path)
    .replace(/`?\{path\}`?/g, () => `\`${path}\``);
  return sentence.includes(path) ? sentence : `${sentence} (\`${path}\`)`;
}

/** The fewest neighbouring parts that hold a quote. */
function partsHolding(parts: string[], wanted: string): string[] {
  const holds = (from: number, to?: number) =>
    comparable(parts.slice(from, to).join(' ')).replaceAll(' ', '').includes(wanted.replaceAll(' ', ''));
  const first = parts.findLastIndex((_, index) => holds(index));
  const last = parts.findIndex((_, index) => index >= first && holds(first, index + 1));
  return parts.slice(first, last + 1);
}

/** The whole lines of code that a quote touches, in a fence of their own. */
function codeLines({ content, info = '' }: Block, wanted: string): string {
  const lines = partsHolding(content.split(/\r?\n/), wanted).join('\n');
  const fence = '`'.repeat(Math.max(2, ...(lines.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return `${fence}${info.replaceAll('`', '')}\n${lines}\n${fence}`;
}

/** The whole sentences or lines of code that a quote touches. A quote from a table or several blocks stays as it is. */
function widened({ file, span }: Target, quote: string): string {
  const wanted = comparable(quote.replace(LIST_MARKER, ''));
  const refusal = (problem: string) => new InputError(`"keep" must quote ${problem} "${shorten(quote, 80)}"`);
  if (!comparable(file.slice(span)).includes(wanted)) throw refusal('the section, which lacks');
  const holding = file.markdown.allBlocks.filter(
    (own) => contains(span, own) && comparable(own.content).includes(wanted),
  );
  const paragraph = holding.find(({ type }) => type === 'paragraph');
  const code = holding.find(({ type }) => type === 'code');
  if (!paragraph && code && !/^(?:```|~~~)/.test(quote)) return codeLines(code, wanted);
  if (!paragraph) {
    if (holding[0]?.type === 'heading' || /^#+ [^\n]*$/.test(quote)) throw refusal('a sentence, and not the heading');
    return isBlock(quote) ? quote : quote.replace(LIST_MARKER, '').replace(/\s+/g, ' ');
  }
  const whole = partsHolding(sentencesIn(paragraph.content), wanted).join(' ');
  if (/[:：][*_]{0,2}$/.test(whole)) throw refusal('a lead-in together with what it introduces, unlike');
  return whole;
}

function isBlock(quote: string): boolean {
  return /\n\s*(?:[-*+|]\s|\d+[.)]\s|```|~~~|\n)/.test(quote);
}

/** Neighbouring code of one language gets one fence. */
function withSharedFences(blocks: readonly string[]): string[] {
  const joined: string[] = [];
  for (const block of blocks) {
    const opening = /^```[^`\n]*\n/.exec(block)?.[0];
    const last = joined.at(-1) ?? '';
    if (opening && last.startsWith(opening) && last.endsWith('\n```'))
      joined[joined.length - 1] = last.slice(0, -'```'.length) + block.slice(opening.length);
    else joined.push(block);
  }
  return joined;
}

/** The quotes that stay, as paragraphs. Several sentences make a list, and a quoted block stays a block. */
export function keptParagraphs(target: Target): string[] {
  const quotes = [
    ...new Set((target.choice.keep ?? []).map((quote) => widened(target, quote.replaceAll('\r\n', '\n').trim()))),
  ];
  if (quotes.some(leavesBlockOpen)) throw new InputError('"keep" quotes a part of a code block or comment');
  const sentences = quotes.filter((quote) => !isBlock(quote));
  const list = sentences.length > 1 ? [sentences.map((sentence) => `- ${sentence}`).join('\n')] : sentences;
  return [...list, ...withSharedFences(quotes.filter(isBlock))];
}

/** Whether a text opens a fence or a comment that would swallow what follows it. */
export function leavesBlockOpen(text: string): boolean {
  return parseMarkdown(`${text}\n\n# next\n`).blocks.at(-1)?.type !== 'heading';
}
