import type { Lines } from '../text/lines';
import type { Range } from '../text/ranges';
import { firstEndingAfter } from '../text/ranges';
import type { MarkdownDocument } from './document';
import { codeSpans } from './inline';

export const DIRECTIVE_SCOPES = ['line', 'next-line', 'section', 'file'] as const;

/** A comment such as `<!-- ctxtare-disable-next-line stale/path -- made by the build -->`. */
export interface Directive extends Range {
  /** What follows `ctxtare-`. */
  verb: string;
  rules: string[];
  reason: string;
  /** The text in which findings are suppressed; undefined for an unknown verb. */
  covers?: Range;
}

const COMMENT = /<!--[ \t\r\n]{0,20}ctxtare-([a-z-]{1,40})(.{0,1000}?)-->/gs;

function coverage(
  verb: string,
  comment: Range,
  text: string,
  document: MarkdownDocument,
  lines: Lines,
): Range | undefined {
  const whole = { start: 0, end: text.length + 1 };
  const visible = /\S/g;
  visible.lastIndex = lines.rangeOf(lines.lineAt(comment.end - 1)).end;
  const next = lines.rangeOf(lines.lineAt(visible.exec(text)?.index ?? text.length));
  switch (verb) {
    case 'disable-file':
      return whole;
    case 'disable-line':
      return lines.rangeOf(lines.lineAt(comment.start));
    case 'disable-next-line':
      // No comment can stand inside a code block or a table, so one above it covers all of it.
      return (
        document.allBlocks.find(({ type, start }) => start === next.start && (type === 'code' || type === 'table')) ??
        next
      );
    case 'disable-section': {
      const around = document.sections.findLast(({ start }) => start <= comment.start);
      const opensSection = around !== undefined && text.slice(around.heading.end, comment.start).trim() === '';
      const below = opensSection ? undefined : document.sections.find(({ start }) => start === next.start);
      return below ?? around ?? { start: 0, end: document.sections[0]?.start ?? whole.end };
    }
    default:
      return undefined;
  }
}

const MOST_DIRECTIVES = 500;

/** The directives of a Markdown file. One in code is an example, not a directive. */
export function findDirectives(text: string, document: MarkdownDocument, lines: Lines): Directive[] {
  const directives: Directive[] = [];
  for (const block of document.allBlocks) {
    const source = block.children.length === 0 && block.type !== 'code' ? text.slice(block.start, block.end) : '';
    if (!source.includes('ctxtare-')) continue;
    const code = codeSpans(text, block);
    for (const match of source.matchAll(COMMENT)) {
      const [written, verb = '', rest = ''] = match;
      const start = block.start + match.index;
      const span = code[firstEndingAfter(code, start)];
      if (span && span.start < start) continue;
      const [, names = '', reason = ''] = /^(.*?)(?:\s(?:--|—)|:|$)(.*)$/s.exec(rest) ?? [];
      const range = { start, end: start + written.length };
      const rules = names.split(/[\s,]+/).filter(Boolean);
      directives.push({
        ...range,
        verb,
        rules,
        reason: reason.trim(),
        covers: coverage(verb, range, text, document, lines),
      });
      if (directives.length === MOST_DIRECTIVES) return directives;
    }
  }
  return directives;
}
