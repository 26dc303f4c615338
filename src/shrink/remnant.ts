import { InputError } from '../errors';
import { parseMarkdown } from '../markdown/document';
import { pointerTo } from '../patch/pointer';
import { topicOf } from '../patch/topic';
import { shorten } from '../text/words';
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
  if (choice.pointer === undefined) return pointerTo(path, topicOf(file, [span]), occasionIn(choice));
  const sentence = choice.pointer
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=\]\()\{path\}/g, () => path)
    .replace(/`?\{path\}`?/g, () => `\`${path}\``);
  return sentence.includes(path) ? sentence : `${sentence} (\`${path}\`)`;
}

/** The quotes that stay, as paragraphs. Several sentences make a list, and a quoted block stays a block. */
export function keptParagraphs({ choice, file, span }: Target): string[] {
  const text = comparable(file.slice(span));
  const quotes = (choice.keep ?? []).map((quote) => quote.replaceAll('\r\n', '\n').trim());
  const stray = quotes.find((quote) => !text.includes(comparable(quote.replace(LIST_MARKER, ''))));
  if (stray !== undefined) throw new InputError(`"keep" must quote the section, which lacks "${shorten(stray, 80)}"`);
  if (quotes.some(leavesBlockOpen)) throw new InputError('"keep" quotes a part of a code block or comment');
  const isBlock = (quote: string) => /\n\s*(?:[-*+|]\s|\d+[.)]\s|```|~~~|\n)/.test(quote);
  const sentences = quotes
    .filter((quote) => !isBlock(quote))
    .map((quote) => quote.replace(LIST_MARKER, '').replace(/\s+/g, ' '));
  const list = sentences.length > 1 ? [sentences.map((sentence) => `- ${sentence}`).join('\n')] : sentences;
  return [...list, ...quotes.filter(isBlock)];
}

/** Whether a text opens a fence or a comment that would swallow what follows it. */
export function leavesBlockOpen(text: string): boolean {
  return parseMarkdown(`${text}\n\n# next\n`).blocks.at(-1)?.type !== 'heading';
}
