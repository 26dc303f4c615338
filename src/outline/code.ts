export type Syntax = 'javascript' | 'python' | 'go' | 'rust' | 'java';

const OPENINGS: Record<Syntax, RegExp> = {
  javascript: /\/[/*]?|["'`\\]/g,
  python: /#|"""|'''|["']|\\\r?\n/g,
  go: /\/[/*]|["'`]/g,
  rust: /\/[/*]|\b[bc]?r#{0,255}"|"|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/gu,
  java: /\/[/*]|"""|["']/g,
};

const REGEX_LITERAL = /\/(?:[^/[\\\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,2000}\//y;
const BEFORE_REGEX = /(?:^|[(,=:[!&|?{;+*%~^-]|=>|\b(?:return|typeof|case|in|of|yield|await))\s*$/;

function after(text: string, closing: string, from: number): number {
  const at = text.indexOf(closing, from);
  return at < 0 ? text.length : at + closing.length;
}

function lineEnd(text: string, from: number): number {
  const at = text.indexOf('\n', from);
  return at < 0 ? text.length : at;
}

/** Undefined when a string that must end on its line does not, as with an apostrophe in JSX text. */
function stringEnd(text: string, from: number, quote: string, spansLines: boolean): number | undefined {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at += text[at + 1] === '\r' ? 2 : 1;
    else if (text[at] === '\n' && !spansLines) return undefined;
    else if (text[at] === quote[0] && text.startsWith(quote, at)) return at + quote.length;
  }
  return text.length;
}

function nestedCommentEnd(text: string, from: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = from;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(text);
    if (!mark) return text.length;
    depth += mark[0] === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

function regexEnd(text: string, start: number): number | undefined {
  if (!BEFORE_REGEX.test(text.slice(Math.max(0, start - 40), start))) return undefined;
  REGEX_LITERAL.lastIndex = start;
  return REGEX_LITERAL.test(text) ? REGEX_LITERAL.lastIndex : undefined;
}

/** The end of a JavaScript template, whose `${…}` parts can hold strings and further templates. */
function templateEnd(text: string, from: number): number {
  const open = ['`'];
  let at = from;
  while (at < text.length && open.length > 0) {
    const character = text[at++];
    if (character === '\\') at++;
    else if (open.at(-1) === '`') {
      if (character === '`') open.pop();
      else if (character === '$' && text[at] === '{') open.push(text.charAt(at++));
    } else if (character === '`' || character === '{') open.push(character);
    else if (character === '}') open.pop();
    else if (character === '"' || character === "'") at = stringEnd(text, at, character, false) ?? at;
    else if (character === '/')
      at = literalEnd(text, 'javascript', /^\/[/*]?/.exec(text.slice(at - 1, at + 1))?.[0] ?? '/', at) ?? at;
  }
  return Math.min(at, text.length);
}

function literalEnd(text: string, syntax: Syntax, opening: string, from: number): number | undefined {
  if (opening === '//' || opening === '#') return lineEnd(text, from);
  if (opening === '/*') return syntax === 'rust' ? nestedCommentEnd(text, from) : after(text, '*/', from);
  if (opening === '/') return regexEnd(text, from - 1);
  if (opening === '`') return syntax === 'go' ? after(text, '`', from) : templateEnd(text, from);
  if (opening.startsWith('\\')) return syntax === 'python' ? from : Math.min(from + 1, text.length);
  if (syntax !== 'rust') {
    // Quotes that never close would each be searched to the end of the line.
    return (
      stringEnd(text, from, opening, opening.length === 3) ??
      (syntax === 'javascript' ? undefined : lineEnd(text, from))
    );
  }
  if (opening.startsWith("'")) return from;
  return opening === '"' ? stringEnd(text, from, '"', true) : after(text, `"${opening.replace(/[^#]/g, '')}`, from);
}

/** Source text in which brackets can be trusted: comments are spaces, and each literal is one `"` followed by spaces. */
export class Code {
  /** As long as the source, with the same offsets. */
  readonly bare: string;
  private readonly closers = new Map<number, number>();

  constructor(
    readonly source: string,
    syntax: Syntax,
  ) {
    const openings = new RegExp(OPENINGS[syntax]);
    const parts: string[] = [];
    let copied = 0;
    for (let match = openings.exec(source); match; match = openings.exec(source)) {
      const end = literalEnd(source, syntax, match[0], openings.lastIndex);
      if (end === undefined) continue;
      const isLiteral = !/^(?:\/[/*]|#|\\)/.test(match[0]);
      parts.push(source.slice(copied, match.index), (isLiteral ? '"' : '').padEnd(end - match.index));
      copied = openings.lastIndex = end;
    }
    this.bare = parts.join('') + source.slice(copied);
    this.pairBrackets();
  }

  /** Where the bracket that opens at an offset closes; the offset itself when it never does. */
  closerOf(offset: number): number {
    return this.closers.get(offset) ?? offset;
  }

  private pairBrackets(): void {
    const open: number[] = [];
    for (const { 0: bracket, index } of this.bare.matchAll(/[()[\]{}]/g)) {
      const opener = '([{'[')]}'.indexOf(bracket)];
      if (opener === undefined) open.push(index);
      else {
        // A stray bracket, as in JSX text, must not unpair all that follow. Braces are the most reliable.
        while (bracket === '}' && open.length > 0 && this.bare[open.at(-1) as number] !== '{') open.pop();
        if (this.bare[open.at(-1) ?? -1] === opener) this.closers.set(open.pop() as number, index);
      }
    }
  }
}
