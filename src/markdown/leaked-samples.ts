import type { Range } from '../text/ranges';

const FENCE = /^[ \t]*(`{3,})[ \t]*([^`\s]*)[^`\n]*$/gm;

/**
 * The samples of Markdown that hold a code block with a fence as long as their own. A parser ends such a sample at its first
 * inner block and takes the rest for prose, but the author and a model read on to the fence that pairs with the opening one.
 */
export function leakedSamples({ text }: { text: string }): Range[] {
  const samples: Range[] = [];
  let open: { start: number; length: number; isMarkdown: boolean; depth: number; hasInner: boolean } | undefined;
  for (const { 0: line, 1: ticks = '', 2: info = '', index } of text.matchAll(FENCE)) {
    const end = index + line.length;
    // In such a sample, a fence without a language opens a block when a lead-in announces one.
    const isAnnounced =
      !!open?.isMarkdown &&
      open.hasInner &&
      open.depth === 1 &&
      /:\W{0,6}$/.test(text.slice(Math.max(0, index - 8), index));
    if (!open) {
      open = {
        start: index,
        length: ticks.length,
        isMarkdown: /^(?:markdown|mdx?)$/i.test(info) || (info === '' && /^\r?\n#+ /.test(text.slice(end, end + 12))),
        depth: 1,
        hasInner: false,
      };
    } else if (ticks.length >= open.length && info === '' && !isAnnounced) {
      if (--open.depth > 0) continue;
      if (open.hasInner) samples.push({ start: open.start, end });
      open = undefined;
    } else if (ticks.length >= open.length && open.isMarkdown) {
      open.depth++;
      open.hasInner = true;
    }
  }
  return samples;
}
