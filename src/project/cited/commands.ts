import type { Block } from '../../markdown/document';
import { codeSpans } from '../../markdown/inline';
import type { Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { isShellBlock, isText } from './documents';

export interface Word extends Range {
  text: string;
}

/** One simple command, as written in a code span or a shell block. */
export interface CitedCommand {
  words: Word[];
  block: Block;
  /** Where the `cd`s before it lead, relative to where the reader starts. */
  folder?: string;
  /** True when the `cd` belongs to the same run of lines, so that it surely applies. */
  isFolderSure: boolean;
  /** The comment above it or beside it in a shell block. */
  comment: string;
}

const RUNNER = /\b(?:npm|pnpm|yarn|bun|make|just|task|node|python3?|tsx|ruby|(?:ba|z)?sh)\s|\.\/|scripts\//;
const TOKEN = /#.*|&&|\|\||[;|&()]|(?:"[^"]*"|'[^']*'|[^\s;|&()])+/g;
const LONGEST_LINE = 500;

type Place = [folder: string | undefined, isSure: boolean, hasMoved: boolean];

/** Follows `cd` through the lines of one block. */
class Shell {
  readonly invocations: CitedCommand[] = [];
  private folder: string | undefined;
  private isFolderSure = false;
  private comment = '';

  constructor(private readonly block: Block) {}

  read(line: string, offset: number): void {
    const tokens = line.length > LONGEST_LINE ? [] : [...line.matchAll(TOKEN)];
    const remark = tokens.at(-1)?.[0].startsWith('#') ? (tokens.pop()?.[0] ?? '') : '';
    if (tokens.length === 0) {
      this.isFolderSure = false;
      this.comment = remark;
      return;
    }
    const comment = `${this.comment} ${remark}`;
    let words: Word[] = [];
    let hasMoved = false;
    const outer: Place[] = [];
    const finish = () => {
      const from = words.findIndex(({ text }) => !/^(?:[$>%]|sudo|time|\w+=.*)$/.test(text));
      const [program, argument] = from === -1 ? [] : words.slice(from);
      if (program?.text === 'cd' || program?.text === 'pushd') {
        // After an earlier `cd`, authors as often start from the top again.
        this.isFolderSure = this.folder === undefined || hasMoved;
        this.folder = hasMoved ? `${this.folder}/${argument?.text ?? '~'}` : (argument?.text ?? '~');
        hasMoved = true;
      } else if (program) {
        const { block, folder, isFolderSure } = this;
        this.invocations.push({ words: words.slice(from), block, folder, isFolderSure, comment });
      }
      words = [];
    };
    for (const { 0: text, index } of tokens) {
      // Prose lists several commands in one span with a slash or an arrow between them.
      if (/^[;|&()]|^(?:\/|→|->|·|•)$/.test(text)) finish();
      else words.push({ text: text.replace(/["']/g, ''), start: offset + index, end: offset + index + text.length });
      // A `cd` in brackets ends with them.
      if (text === '(') outer.push([this.folder, this.isFolderSure, hasMoved]);
      if (text === ')' && outer.length > 0) [this.folder, this.isFolderSure, hasMoved] = outer.pop() as Place;
    }
    finish();
    // `cd site && make` is a line to be run by itself.
    if (hasMoved && tokens.length > 2) this.isFolderSure = false;
  }
}

function invocationsIn({ text }: SourceFile, block: Block): CitedCommand[] {
  const shell = new Shell(block);
  if (isText(block)) {
    for (const { inner } of codeSpans(text, block)) shell.read(text.slice(inner.start, inner.end), inner.start);
    return shell.invocations;
  }
  let offset = block.start;
  for (const line of text.slice(block.start, block.end).split('\n')) {
    // A block without a language may hold prose, where these words are no programs.
    const isProse = !block.info && /^\s*(?:make|just|task)(?: [a-z]+){2}/.test(line);
    if (!isProse) shell.read(line.trimEnd(), offset);
    offset += line.length + 1;
  }
  return shell.invocations;
}

export function invocationsOf(file: SourceFile): CitedCommand[] {
  return file.markdown.allBlocks
    .filter((block) => isText(block) || isShellBlock(block))
    .filter(({ content }) => RUNNER.test(content))
    .flatMap((block) => invocationsIn(file, block));
}
