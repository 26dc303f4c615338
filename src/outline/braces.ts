import type { Code } from './code';
import { DEEPEST, LONGEST_HEAD, RANK, type Structure } from './declaration';

/** `module` holds declarations, `type` members, `list` members that commas divide, and `object` the values of a literal. */
export type Scope = 'module' | 'type' | 'list' | 'object';

export interface Statement {
  /** The text before the body, without comments, literals and leading annotations, its white space collapsed. */
  head: string;
  /** The statement as written, for the names of imported modules. */
  source: string;
  hasBody: boolean;
  scope: Scope;
}

export interface Reading {
  /** `value` shows the first line only. Without `shows`, the statement itself is not listed. */
  shows?: 'signature' | 'value';
  rank?: number;
  /** How to read the body; it is passed over otherwise. */
  enters?: Scope;
  imports?: string[];
}

export interface Grammar {
  /** Whether a line break can end a statement. */
  endsAtLineBreak: boolean;
  /** A decorator, annotation or attribute, up to its arguments. */
  annotation?: RegExp;
  /** Whether a brace that follows `before` belongs to the signature, as an object type does. `first` starts the statement. */
  isPartOfHead(before: string, first: string): boolean;
  /** Whether a parenthesis that follows this text is a body, as in Go's `const (`. */
  opensGroup?(before: string): boolean;
  read(statement: Statement): Reading | undefined;
}

const CONTINUES_AFTER = /(?:[=,|&.?:+<]|=>|\b(?:extends|implements|export|default))$/;
const CONTINUES_BEFORE = /^(?:[{.?:|&=>,]|(?:extends|implements)\b)/;
const NOT_SPACE = /\S/g;

/** Walks the statements of a language with braces, without looking into the bodies of functions. */
class Walker {
  readonly structure: Structure = { imports: [], declarations: [] };
  private readonly bare: string;

  constructor(
    private readonly code: Code,
    private readonly grammar: Grammar,
  ) {
    this.bare = code.bare;
  }

  walk(from: number, to: number, scope: Scope, depth: number, outerRank: number): void {
    for (let start = this.nextWord(from); start < to; ) {
      const named = this.afterAnnotations(start);
      const stop = this.headEnd(named, to, scope);
      const hasBody = stop < to && '{('.includes(this.bare.charAt(stop));
      const head = this.bare
        .slice(named, Math.min(stop, named + LONGEST_HEAD))
        .replace(/\s+/g, ' ')
        .trimEnd();
      const end = hasBody ? this.code.closerOf(stop) : stop;
      const reading = head
        ? this.grammar.read({ head, source: this.code.source.slice(named, end + 1), hasBody, scope })
        : undefined;
      for (const name of reading?.imports ?? []) this.structure.imports.push(name);
      const rank = Math.max(reading?.rank ?? RANK.public, outerRank, scope === 'module' ? RANK.public : RANK.member);
      if (reading?.shows)
        this.structure.declarations.push({
          start,
          named,
          end: this.shownEnd(reading, named, hasBody && reading.shows === 'value' ? end + 1 : stop),
          rank,
        });
      const body = hasBody ? stop : reading?.enters && this.largestBlock(named, stop);
      if (reading?.enters && body !== undefined && depth < DEEPEST) {
        this.walk(body + 1, this.code.closerOf(body), reading.enters, depth + 1, rank);
      }
      start = this.nextWord(end + 1);
      if (this.bare[start] === ',') start = this.nextWord(start + 1);
    }
  }

  private shownEnd({ shows }: Reading, named: number, stop: number): number {
    const lineBreak = shows === 'value' ? this.code.source.slice(named, stop).indexOf('\n') : -1;
    const end = lineBreak < 0 ? stop : named + lineBreak;
    // A comment after the last word is no part of the signature, but a literal is.
    const words = this.bare.slice(named, end).trimEnd();
    return words.endsWith('"') ? end : named + words.length;
  }

  private nextWord(from: number): number {
    NOT_SPACE.lastIndex = from;
    return NOT_SPACE.exec(this.bare)?.index ?? this.bare.length;
  }

  private afterAnnotations(start: number): number {
    const { annotation } = this.grammar;
    for (let at = start; ; ) {
      if (!annotation) return at;
      annotation.lastIndex = at;
      if (!annotation.test(this.bare)) return at;
      const end = annotation.lastIndex;
      at = this.nextWord('(['.includes(this.bare.charAt(end)) ? this.code.closerOf(end) + 1 : end);
    }
  }

  /** The offset of the brace, semicolon, comma or line break at which a statement's head ends. */
  private headEnd(start: number, to: number, scope: Scope): number {
    let angles = 0;
    let lastWord = start;
    const before = () => this.bare.slice(Math.max(start, lastWord - 40), lastWord + 1);
    for (let at = start; at < to; at++) {
      const character = this.bare.charAt(at);
      if (character === ' ' || character === '\t' || character === '\r') continue;
      if (character === ';' || (character === ',' && angles === 0 && (scope === 'list' || scope === 'object')))
        return at;
      if (character === '\n') {
        const next = this.nextWord(at);
        const goesOn = CONTINUES_AFTER.test(before()) || CONTINUES_BEFORE.test(this.bare.slice(next, next + 12));
        if (this.grammar.endsAtLineBreak && !goesOn) return at;
        at = next - 1;
        continue;
      }
      if (
        character === '{' &&
        angles === 0 &&
        (at === start || !this.grammar.isPartOfHead(before(), this.bare.slice(start, start + 80)))
      )
        return at;
      if (character === '(' && this.grammar.opensGroup?.(before())) return at;
      if (character === '<' && /[\w:]/.test(this.bare.charAt(at - 1)) && !'<-='.includes(this.bare.charAt(at + 1)))
        angles++;
      if (character === '>' && angles > 0 && !'-='.includes(this.bare.charAt(at - 1))) angles--;
      if ('([{'.includes(character)) at = this.code.closerOf(at);
      lastWord = at;
    }
    return to;
  }

  /** The body of a function that wraps a whole file. */
  private largestBlock(from: number, to: number): number | undefined {
    let largest: number | undefined;
    const size = (open: number) => this.code.closerOf(open) - open;
    for (let at = from; at < to; at++) {
      if (this.bare[at] !== '{') continue;
      if (largest === undefined || size(at) > size(largest)) largest = at;
      at = this.code.closerOf(at);
    }
    return largest;
  }
}

export function outlineBraces(code: Code, grammar: Grammar): Structure {
  const walker = new Walker(code, grammar);
  walker.walk(0, code.bare.length, 'module', 0, RANK.public);
  return walker.structure;
}
